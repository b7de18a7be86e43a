package lsp

import (
	"fmt"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/workspace"
)

// folders are the editor's workspace folders, as paths spelled its way.
type folders []string

func (s *server) addFolder(address uri.URI) {
	if !address.IsFile() {
		s.show(protocol.MessageTypeWarning, fmt.Sprintf("%s is not searched: it is not a folder on disk", address))
		return
	}
	if dir := pathOf(address); !slices.Contains(s.folders, dir) {
		s.folders = append(s.folders, dir)
	}
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, removed := range params.Event.Removed {
		dir := pathOf(removed.URI)
		if at := slices.Index(s.folders, dir); at >= 0 {
			s.folders = slices.Delete(s.folders, at, at+1)
			s.unmarkFolder(dir)
			s.engines.forget(dir)
		}
	}
	for _, added := range params.Event.Added {
		s.addFolder(added.URI)
	}
	return nil
}

// rootsFor lists what to search for someone looking at file: every folder, the
// file's own first, or with no folders the file's repository.
func (f folders) rootsFor(file uri.URI) ([]string, error) {
	if len(f) > 0 {
		roots := slices.Clone(f)
		slices.SortStableFunc(roots, func(a, b string) int { return closeness(b, file) - closeness(a, file) })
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
