package change

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	godiff "github.com/sourcegraph/go-diff/diff"

	"isolate-ls/internal/workspace"
)

// A tree is a snapshot with patches applied in memory.
type tree struct {
	base    *workspace.Snapshot
	texts   map[string]string
	removed map[string]bool
	// matched counts the lines that the patches found where they expected them.
	matched int
}

func newTree(base *workspace.Snapshot) *tree {
	return &tree{base: base, texts: map[string]string{}, removed: map[string]bool{}}
}

func (t *tree) read(path string) (text string, exists bool) {
	if text, patched := t.texts[path]; patched || t.removed[path] {
		return text, patched
	}
	document, _ := readSide(t.base, path)
	return textOf(document), document != nil
}

// over returns the workspace as it would be with the tree written to it.
func (t *tree) over(ctx context.Context, w *workspace.Workspace, buffers map[string]string) (*workspace.Snapshot, error) {
	texts := map[string]string{}
	maps.Copy(texts, buffers)
	maps.Copy(texts, t.texts)
	snapshot, err := w.Snapshot(ctx, texts)
	if err != nil {
		return nil, err
	}
	return snapshot.Without(slices.Collect(maps.Keys(t.removed))), nil
}

func (t *tree) applyAll(patches []filePatch, undo bool) error {
	order := slices.All(patches)
	if undo {
		order = slices.Backward(patches)
	}
	for _, patch := range order {
		if patch.omit != "" {
			continue
		}
		if err := t.apply(patch, undo); err != nil {
			return err
		}
	}
	return nil
}

func (t *tree) apply(patch filePatch, undo bool) error {
	from, to := patch.oldPath, patch.newPath
	if undo {
		from, to = to, from
	}
	text, exists := t.read(from)
	if from != "" && !exists {
		return fmt.Errorf("there is no file %s", from)
	}
	if _, taken := t.read(to); taken && to != from && (!undo || !patch.copied) {
		return fmt.Errorf("%s exists already", to)
	}
	text, err := t.patched(text, patch.hunks, undo)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", patch.path(), err)
	case to == "" && text != "":
		return fmt.Errorf("%s holds more than the patch says", from)
	}
	if from != "" && (undo || !patch.copied) {
		delete(t.texts, from)
		t.removed[from] = true
	}
	if to != "" {
		delete(t.removed, to)
		t.texts[to] = text
	}
	return nil
}

// patched lets a hunk stand at another line than it says, but never differ.
func (t *tree) patched(text string, hunks []*godiff.Hunk, undo bool) (string, error) {
	lines := slices.Collect(strings.Lines(text))
	var result []string
	done, drift := 0, 0
	for _, hunk := range hunks {
		find, put, whole := sidesOf(hunk)
		line := int(hunk.OrigStartLine)
		if undo {
			find, put, line = put, find, int(hunk.NewStartLine)
		}
		if !whole {
			return "", fmt.Errorf("the hunk at line %d does not have the lines that its header counts", line)
		}
		expected := line - min(1, len(find)) // an empty side names the line before it
		at, found := nearest(lines[done:], find, expected+drift-done)
		if !found {
			return "", fmt.Errorf("the hunk at line %d does not match the file", line)
		}
		result = append(append(result, lines[done:done+at]...), put...)
		drift, done = done+at-expected, done+at+len(find)
		t.matched += len(find)
	}
	return strings.Join(append(result, lines[done:]...), ""), nil
}

// sidesOf returns a hunk's lines before and after, as many as its header counts.
func sidesOf(hunk *godiff.Hunk) (old, current []string, whole bool) {
	isWhole := func() bool { return len(old) == int(hunk.OrigLines) && len(current) == int(hunk.NewLines) }
	for line := range strings.Lines(string(hunk.Body)) {
		if isWhole() {
			// Only a mail's signature or a blank line may follow.
			return old, current, line == "-- \n" || strings.TrimSpace(line) == ""
		}
		// An editor may have stripped the blank that marks an empty line of context.
		text := strings.TrimSuffix(strings.TrimPrefix(line[1:], "\uFEFF"), "\n") + "\n"
		if line[0] != '+' {
			old = append(old, text)
		}
		if line[0] != '-' {
			current = append(current, text)
		}
	}
	return old, current, isWhole()
}

// nearest returns the place closest to expected at which lines hold find.
func nearest(lines, find []string, expected int) (at int, found bool) {
	last := len(lines) - len(find)
	expected = min(max(expected, 0), last)
	for distance := 0; distance <= last; distance++ {
		for _, at := range [...]int{expected - distance, expected + distance} {
			if 0 <= at && at <= last && slices.Equal(lines[at:at+len(find)], find) {
				return at, true
			}
		}
	}
	return 0, false
}
