package finding

import (
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/workspace"
)

func contains(outer, inner syntax.Span) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End
}

func trimmed(text string, span syntax.Span) syntax.Span {
	rest := strings.TrimLeft(text[span.Start:span.End], " \t\n")
	start := span.End - len(rest)
	return syntax.Span{Start: start, End: start + len(strings.TrimRight(rest, " \t\n"))}
}

// wholeLines widens span to the lines that it touches.
func wholeLines(document *workspace.Document, span syntax.Span) syntax.Span {
	start, _ := document.LineSpan(document.Line(span.Start))
	_, end := document.LineSpan(document.Line(max(span.Start, span.End-1)))
	return syntax.Span{Start: start, End: end}
}
