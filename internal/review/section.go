package review

import (
	"cmp"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/subagent/tools"
)

const (
	// A definition up to these many lines is shown whole around an edit, and a
	// longer one by its head and margin lines on each side.
	wholeFunction, wholeOther = 150, 40
	wideMargin, narrowMargin  = 20, 3
	// deletedLines is how much is shown of a deleted file, besides its definitions' heads.
	deletedLines = 40
	// lineOverhead is the bytes of a line's number and mark.
	lineOverhead = 7
)

// A row is one line of a brief: of the current side, or if removed, of the old.
type row struct {
	line           int
	added, removed bool
	// reviewed is false for a line that is only there as context.
	reviewed bool
}

// A section is rows of one file that stay together.
type section struct {
	*file
	rows []row
	// name is its first definition's, by which it keeps its part while lines shift.
	name string
	size int
}

// bearsOn reports whether the section shows a line of a finding, or of a place related to it.
func (s *section) bearsOn(f finding.Finding) bool {
	shows := func(place finding.Place) bool {
		return s.source().Path == place.Path &&
			slices.ContainsFunc(s.rows, func(r row) bool { return !r.removed && lines{place.StartLine, place.EndLine}.holds(r.line) })
	}
	return shows(f.Place) || slices.ContainsFunc(f.Related, func(other finding.Related) bool { return shows(other.Place) })
}

func (f *file) sideOf(r row) *index.Source {
	if r.removed {
		return f.old
	}
	return f.current
}

// sections cuts the file's rows where a definition starts, and within one only
// if it is over limit bytes.
func (f *file) sections(limit int) []*section {
	starts := map[int]string{}
	for at := 0; f.current != nil && at < len(f.current.Symbols); at++ {
		if d := f.current.Definition(at); d.Parent < 0 || !f.current.Symbols[d.Parent].Kind.Callable() {
			starts[extentOf(d).first] = d.Qualified
		}
	}
	open := &section{file: f}
	sections := []*section{open}
	for _, r := range f.rows() {
		start, end := f.sideOf(r).LineSpan(r.line)
		size := min(end-start, tools.MaxReviewedLine) + lineOverhead
		name, isStart := starts[r.line]
		afterRemoval := len(open.rows) > 0 && open.rows[len(open.rows)-1].removed
		if len(open.rows) > 0 && (isStart && !r.removed && !afterRemoval || open.size+size > limit) {
			open = &section{file: f, name: name}
			sections = append(sections, open)
		}
		open.rows, open.size = append(open.rows, r), open.size+size
	}
	return sections
}

// rows lists what a brief shows of the file, in order.
func (f *file) rows() []row {
	if f.current == nil {
		return f.deletedRows()
	}
	var rows []row
	edits := f.edits
	addRemoved := func(before int) {
		for ; len(edits) > 0 && edits[0].NewStart <= before; edits = edits[1:] {
			for offset := range edits[0].Removed {
				rows = append(rows, row{line: edits[0].OldStart + offset, removed: true, reviewed: true})
			}
		}
	}
	next := 1
	for _, shown := range f.widened() {
		for next = max(next, shown.first); next <= min(shown.last, f.current.LineCount()); next++ {
			addRemoved(next)
			added := f.adds(next)
			rows = append(rows, row{line: next, added: added, reviewed: added || f.selected.holds(next)})
		}
	}
	addRemoved(f.current.LineCount() + 1)
	return f.withoutOutputs(rows)
}

// withoutOutputs drops the rows of a notebook that nobody wrote, unless they are all that there is to show.
func (f *file) withoutOutputs(rows []row) []row {
	authored := map[*index.Source]string{}
	kept := slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
		side := f.sideOf(r)
		if authored[side] == "" {
			authored[side] = side.Lang().Authored(side.Text)
		}
		start, end := side.LineSpan(r.line)
		return strings.TrimSpace(authored[side][start:end]) == "" && strings.TrimSpace(side.Text[start:end]) != ""
	})
	if !slices.ContainsFunc(kept, func(r row) bool { return r.reviewed }) {
		return rows
	}
	return kept
}

// deletedRows is short, since what a deletion breaks lies in its callers.
func (f *file) deletedRows() []row {
	heads := map[int]bool{}
	for _, symbol := range f.old.Symbols {
		heads[f.old.Line(symbol.NameAt.Start)] = !symbol.Kind.Prose()
	}
	var rows []row
	for line := 1; line <= f.old.LineCount(); line++ {
		if line <= deletedLines || heads[line] {
			rows = append(rows, row{line: line, removed: true, reviewed: true})
		}
	}
	return rows
}

// widened returns the lines to show, sorted by their starts. They may overlap.
func (f *file) widened() []lines {
	var shown []lines
	if f.selected.first > 0 {
		shown = f.widen(f.selected)
	}
	for _, edit := range f.edits {
		if edit.Added > 0 {
			shown = append(shown, f.widen(lines{edit.NewStart, edit.NewStart + edit.Added - 1})...)
		} else if d, inside := definitionAt(f.current, edit.NewStart); inside && extentOf(d).holds(edit.NewStart-1) {
			shown = append(shown, f.widen(lines{edit.NewStart - 1, edit.NewStart})...)
		} else {
			shown = append(shown, lines{edit.NewStart - narrowMargin, edit.NewStart + narrowMargin - 1})
		}
	}
	slices.SortFunc(shown, func(a, b lines) int { return cmp.Compare(a.first, b.first) })
	return shown
}

// widen returns some lines, and the definitions that their two ends lie in.
func (f *file) widen(inner lines) []lines {
	shown := []lines{inner}
	for _, line := range []int{inner.first, inner.last} {
		d, inside := definitionAt(f.current, line)
		if !inside {
			shown = append(shown, lines{line - narrowMargin, line + narrowMargin})
			continue
		}
		whole, most, margin := extentOf(d), wholeOther, narrowMargin
		if d.Kind.Callable() && !d.IsTest() {
			most, margin = wholeFunction, wideMargin
		}
		if whole.last-whole.first < most {
			shown = append(shown, whole)
			continue
		}
		head := lines{f.current.Line(d.Signature.Start), f.current.Line(max(d.Signature.Start, d.Signature.End-1))}
		head.last = min(head.last, head.first+wideMargin)
		shown = append(shown, head, lines{max(whole.first, line-margin), min(whole.last, line+margin)})
	}
	return shown
}

// definitionAt returns the definition that a line belongs to. A function inside
// another counts as part of it.
func definitionAt(source *index.Source, line int) (index.Definition, bool) {
	if !source.Lang().IsCode() || source.AsText {
		return index.Definition{}, false
	}
	start, end := source.LineSpan(line)
	end = start + len(strings.TrimRight(source.Text[start:end], " \t;,"))
	// The line's last byte is inside a definition that starts on it after a keyword.
	d := source.Enclosing(syntax.Span{Start: max(start, end-1), End: end})
	for d.Parent >= 0 && source.Symbols[d.Parent].Kind.Callable() && !source.Symbols[d.Parent].Test {
		d = source.Definition(d.Parent)
	}
	return d, !d.Kind.Prose()
}

// extentOf returns a definition's lines with the comment above it.
func extentOf(d index.Definition) lines {
	first, last := d.Lines()
	if d.Doc.End > d.Doc.Start {
		first = min(first, d.Source.Line(d.Doc.Start))
	}
	return lines{first, last}
}
