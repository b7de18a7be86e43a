package history

import (
	"context"
	"errors"

	"isolate-ls/internal/git"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/workspace"
)

var (
	errBound      = errors.New("the search met its bound")
	errUnreadable = errors.New("the gate refused an old version")
)

// versions reads files as commits have them.
type versions struct {
	workspace  *workspace.Workspace
	repository *git.Repository
	today      *workspace.Snapshot
	scope      index.Scope

	parsedBytes int
	// last is the latest parse. One commit's old side is usually the next one's new side.
	last *index.Source
}

// An oldFile has not passed the gate, so its text may be compared but never shown.
type oldFile struct {
	path, text string
	exists     bool
}

func (v *versions) read(ctx context.Context, commit git.Side, path string) (oldFile, error) {
	if commit == git.WorkingTree {
		return v.readToday(path), nil
	}
	raw, exists, err := v.repository.FileAt(ctx, commit, path)
	text, isText := workspace.Decode(raw)
	if errors.Is(err, git.ErrTooLarge) || err == nil && exists && !isText {
		err = errUnreadable
	}
	return oldFile{path, text, exists}, err
}

// readToday takes a file that cannot be read for one that is gone.
func (v *versions) readToday(path string) oldFile {
	document, err := v.today.Read(path)
	if err != nil {
		return oldFile{path: path}
	}
	return oldFile{path, document.Text, true}
}

// parse is the one way from an old file to text that can be shown. The source
// of a file that does not exist is nil.
func (v *versions) parse(ctx context.Context, file oldFile) (*index.Source, error) {
	switch {
	case !file.exists:
		return nil, nil //nolint:nilnil // see above
	case v.last != nil && v.last.Path == file.path && v.last.Text == file.text:
		return v.last, nil
	case !v.scope.Contains(file.path):
		return nil, errUnreadable
	}
	if v.parsedBytes += len(file.text); v.parsedBytes > maxParsedBytes {
		return nil, errBound
	}
	stored, err := v.workspace.Stored(ctx, []workspace.StoredFile{{
		Path: file.path, Size: int64(len(file.text)), Read: func() ([]byte, error) { return []byte(file.text), nil },
	}})
	if err != nil {
		return nil, err
	}
	document, err := stored.Read(file.path)
	if err != nil {
		return nil, errUnreadable
	}
	outline, err := syntax.Parse(ctx, file.path, document.Text)
	if err != nil {
		return nil, err
	}
	v.last = &index.Source{Document: document, Outline: outline}
	return v.last, nil
}

func (v *versions) source(ctx context.Context, commit git.Side, path string) (*index.Source, error) {
	file, err := v.read(ctx, commit, path)
	if err != nil {
		return nil, err
	}
	return v.parse(ctx, file)
}
