package render

import (
	"fmt"
	"strings"

	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/result"
)

// ReferenceLabel says what a reference is to its definition, and marks a guess.
func ReferenceLabel(r result.Reference) string {
	parts := []string{string(r.Relation)}
	if r.Test {
		parts = append(parts, "test")
	}
	if r.Basis == xref.ByName {
		parts = append(parts, "a guess by name")
	}
	return strings.Join(parts, ", ")
}

// referenceLines has a line for each reference, for a page, a note or a model.
func referenceLines(res *result.Result) (lines []string) {
	for _, r := range res.References {
		lines = append(lines, OneLine(fmt.Sprintf("%s:%d %s (%s): %s", r.Path, r.Line, r.In, ReferenceLabel(r), r.Text)))
	}
	return lines
}

// labelOf leads an answer. A name that fits several definitions is no fault.
func labelOf(res *result.Result) string {
	if res.Receipt.Cause == result.Ambiguous {
		return ""
	}
	return StatusLabel(res.Status)
}

func (s *sheet) references(res *result.Result) {
	s.line(s.Paint(Bold, labelOf(res)), Inert(res.Answer), "\n")
	for _, f := range res.Findings {
		if res.Receipt.Cause == result.Ambiguous {
			place := fmt.Sprintf("%s:%d:%d", s.Path(s.Root, f.Path), f.Document.Line(f.Focus.Start), f.Document.Column(f.Focus.Start))
			s.line(s.Paint(Magenta, place), "  ", s.Paint(Bold, Inert(f.Symbol)), s.Paint(Dim, " · "+f.ID))
		} else {
			s.heading(f)
		}
	}
	for _, r := range res.References {
		label := s.Paint(Dim, ReferenceLabel(r))
		if r.Basis == xref.ByName {
			label = s.Paint(Yellow, ReferenceLabel(r))
		}
		s.line(indent, strings.TrimRight(s.place(r.Place), " "), "  ", label, "  ", Shorten(Inert(r.Text), maxCodeWidth/2))
	}
	if len(res.Findings) > 0 {
		s.line()
	}
	s.receipt(res)
}
