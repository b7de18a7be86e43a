package lsp

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/workspace"
)

// folders are the editor's workspace folders, as paths spelled its way.
type folders struct {
	mu   sync.Mutex
	dirs []string
}

func (s *server) addFolder(address uri.URI) {
	if !address.IsFile() {
		s.show(protocol.MessageTypeWarning, fmt.Sprintf("%s is not searched: it is not a folder on disk", address))
		return
	}
	s.folders.mu.Lock()
	defer s.folders.mu.Unlock()
	if dir := pathOf(address); !slices.Contains(s.folders.dirs, dir) {
		s.folders.dirs = append(s.folders.dirs, dir)
	}
}

// remove reports whether dir was a folder.
func (f *folders) remove(dir string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	at := slices.Index(f.dirs, dir)
	if at >= 0 {
		f.dirs = slices.Delete(f.dirs, at, at+1)
	}
	return at >= 0
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, removed := range params.Event.Removed {
		if dir := pathOf(removed.URI); s.folders.remove(dir) {
			s.unmarkFolder(dir)
			s.closeChats(func(held *heldChat) bool { return held.root == dir })
			s.engines.forget(func(root string) bool { return root == dir })
		}
	}
	for _, added := range params.Event.Added {
		s.addFolder(added.URI)
	}
	return nil
}

// rootsFor lists what to search for someone looking at file: every folder, the
// file's own first, or with no folders the file's repository.
func (f *folders) rootsFor(file uri.URI) ([]string, error) {
	f.mu.Lock()
	roots := closestFirst(f.dirs, file)
	f.mu.Unlock()
	if len(roots) > 0 {
		return roots, nil
	}
	if !file.IsFile() {
		return nil, invalidParams("nothing to search: open a folder or a saved file first")
	}
	root, err := workspace.FindRoot(filepath.Dir(pathOf(file)))
	if err != nil {
		return nil, err
	}
	return []string{root}, nil
}

// named is rootsFor, given the folder itself. With no folders any will do, as
// the editor may have turned from one repository's file to another's.
func (f *folders) named(folder uri.URI) ([]string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !folder.IsFile() || len(f.dirs) > 0 && !slices.Contains(f.dirs, pathOf(folder)) {
		return nil, invalidParams("%s is not a workspace folder", folder)
	}
	return []string{pathOf(folder)}, nil
}

func closestFirst(dirs []string, file uri.URI) []string {
	return slices.SortedStableFunc(slices.Values(dirs), func(a, b string) int { return closeness(b, file) - closeness(a, file) })
}

// closeness is 0 for a folder that does not hold file, and more the deeper one
// that does.
func closeness(dir string, file uri.URI) int {
	if rel, err := filepath.Rel(dir, pathOf(file)); err == nil && filepath.IsLocal(rel) {
		return len(dir)
	}
	return 0
}

func pathOf(address uri.URI) string {
	return filepath.Clean(address.FsPath())
}
