package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"isolate-ls/internal/redact"
)

// A File is one that the gate lets through, as the walk saw it.
type File struct {
	Path    string // relative to the root, with forward slashes
	Size    int64
	Stamp   uint64 // hash of size, mtime, ctime and inode; for a buffer, of its text
	Racy    bool   // changed so recently that a further edit could keep the same Stamp
	Unsaved bool   // the content is an editor's buffer
}

// A source holds the bytes behind a snapshot's files.
type source interface {
	// read returns a file's raw content, in *buffer, which it may grow.
	read(path string, buffer *[]byte) ([]byte, error)
	// resolve returns the path that a path through a link stands for.
	resolve(path string) (string, error)
}

// A Snapshot is the set of readable files at one moment. It is safe for
// concurrent use.
type Snapshot struct {
	root    string
	source  source
	files   []File
	skipped []Skip
	pinned  sync.Map // path → outcome
	// tree is what the walk found below realRoot, and nil if the files are not on disk.
	tree     *folder
	realRoot string
}

// An outcome is what the first Read of a file gave.
type outcome struct {
	document *Document
	err      error
}

// Snapshot walks the workspace. Buffers map root-relative paths to unsaved
// text; they pass the same gate as files, and need not exist on disk.
func (w *Workspace) Snapshot(ctx context.Context, buffers map[string]string) (*Snapshot, error) {
	unsaved := newOverlay(w, buffers)
	found, err := w.watcher.walk(ctx, w, unsaved)
	if err != nil {
		return nil, err
	}
	s := &Snapshot{root: w.root, source: disk{w}, files: found.files, skipped: found.skipped, tree: found.root, realRoot: w.realRoot}
	for path := range unsaved.texts {
		if _, ok := s.Lookup(path); ok {
			s.pinned.Store(path, unsaved.read(path))
		}
	}
	return s, nil
}

// Root returns the workspace's root.
func (s *Snapshot) Root() string { return s.root }

// Files returns the files, sorted by path. The caller must not change them.
func (s *Snapshot) Files() []File { return s.files }

// Skipped returns the files and folders that the walk refused, sorted by path.
// Ignored files are not among them, nor those that only Read or Scan can tell
// by their content.
func (s *Snapshot) Skipped() []Skip { return s.skipped }

// Lookup returns the file with exactly this path.
func (s *Snapshot) Lookup(path string) (File, bool) {
	i, ok := slices.BinarySearchFunc(s.files, path, func(f File, path string) int { return strings.Compare(f.Path, path) })
	if !ok {
		return File{}, false
	}
	return s.files[i], true
}

// Read returns a file's text, which from then on is the same for the life of
// the snapshot. A link to a file of the snapshot gives that file, under its
// own path. The error is a *SkipError for a refused file, and wraps
// fs.ErrNotExist for one that is not in the snapshot.
func (s *Snapshot) Read(path string) (*Document, error) {
	if _, ok := s.Lookup(path); !ok {
		target, err := s.linkTarget(path)
		if err != nil {
			return nil, err
		}
		path = target
	}
	pinned, ok := s.pinned.Load(path)
	if !ok {
		var result outcome
		text, err := s.load(path, new([]byte))
		if result.err = err; err == nil {
			result.document = newDocument(path, unsafe.String(unsafe.SliceData(text), len(text))) // the buffer is ours alone
		}
		pinned, _ = s.pinned.LoadOrStore(path, result)
	}
	result, _ := pinned.(outcome)
	return result.document, result.err
}

// Scan returns the same text as Read, but pins nothing. The text lives in
// *buffer, which is grown as needed, and is valid until the buffer's next use.
func (s *Snapshot) Scan(file File, buffer *[]byte) ([]byte, error) {
	if _, ok := s.Lookup(file.Path); !ok {
		return nil, s.absence(file.Path)
	}
	pinned, ok := s.pinned.Load(file.Path)
	if !ok {
		return s.load(file.Path, buffer)
	}
	result, _ := pinned.(outcome)
	if result.err != nil {
		return nil, result.err
	}
	*buffer = append((*buffer)[:0], result.document.Text...)
	return *buffer, nil
}

func (s *Snapshot) load(path string, buffer *[]byte) ([]byte, error) {
	raw, err := s.source.read(path, buffer)
	if err != nil {
		return nil, err
	}
	return admit(path, raw)
}

// admit decodes a file, unless its content rules it out.
func admit(path string, raw []byte) ([]byte, error) {
	text, ok := decode(raw)
	if !ok {
		return nil, &SkipError{path, Binary}
	}
	if redact.IsKeyFile(text) {
		return nil, &SkipError{path, Secret}
	}
	return text, nil
}

// linkTarget returns the listed file that an unlisted path leads to.
func (s *Snapshot) linkTarget(path string) (string, error) {
	absence := s.absence(path)
	if skip, ok := errors.AsType[*SkipError](absence); ok && skip.Reason == Link {
		if target, err := s.source.resolve(path); err == nil {
			if _, ok := s.Lookup(target); ok {
				return target, nil
			}
		}
	}
	return "", absence
}

// absence explains why a path is not listed: it, or a folder above it, was
// skipped, or else it is not there.
func (s *Snapshot) absence(path string) error {
	for prefix := path; prefix != ""; prefix, _ = splitPath(prefix) {
		i, ok := slices.BinarySearchFunc(s.skipped, prefix, func(s Skip, path string) int { return strings.Compare(s.Path, path) })
		if ok {
			return &SkipError{path, s.skipped[i].Reason}
		}
	}
	return fmt.Errorf("%q is missing or ignored: %w", path, fs.ErrNotExist)
}

// splitPath splits a slash path at its last slash, which it drops.
func splitPath(path string) (folder, name string) {
	slash := strings.LastIndexByte(path, '/')
	return path[:max(slash, 0)], path[slash+1:]
}
