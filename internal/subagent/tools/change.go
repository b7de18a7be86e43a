package tools

import (
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

// MaxReviewedLine is how many bytes of one line a review shows.
const MaxReviewedLine = 2000

// Reviewed adds a numbered line that is under review, marked if a change added it.
func (p *Page) Reviewed(source *index.Source, line int, added bool) {
	start, end := source.LineSpan(line)
	span, mark := syntax.Span{Start: start, End: end}, ""
	p.Shown[source.Path] = append(p.Shown[source.Path], span)
	if added {
		mark = "+"
	}
	p.Note("%s%d| %s", mark, line, reviewedText(source, span))
}

// Removed adds a line of a file as it was before a change. The file counts as
// sent, but no span of it does: today's text has other offsets.
func (p *Page) Removed(old *index.Source, line int) {
	start, end := old.LineSpan(line)
	if p.Shown[old.Path] == nil {
		p.Shown[old.Path] = []syntax.Span{{}}
	}
	p.Note("-| %s", reviewedText(old, syntax.Span{Start: start, End: end}))
}

func reviewedText(source *index.Source, span syntax.Span) string {
	text := source.Redacted()[span.Start:span.End]
	if len(text) > MaxReviewedLine {
		return strings.ToValidUTF8(text[:MaxReviewedLine], "") + "…"
	}
	return text
}

// Shows reports whether the page has the text at offset.
func (p *Page) Shows(source *index.Source, offset int) bool {
	return slices.ContainsFunc(p.Shown[source.Path], func(span syntax.Span) bool { return span.Start <= offset && offset < span.End })
}

// ShowsAdded reports whether a line of span is on the page, marked as added.
func (p *Page) ShowsAdded(source *index.Source, span syntax.Span) bool {
	for line := source.Line(span.Start); line <= source.Line(span.End-1); line++ {
		start, end := source.LineSpan(line)
		if strings.Contains(p.text.String(), fmt.Sprintf("\n+%d| %s\n", line, reviewedText(source, syntax.Span{Start: start, End: end}))) {
			return true
		}
	}
	return false
}

// Append adds another page whole.
func (p *Page) Append(other *Page) {
	p.text.WriteString(other.text.String())
	for path, spans := range other.Shown {
		p.Shown[path] = append(p.Shown[path], spans...)
	}
}
