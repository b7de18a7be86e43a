package review

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/job"
	"isolate-ls/internal/review"
	"isolate-ls/internal/review/change"
)

// scope lets the paths that narrow a change be gone from the disk.
func (r Request) scope(env job.Env) (scope index.Scope, err error) {
	if !r.isChange() {
		return env.ScopeOf(r.Paths...)
	}
	for _, path := range r.Paths {
		resolved := env.Resolve(path)
		// A deleted file's path is read from the working folder too.
		if _, err := os.Lstat(env.Workspace().Abs(resolved)); err != nil && env.IsInside() && !filepath.IsAbs(resolved) {
			resolved = filepath.Join(env.Dir, path)
		}
		relative, err := env.Workspace().Rel(resolved)
		if err != nil {
			return nil, job.BadInput("cannot review %s: it is outside the root %s", path, env.Workspace().Root())
		}
		scope = append(scope, relative)
	}
	return scope, nil
}

// open reads what is to be reviewed, and gives the job its view. That can be
// read until release is called.
func (r *run) open(ctx context.Context) (subject *review.Subject, release func(), err error) {
	if !r.isChange() {
		subject, err = r.openModule(ctx)
		return subject, func() {}, err
	}
	c, err := r.readChange(ctx)
	if err != nil {
		return nil, nil, cmp.Or(ctx.Err(), job.BadInput("%v", err))
	}
	if subject, err = r.openChange(ctx, c); err != nil {
		c.Close()
		return nil, nil, err
	}
	return subject, c.Close, nil
}

func (r *run) readChange(ctx context.Context) (*change.Change, error) {
	request := change.Request{Revision: cmp.Or(r.Diff, "HEAD"), Base: r.Base, Staged: r.Staged, Buffers: r.Buffers, InScope: r.named.Contains}
	if r.isPatch() {
		return change.FromPatch(ctx, r.Workspace(), r.Patch, request)
	}
	return change.FromGit(ctx, r.Workspace(), request)
}

func (r *run) openChange(ctx context.Context, c *change.Change) (subject *review.Subject, err error) {
	store := r.Index
	if r.OfRevision = c.Stored; r.OfRevision {
		store = index.Open("") // so as not to evict the working tree's
	}
	if r.View, err = store.View(ctx, c.Snapshot, nil); err != nil {
		return nil, err
	}
	// A mistyped path must not pass for one that has not changed.
	for at, path := range r.named {
		within := index.Scope{path}
		wasChanged := slices.ContainsFunc(c.Files, func(f change.File) bool { return f.Old != nil && within.Contains(f.Old.Path) }) ||
			slices.ContainsFunc(c.LeftOut, func(o change.Omission) bool { return within.Contains(o.Path) })
		if !wasChanged && len(r.View.Files(within))+len(r.View.Skipped(within)) == 0 && path != "" {
			return nil, job.BadInput("cannot review %s: neither the change nor its tree has such a file or folder", r.Paths[at])
		}
	}
	return review.OfChange(ctx, r.View, c, r.named)
}

func (r *run) openModule(ctx context.Context) (subject *review.Subject, err error) {
	if r.View, err = r.Engine.View(ctx, r.Buffers, r.Progress); err != nil {
		return nil, err
	}
	for _, path := range r.named {
		if len(r.View.Files(index.Scope{path})) > 0 && r.StartLine == 0 || path == "" && r.StartLine == 0 {
			continue
		}
		document, err := r.View.Snapshot().Read(path)
		if err != nil {
			return nil, job.BadInput("there is no file to review: %v", err)
		}
		if r.StartLine > document.LineCount() {
			return nil, job.BadInput("cannot review from line %d: %s has %s", r.StartLine, path, review.Count(document.LineCount(), "line"))
		}
	}
	return review.OfModule(ctx, r.View, r.named, r.StartLine, r.EndLine)
}
