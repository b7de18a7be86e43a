package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"isolate-ls/internal/workspace"
)

// FromPatch reads a patch that the working tree has had applied, or would take.
// It writes nothing. Of the request, only Buffers and InScope count.
func FromPatch(ctx context.Context, w *workspace.Workspace, text string, request Request) (*Change, error) {
	patches, err := readPatch(text, w.Prefix())
	if err != nil {
		return nil, err
	}
	current, err := w.Snapshot(ctx, request.Buffers)
	if err != nil {
		return nil, err
	}
	if err := omitRefused(ctx, w, current, patches); err != nil {
		return nil, err
	}
	other, applied, err := otherSide(current, patches)
	if err != nil {
		return nil, err
	}
	c, old := &Change{Snapshot: current, Close: func() {}}, current
	if applied {
		old, err = w.Stored(ctx, storedFiles(other.texts))
	} else {
		c.Snapshot, err = other.over(ctx, w, request.Buffers)
	}
	if err != nil {
		return nil, err
	}
	c.compare(old, netPairs(patches), request.InScope)
	return c, nil
}

func readPatch(text, prefix string) ([]filePatch, error) {
	if len(text) > MaxBytes {
		return nil, ErrTooLarge
	}
	text, isText := workspace.Decode([]byte(text))
	if !isText {
		return nil, errors.New("the patch is binary data, not a diff")
	}
	patches, err := parse(text)
	if err != nil {
		return nil, err
	}
	if len(patches) == 0 && strings.TrimSpace(text) != "" {
		return nil, errors.New("the text is not a diff: it has no file headers (make one with git diff --no-color, or diff -u)")
	}
	// Git names files from the top of the repository, which may be above the root.
	fromTop := prefix != "" && slices.ContainsFunc(patches, func(p filePatch) bool { return strings.HasPrefix(p.path(), prefix) })
	for at := range patches {
		patch := &patches[at]
		if patch.stray {
			return nil, fmt.Errorf("the diff of %s is malformed: hunks beside it have no diff --git line, and would go unread", patch.path())
		}
		for _, name := range []*string{&patch.oldPath, &patch.newPath} {
			switch rest, inRoot := strings.CutPrefix(*name, prefix); {
			case *name == "":
			case !filepath.IsLocal(filepath.FromSlash(*name)):
				return nil, fmt.Errorf("the patch does not fit the tree: %s is outside the root", *name)
			case fromTop && inRoot:
				*name = rest
			case fromTop:
				patch.omit = outsideRoot
			}
		}
	}
	return patches, nil
}

// omitRefused marks the files that the gate keeps out, whether or not they
// exist. Nothing of them is compared, so no error can tell what they hold.
func omitRefused(ctx context.Context, w *workspace.Workspace, current *workspace.Snapshot, patches []filePatch) error {
	names := map[string]string{}
	for _, patch := range patches {
		names[patch.oldPath], names[patch.newPath] = "", ""
	}
	byName, err := w.Stored(ctx, storedFiles(names))
	if err != nil {
		return err
	}
	for at := range patches {
		patch := &patches[at]
		for _, path := range []string{patch.newPath, patch.oldPath} {
			_, forName := readSide(byName, path)
			_, forContent := readSide(current, path)
			if forContent == ignored {
				forContent = "" // it is only missing
			}
			patch.omit = cmp.Or(patch.omit, forName, forContent)
		}
		if patch.binary {
			patch.omit = cmp.Or(patch.omit, string(workspace.Binary))
		}
	}
	return nil
}

func storedFiles(texts map[string]string) []workspace.StoredFile {
	var files []workspace.StoredFile
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		text := texts[path]
		files = append(files, workspace.StoredFile{Path: path, Size: int64(len(text)), ID: text, Read: func() ([]byte, error) { return []byte(text), nil }})
	}
	return files
}

// otherSide returns the tree before the patch if that is applied, else after it.
func otherSide(current *workspace.Snapshot, patches []filePatch) (other *tree, applied bool, err error) {
	before, after := newTree(current), newTree(current)
	undoErr, doErr := before.applyAll(patches, true), after.applyAll(patches, false)
	switch {
	case undoErr != nil && doErr != nil:
		// The way that got further is likelier to be the one meant.
		if before.matched > after.matched {
			doErr = undoErr
		}
		return nil, false, fmt.Errorf("the patch does not fit the tree, applied or not: %w", doErr)
	case undoErr == nil && (doErr != nil || before.matched >= after.matched):
		return before, true, nil
	}
	return after, false, nil
}

// netPairs makes one pair of all that a series of patches does to a file.
func netPairs(patches []filePatch) []pair {
	var pairs []pair
	byPath := map[string]int{}
	for _, patch := range patches {
		at, again := byPath[patch.oldPath]
		if !again || patch.oldPath == "" || patch.copied {
			at, pairs = len(pairs), append(pairs, patch.pair)
		}
		if patch.copied {
			pairs[at].oldPath = ""
		} else {
			delete(byPath, patch.oldPath)
		}
		pairs[at].newPath, byPath[patch.newPath] = patch.newPath, at
	}
	return slices.DeleteFunc(pairs, func(p pair) bool { return p.path() == "" })
}
