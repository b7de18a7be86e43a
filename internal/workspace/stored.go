package workspace

import (
	"context"
	"io/fs"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// A StoredFile is a file as a revision or a patch has it.
type StoredFile struct {
	Path string // relative to the root, with forward slashes
	Size int64
	// ID differs whenever the content does.
	ID   string
	Link bool
	Read func() ([]byte, error)
}

// Stored returns a snapshot of files that are not on disk. They pass the gate
// as it stands today, so what has been ignored since stays out.
func (w *Workspace) Stored(ctx context.Context, stored []StoredFile) (*Snapshot, error) {
	listing := overlay{children: map[string]map[string]entry{}, alone: true}
	source := store{}
	for _, file := range stored {
		if !fs.ValidPath(string(mendUTF8([]byte(file.Path)))) || file.Path == "." {
			continue
		}
		e := entry{size: file.Size, stamp: xxhash.Sum64String(file.ID), unsaved: true}
		if file.Link {
			e.kind = fs.ModeSymlink
		}
		listing.add(file.Path, e)
		source[file.Path] = file
	}
	found, err := walk(ctx, w, listing, nil, nil)
	if err != nil {
		return nil, err
	}
	return &Snapshot{root: w.root, source: source, files: found.files, skipped: found.skipped}, nil
}

// Admit passes the text of one absolute or root-relative file through the gate,
// for whoever takes a part of an editor's buffer without a snapshot. The errors
// are those of Rel and of Snapshot.Read.
func (w *Workspace) Admit(ctx context.Context, path, text string) (*Document, error) {
	relative, err := w.Rel(path)
	if err != nil && w.LinkIn(path) != "" {
		return nil, &SkipError{path, Link} // the repository, not the user, chose what lies outside
	} else if err != nil {
		return nil, err
	}
	alone, err := w.Stored(ctx, []StoredFile{{Path: relative, Size: int64(len(text)), Read: func() ([]byte, error) { return []byte(text), nil }}})
	if err != nil {
		return nil, err
	}
	return alone.Read(relative)
}

// Without returns the snapshot as it would be if paths were deleted.
func (s *Snapshot) Without(paths []string) *Snapshot {
	rest := &Snapshot{root: s.root, source: s.source, skipped: s.skipped}
	rest.files = slices.DeleteFunc(slices.Clone(s.files), func(f File) bool { return slices.Contains(paths, f.Path) })
	for path, pinned := range s.pinned.Range {
		rest.pinned.Store(path, pinned)
	}
	return rest
}

// store is the source of a snapshot of stored files, by path.
type store map[string]StoredFile

func (store) resolve(path string) (string, error) { return "", &SkipError{path, Link} }

func (s store) read(path string, buffer *[]byte) ([]byte, error) {
	raw, err := s[path].Read()
	if err != nil {
		return nil, &SkipError{path, Unreadable}
	}
	*buffer = append((*buffer)[:0], raw...)
	return *buffer, nil
}
