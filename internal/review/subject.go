// Package review plans a review: it widens a change or a module into sections,
// packs those into parts, and adds what the index knows around each part. It
// also merges what comes back. It calls no model.
package review

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/review/change"
	"isolate-ls/internal/subagent/tools"
	"isolate-ls/internal/workspace"
)

// Subject is the files under review.
type Subject struct {
	view  *index.View
	graph *xref.Graph
	// change is nil for a module.
	change  *change.Change
	files   []*file
	leftOut []change.Omission
	// searched measures the search for dependants so far, in bytes read.
	searched int
	// before holds the old side of each changed file, by both of its paths.
	before map[string]*index.Source
}

// A file is under review. In a module it has only a current side, and no edits.
type file struct {
	current, old *index.Source
	mode         string
	edits        []change.Edit
	// selected is the lines to review in a module.
	selected lines
}

func (f *file) source() *index.Source { return cmp.Or(f.current, f.old) }

// lines is a range of lines, both ends included.
type lines struct{ first, last int }

func (l lines) holds(line int) bool { return l.first <= line && line <= l.last }

// OfChange returns a change as a subject. view indexes the change's snapshot.
// A file that named lists is reviewed even if it is generated.
func OfChange(ctx context.Context, view *index.View, c *change.Change, named []string) (*Subject, error) {
	s := &Subject{view: view, graph: xref.New(view), change: c, leftOut: slices.Clone(c.LeftOut), before: map[string]*index.Source{}}
	before := tree(func(file string) *workspace.Document { old, _, _ := c.Sides(file); return old })
	after := tree(func(file string) *workspace.Document { _, current, _ := c.Sides(file); return current })
	for _, changed := range c.Files {
		// Only evidence from before the change counts, or it could clear itself with a mark or a move.
		origin := before.origin(cmp.Or(changed.Old, changed.New).Path)
		if changed.New != nil && after.origin(changed.New.Path) == "" {
			origin = ""
		}
		if s.leavesOut(changed.Path(), origin, after, named) {
			continue
		}
		f := &file{mode: changed.Mode, edits: changed.Edits}
		if changed.Old != nil {
			outline, err := syntax.Parse(ctx, changed.Old.Path, changed.Old.Text)
			if err != nil {
				return nil, err
			}
			f.old = &index.Source{Document: changed.Old, Outline: outline, Role: index.RoleOf(changed.Old)}
			s.before[f.old.Path] = cmp.Or(s.before[f.old.Path], f.old)
		}
		s.before[changed.Path()] = f.old
		if changed.New != nil {
			var err error
			if f.current, err = view.Source(ctx, changed.New.Path); err != nil {
				return nil, err
			}
		}
		s.add(f)
	}
	return s, nil
}

// OfModule returns the code in scope as a subject; if first is not 0, only those
// lines of it. Tests, documents and data beside source code are left out.
func OfModule(ctx context.Context, view *index.View, scope index.Scope, first, last int) (*Subject, error) {
	s, isWanted := &Subject{view: view, graph: xref.New(view)}, withoutSource(view, scope)
	files := tree(func(file string) *workspace.Document { document, _ := view.Snapshot().Read(file); return document })
	for _, skip := range view.Skipped(scope) {
		s.skips(skip.Path, skip.Reason)
	}
	for _, each := range view.Files(scope) {
		isAside := each.Role == index.RoleTest || each.Role == index.RoleDocument || each.Role == index.RoleData
		if isAside && !isWanted(each.Path) {
			s.omit(each.Path, each.Role.String())
			continue
		}
		if each.Lines == 0 || s.leavesOut(each.Path, files.origin(each.Path), files, scope) {
			continue
		}
		source, err := view.Source(ctx, each.Path)
		if skip, skipped := errors.AsType[*workspace.SkipError](err); skipped {
			s.skips(each.Path, skip.Reason)
			continue
		} else if err != nil {
			return nil, err
		}
		f := &file{current: source, selected: lines{1, source.LineCount()}}
		if first > 0 {
			f.selected = lines{first, min(last, source.LineCount())}
		}
		s.add(f)
	}
	return s, nil
}

// withoutSource reports whether a file lies in a member of scope that has no
// source code, and so was named for its tests or documents.
func withoutSource(view *index.View, scope index.Scope) func(file string) bool {
	if len(scope) == 0 {
		scope = index.Scope{""}
	}
	members := slices.DeleteFunc(slices.Clone(scope), func(member string) bool {
		return slices.ContainsFunc(view.Files(index.Scope{member}), func(f index.File) bool { return f.Role == index.RoleSource })
	})
	return func(file string) bool { return len(members) > 0 && members.Contains(file) }
}

// leavesOut records a file that has an origin elsewhere, unless it was asked
// for: by its name, or by that of a vendored folder.
func (s *Subject) leavesOut(file, origin string, files tree, named []string) bool {
	if origin == "" || slices.ContainsFunc(named, func(member string) bool {
		return member == file || origin == vendored && member != "" && index.Scope{member}.Contains(file) && files.origin(member+"/*") == vendored
	}) {
		return false
	}
	s.omit(file, origin)
	return true
}

func (s *Subject) omit(file, reason string) {
	s.leftOut = append(s.leftOut, change.Omission{Path: file, Reason: reason})
}

func (s *Subject) skips(file string, reason workspace.Reason) {
	s.leftOut = append(s.leftOut, change.Omission{Path: file, Reason: string(reason), Blocks: reason == workspace.Unreadable})
}

// add takes a file under review, and names what a brief will not show of it.
func (s *Subject) add(f *file) {
	s.files = append(s.files, f)
	if f.current == nil && len(f.deletedRows()) < f.old.LineCount() {
		s.omit(f.old.Path, "deleted; only its outline is read")
	}
	isCut, isMasked := false, false
	for line := 1; f.current != nil && line <= f.current.LineCount(); line++ {
		if start, end := f.current.LineSpan(line); f.selected.holds(line) || f.adds(line) {
			isCut = isCut || end-start > tools.MaxReviewedLine
			isMasked = isMasked || f.current.Redacted()[start:end] != f.current.Text[start:end]
		}
	}
	for _, edit := range f.edits {
		if edit.Removed > 0 && f.old != nil {
			start, _ := f.old.LineSpan(edit.OldStart)
			_, end := f.old.LineSpan(edit.OldStart + edit.Removed - 1)
			isMasked = isMasked || f.old.Redacted()[start:end] != f.old.Text[start:end]
		}
	}
	if source := f.source(); source.Lang().Authored(source.Text) != source.Text {
		s.omit(source.Path, "a notebook's outputs and metadata")
	}
	if isCut {
		s.omit(f.current.Path, "the ends of very long lines")
	}
	if isMasked {
		s.omit(f.source().Path, "masked text that may be a credential")
	}
}

// adds reports whether the change added a line.
func (f *file) adds(line int) bool {
	at, _ := slices.BinarySearchFunc(f.edits, line, func(e change.Edit, line int) int { return cmp.Compare(e.NewStart+e.Added-1, line) })
	return at < len(f.edits) && f.edits[at].NewStart <= line
}
