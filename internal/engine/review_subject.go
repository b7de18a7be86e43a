package engine

import (
	"cmp"
	"context"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/review"
	"isolate-ls/internal/review/change"
)

// reviewScope lets the paths that narrow a change be gone from the disk.
func (e *Engine) reviewScope(request ReviewRequest) (index.Scope, error) {
	if !request.isChange() {
		return e.scopeOf(request.Paths, request.Buffers)
	}
	var scope index.Scope
	for _, path := range request.Paths {
		relative, err := e.workspace.Rel(path)
		if err != nil {
			return nil, BadInput("cannot review %s: it is outside the root %s", path, e.workspace.Root())
		}
		scope = append(scope, relative)
	}
	return scope, nil
}

// open reads what is to be reviewed, and gives the job its view. That can be
// read until release is called.
func (i *inspection) open(ctx context.Context) (subject *review.Subject, release func(), err error) {
	if !i.isChange() {
		subject, err = i.openModule(ctx)
		return subject, func() {}, err
	}
	c, err := i.readChange(ctx)
	if err != nil {
		return nil, nil, cmp.Or(ctx.Err(), BadInput("%v", err))
	}
	if subject, err = i.openChange(ctx, c); err != nil {
		c.Close()
		return nil, nil, err
	}
	return subject, c.Close, nil
}

func (i *inspection) readChange(ctx context.Context) (*change.Change, error) {
	request := change.Request{Revision: cmp.Or(i.Diff, "HEAD"), Base: i.Base, Staged: i.Staged, Buffers: i.Buffers, InScope: i.named.Contains}
	if i.isPatch() {
		return change.FromPatch(ctx, i.workspace, i.Patch, request)
	}
	return change.FromGit(ctx, i.workspace, request)
}

func (i *inspection) openChange(ctx context.Context, c *change.Change) (subject *review.Subject, err error) {
	store := i.index
	if i.ofRevision = c.Stored; i.ofRevision {
		store = index.Open("") // so as not to evict the working tree's
	}
	if i.view, err = store.View(ctx, c.Snapshot, nil); err != nil {
		return nil, err
	}
	// A mistyped path must not pass for one that has not changed.
	for at, path := range i.named {
		within := index.Scope{path}
		wasChanged := slices.ContainsFunc(c.Files, func(f change.File) bool { return f.Old != nil && within.Contains(f.Old.Path) }) ||
			slices.ContainsFunc(c.LeftOut, func(o change.Omission) bool { return within.Contains(o.Path) })
		if !wasChanged && len(i.view.Files(within))+len(i.view.Skipped(within)) == 0 && path != "" {
			return nil, BadInput("cannot review %s: neither the change nor its tree has such a file or folder", i.Paths[at])
		}
	}
	return review.OfChange(ctx, i.view, c, i.named)
}

func (i *inspection) openModule(ctx context.Context) (subject *review.Subject, err error) {
	if i.view, err = i.Engine.view(ctx, i.Buffers, i.progress); err != nil {
		return nil, err
	}
	for _, path := range i.named {
		if len(i.view.Files(index.Scope{path})) > 0 && i.StartLine == 0 || path == "" && i.StartLine == 0 {
			continue
		}
		document, err := i.view.Snapshot().Read(path)
		if err != nil {
			return nil, BadInput("there is no file to review: %v", err)
		}
		if i.StartLine > document.LineCount() {
			return nil, BadInput("cannot review from line %d: %s has %s", i.StartLine, path, review.Count(document.LineCount(), "line"))
		}
	}
	return review.OfModule(ctx, i.view, i.named, i.StartLine, i.EndLine)
}
