package session

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/workspace"
)

// folders are the editor's workspace folders, as paths spelled its way.
type folders struct {
	mu   sync.Mutex
	dirs []string
}

// AddFolder has later jobs look in dir too.
func (s *Session) AddFolder(dir string) {
	s.folders.mu.Lock()
	defer s.folders.mu.Unlock()
	if !slices.Contains(s.folders.dirs, dir) {
		s.folders.dirs = append(s.folders.dirs, dir)
	}
}

// RemoveFolder reports whether dir was a folder. It stops the running jobs, which may be reading it.
func (s *Session) RemoveFolder(dir string) bool {
	s.folders.mu.Lock()
	at := slices.Index(s.folders.dirs, dir)
	s.folders.dirs = slices.DeleteFunc(s.folders.dirs, func(each string) bool { return each == dir })
	s.folders.mu.Unlock()
	if at >= 0 {
		s.unmarkFolder(dir)
		s.Engines.Forget(func(root string) bool { return root == dir })
	}
	return at >= 0
}

// Roots lists what to search for someone looking at file: every folder, the
// file's own first, or with no folders the file's repository.
func (s *Session) Roots(file string) ([]string, error) {
	s.folders.mu.Lock()
	roots := closestFirst(s.folders.dirs, file)
	s.folders.mu.Unlock()
	if len(roots) > 0 {
		return roots, nil
	}
	if file == "" {
		return nil, job.BadInput("nothing to search: open a folder or a saved file first")
	}
	root, err := workspace.FindRoot(filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	return []string{root}, nil
}

// IsRoot reports whether dir is a folder. With no folders any will do, as the
// editor may have turned from one repository's file to another's.
func (s *Session) IsRoot(dir string) bool {
	s.folders.mu.Lock()
	defer s.folders.mu.Unlock()
	return dir != "" && (len(s.folders.dirs) == 0 || slices.Contains(s.folders.dirs, dir))
}

func closestFirst(dirs []string, file string) []string {
	return slices.SortedStableFunc(slices.Values(dirs), func(a, b string) int { return closeness(b, file) - closeness(a, file) })
}

// closeness is 0 for a folder that does not hold file, and more the deeper one that does.
func closeness(dir, file string) int {
	if rel, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(rel) {
		return len(dir)
	}
	return 0
}

// A Folder is one root as one job sees it.
type Folder struct {
	Root string
	// Env has the engine, and the buffers that differ from their files.
	job.Env
	// names has the editor's own path for each open file, which differs from
	// ours when it was opened through a link.
	names map[string]string
}

// File returns the editor's path for a root-relative one.
func (f *Folder) File(path string) string { return cmp.Or(f.names[path], f.Workspace().Abs(path)) }

// viaEditorsNames has a peer asked about a file by the path under which the editor has it open.
func (f *Folder) viaEditorsNames(peer job.Peer) job.Peer {
	if peer == nil {
		return nil
	}
	return func(ctx context.Context, question job.PeerQuestion, file, text string, offset int) []job.Position {
		if path, err := f.Workspace().Rel(file); err == nil {
			file = f.File(path)
		}
		return peer(ctx, question, file, text, offset)
	}
}

// Open treats a refused root as an error only if no other is left.
func (s *Session) Open(editor Editor, roots ...string) ([]*Folder, error) {
	var opened []*Folder
	var refusals []error
	for _, root := range roots {
		e, err := s.Engines.Get(root)
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		for _, warning := range e.Warnings() {
			s.client.Notify(Warning, warning)
		}
		in := newFolder(root, e, editor)
		in.Peer = in.viaEditorsNames(s.client.Peer())
		opened = append(opened, in)
	}
	if len(opened) == 0 {
		return nil, errors.Join(refusals...)
	}
	for _, refusal := range refusals {
		s.client.Notify(Warning, "a folder is left out: "+refusal.Error())
	}
	return opened, nil
}

func newFolder(root string, e *engine.Engine, editor Editor) *Folder {
	f := &Folder{Root: root, Env: job.Env{Engine: e, Buffers: map[string]string{}}, names: map[string]string{}}
	for file, text := range editor.Open {
		rel, err := e.Workspace().Rel(file)
		if err != nil || rel == "" {
			continue // another folder's file
		}
		if f.names[rel] = file; !IsSaved(file, text) {
			f.Buffers[rel] = text
		}
	}
	return f
}

// IsSaved compares with the disk, because a buffer may have been changed before
// the server started, and a file after it was opened. What it reads goes nowhere.
func IsSaved(path, text string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > workspace.MaxFileSize {
		return false
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	saved, ok := workspace.Decode(raw)
	return string(raw) == text || ok && saved == workspace.NewDocument("", text).Text
}
