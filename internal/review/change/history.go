package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"isolate-ls/internal/git"
	"isolate-ls/internal/workspace"
)

// Request says which change to read.
type Request struct {
	// Revision is as for `git diff`. Base instead starts where HEAD parted from it.
	Revision, Base string
	// Staged ends the change at the index.
	Staged bool
	// Buffers are unsaved text, which counts as part of the working tree.
	Buffers map[string]string
	InScope func(path string) bool
}

// FromGit reads a change from the repository that holds the workspace.
func FromGit(ctx context.Context, w *workspace.Workspace, request Request) (*Change, error) {
	repository, err := git.Open(ctx, w)
	switch {
	case errors.Is(err, git.ErrNoRepository):
		return nil, fmt.Errorf("%w: name files to review, or give a patch with --diff -", err)
	case errors.Is(err, git.ErrNotInstalled):
		return nil, fmt.Errorf("%w: without it, give a patch with --diff -", err)
	case err != nil:
		return nil, err
	}
	h := history{Request: request, workspace: w, repository: repository}
	c, err := h.read(ctx)
	if err != nil {
		repository.Close()
	}
	return c, err
}

type history struct {
	Request
	workspace  *workspace.Workspace
	repository *git.Repository
}

func (h history) read(ctx context.Context) (*Change, error) {
	from, to, err := h.ends(ctx)
	if err != nil {
		return nil, err
	}
	old, err := h.snapshot(ctx, from)
	if err != nil {
		return nil, err
	}
	c := &Change{Stored: to != git.WorkingTree, Close: h.repository.Close}
	if c.Snapshot, err = h.snapshot(ctx, to); err != nil {
		return nil, err
	}
	if err := git.RefuseBlocking(c.Snapshot.Skipped()); err != nil {
		return nil, err
	}
	pairs, err := h.pairs(ctx, from, to)
	if err == nil && to == git.WorkingTree {
		pairs, err = h.addUnknownToGit(ctx, pairs, old, c.Snapshot)
	}
	if err != nil {
		return nil, err
	}
	if above := ruleFilesAbove(h.workspace.Prefix()); len(above) > 0 {
		if c.outerRulesChanged, err = h.repository.Differ(ctx, from, to, above); err != nil {
			return nil, err
		}
	}
	c.Commits = func(ctx context.Context, paths []string, limit int) ([]git.Commit, error) {
		return h.repository.Messages(ctx, from, to, paths, limit)
	}
	c.compare(old, pairs, h.InScope)
	if to == git.WorkingTree && len(c.ruleFiles) > 0 {
		err = h.addNewlyIgnored(ctx, c)
	}
	return c, cmp.Or(err, ctx.Err())
}

// addNewlyIgnored names the untracked files that the change's own ignore rules
// take out of it. They do not block it, as no commit would have them.
func (h history) addNewlyIgnored(ctx context.Context, c *Change) error {
	names, err := h.repository.Ignored(ctx)
	for _, name := range names {
		file := strings.TrimSuffix(name, "/")
		if _, listed := c.touched[file]; !listed && h.InScope(file) && c.newlyIgnores(name) {
			c.LeftOut = append(c.LeftOut, Omission{Path: file, Reason: ignored})
		}
	}
	return err
}

func (h history) ends(ctx context.Context) (from, to git.Side, err error) {
	if to = git.WorkingTree; h.Base != "" {
		from, err = h.repository.MergeBase(ctx, h.Base, "HEAD")
	} else {
		from, to, err = h.repository.Ends(ctx, h.Revision)
	}
	switch {
	case err != nil || !h.Staged:
		return from, to, err
	case to != git.WorkingTree:
		return "", "", fmt.Errorf("what is staged is compared with one revision, not with the range %q", h.Revision)
	}
	return from, git.Index, nil
}

func (h history) snapshot(ctx context.Context, side git.Side) (*workspace.Snapshot, error) {
	if side == git.WorkingTree {
		return h.workspace.Snapshot(ctx, h.Buffers)
	}
	files, err := h.repository.Files(ctx, side)
	if err != nil {
		return nil, err
	}
	return h.workspace.Stored(ctx, files)
}

func (h history) pairs(ctx context.Context, from, to git.Side) ([]pair, error) {
	text, err := h.repository.Diff(ctx, from, to, MaxBytes)
	if errors.Is(err, git.ErrTooLarge) {
		return nil, ErrTooLarge
	} else if err != nil {
		return nil, err
	}
	patches, err := parse(text)
	pairs := make([]pair, len(patches))
	for at, patch := range patches {
		pairs[at] = patch.pair
	}
	return pairs, err
}

// addUnknownToGit adds the untracked files and the unsaved buffers.
func (h history) addUnknownToGit(ctx context.Context, pairs []pair, old, current *workspace.Snapshot) ([]pair, error) {
	untracked, err := h.repository.Untracked(ctx)
	if err != nil {
		return nil, err
	}
	listed := map[string]int{}
	for at, p := range pairs {
		listed[p.path()] = at
	}
	add := func(p pair) {
		if at, known := listed[p.newPath]; known {
			pairs[at].newPath = p.newPath // git may take it for deleted
			return
		}
		if _, existed := old.Lookup(p.newPath); existed {
			p.oldPath = p.newPath
		}
		listed[p.newPath], pairs = len(pairs), append(pairs, p)
	}
	for _, name := range untracked {
		if folder, nested := strings.CutSuffix(name, "/"); nested {
			add(pair{newPath: folder, omit: otherRepository})
		} else {
			add(pair{newPath: name})
		}
	}
	for _, file := range current.Files() {
		if file.Unsaved && !isBelowRepository(h.workspace, file.Path) {
			add(pair{newPath: file.Path, unsure: true})
		}
	}
	return pairs, nil
}

// isBelowRepository reports whether a file belongs to a submodule or the like.
func isBelowRepository(w *workspace.Workspace, file string) bool {
	for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
		if _, err := os.Lstat(w.Abs(folder + "/.git")); err == nil {
			return true
		}
	}
	return false
}
