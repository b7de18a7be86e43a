// Package change reads a change from git or from a patch. Either only says
// which files differ: both sides of each are then read through the workspace's
// gate and compared as decoded text, so no byte of a diff reaches a model.
package change

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	godiff "github.com/sourcegraph/go-diff/diff"

	"isolate-ls/internal/git"
	"isolate-ls/internal/workspace"
)

// MaxBytes is the size of the largest diff that is read.
const MaxBytes = 32 << 20

// ErrTooLarge refuses a diff of more than MaxBytes.
var ErrTooLarge = fmt.Errorf("the diff is over the limit of %d MiB", MaxBytes>>20)

// Change is a set of changed files, and the tree that results.
type Change struct {
	// Snapshot has every file as the change leaves it.
	Snapshot *workspace.Snapshot
	// Stored says that Snapshot is a revision or the index, not the working tree.
	Stored  bool
	Files   []File
	LeftOut []Omission
	// Close releases what Snapshot reads from.
	Close func()
	// Commits returns the newest of its commits that changed one of paths. A patch has none.
	Commits func(ctx context.Context, paths []string, limit int) ([]git.Commit, error)

	old *workspace.Snapshot
	// touched has each path of the change, as a pair of the sides that it is on.
	touched map[string]pair
	// ruleFiles are the changed files that can hide others. outerRulesChanged
	// says that one above the root has changed.
	ruleFiles         []string
	outerRulesChanged bool
}

// File is one changed file. Old is nil if it was added, and New if it was deleted.
type File struct {
	Old, New *workspace.Document
	// Mode describes a change of mode, if there was one.
	Mode  string
	Edits []Edit
}

// Path is the file's path after the change, or before its deletion.
func (f File) Path() string { return cmp.Or(f.New, f.Old).Path }

// Edit replaces Removed lines from line OldStart with Added lines from NewStart.
type Edit struct{ OldStart, Removed, NewStart, Added int }

// Omission is a file that is not reviewed, or not all of it, and why.
type Omission struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	// Blocks says that the review cannot pass without the file: the change itself
	// hides it, or it could not be read.
	Blocks bool `json:"blocks,omitempty"`
}

// The reasons for an omission, besides the gate's own.
const (
	ignored         = "ignored" // the gate does not list it
	otherRepository = "another repository"
	outsideRoot     = "outside the root"
	empty           = "empty"
	onlyMode        = "only its mode changed"
	onlyEncoding    = "only its line ends or encoding changed"
)

// A pair names one file before and after. The side that it lacks is empty.
type pair struct {
	oldPath, newPath, mode string
	// omit says why the file cannot be reviewed, if its header tells.
	omit string
	// unsure marks a file that may turn out not to have changed.
	unsure bool
}

func (p pair) path() string { return cmp.Or(p.newPath, p.oldPath) }

// compare fills in the change from the pairs that lie in scope.
func (c *Change) compare(old *workspace.Snapshot, pairs []pair, inScope func(string) bool) {
	slices.SortStableFunc(pairs, func(a, b pair) int { return strings.Compare(a.path(), b.path()) })
	c.old = old
	c.note(pairs)
	for _, p := range pairs {
		if !inScope(p.path()) && !inScope(cmp.Or(p.oldPath, p.newPath)) {
			continue
		}
		file, reason := p.read(old, c.Snapshot)
		switch {
		case reason == "":
			c.Files = append(c.Files, file)
		case !p.unsure:
			c.LeftOut = append(c.LeftOut, Omission{p.path(), reason, c.blocks(p, reason)})
		}
	}
	c.LeftOut = slices.Compact(c.LeftOut)
}

// read returns the changed file, or why there is nothing in it to review.
func (p pair) read(before, after *workspace.Snapshot) (File, string) {
	if p.omit != "" {
		return File{}, p.omit
	}
	old, oldReason := readSide(before, p.oldPath)
	current, newReason := readSide(after, p.newPath)
	if current != nil && (oldReason == string(workspace.Binary) || oldReason == string(workspace.TooLarge)) {
		oldReason = "" // all of it is new to a reader
	}
	if reason := cmp.Or(newReason, oldReason); reason != "" {
		return File{}, reason
	}
	file := File{Old: old, New: current, Mode: p.mode, Edits: editsBetween(textOf(old), textOf(current))}
	switch {
	case len(file.Edits) > 0:
		return file, ""
	case old == nil || current == nil:
		return file, empty
	case p.oldPath != p.newPath:
		return file, "" // what refers to it by its path may break
	case p.mode != "":
		return file, onlyMode
	}
	return file, onlyEncoding
}

// readSide returns nil for an empty path, or else why the gate refuses the file.
func readSide(snapshot *workspace.Snapshot, path string) (*workspace.Document, string) {
	if path == "" {
		return nil, ""
	}
	document, err := snapshot.Read(path)
	switch skip, skipped := errors.AsType[*workspace.SkipError](err); {
	case skipped:
		return nil, string(skip.Reason)
	case err != nil:
		return nil, ignored
	case document.Path != path:
		return nil, string(workspace.Link)
	}
	return document, ""
}

// textOf ends the last line, so that a missing newline is no change.
func textOf(document *workspace.Document) string {
	if document == nil || document.Text == "" {
		return ""
	}
	return strings.TrimSuffix(document.Text, "\n") + "\n"
}

func editsBetween(old, current string) []Edit {
	unified := diff.Diff("old", []byte(old), "new", []byte(current))
	start := bytes.Index(unified, []byte("@@"))
	if start < 0 {
		return nil
	}
	hunks, err := godiff.ParseHunks(unified[start:])
	if err != nil {
		return []Edit{{1, strings.Count(old, "\n"), 1, strings.Count(current, "\n")}}
	}
	var edits []Edit
	for _, hunk := range hunks {
		oldLine, newLine, open := max(1, int(hunk.OrigStartLine)), max(1, int(hunk.NewStartLine)), false
		for line := range bytes.Lines(hunk.Body) {
			if line[0] == ' ' {
				oldLine, newLine, open = oldLine+1, newLine+1, false
				continue
			}
			if !open {
				edits, open = append(edits, Edit{OldStart: oldLine, NewStart: newLine}), true
			}
			if edit := &edits[len(edits)-1]; line[0] == '-' {
				edit.Removed, oldLine = edit.Removed+1, oldLine+1
			} else {
				edit.Added, newLine = edit.Added+1, newLine+1
			}
		}
	}
	return edits
}
