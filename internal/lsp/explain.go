package lsp

import (
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/workspace"
)

// The bounds of the code that a spot-check shows.
const (
	contextLines     = 2
	excerptLines     = 12
	excerptLineWidth = 160
)

// hover explains the markers under the cursor from what the server already
// has, because an editor may hold back other servers' hovers until all answer.
func (s *server) hover(params *protocol.HoverParams) (any, error) {
	var explanations []string
	for _, m := range s.markers.in(params.TextDocument.URI) {
		if holds(m.underlined(), params.Position) {
			explanations = append(explanations, m.explain(false))
		}
	}
	if len(explanations) == 0 {
		return nil, nil
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.Join(explanations, "\n\n")}
	if s.client.markdownHoverOnly {
		content = &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: fenced(content.Value)}
	}
	return &protocol.Hover{Contents: content}, nil
}

// fenced keeps text from being read as Markdown.
func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + text + "\n" + fence
}

// explain is a marker in full, as plain text.
func (m marker) explain(withCode bool) string {
	paragraphs := [][]string{m.claim()}
	place := []string{oneLine(fmt.Sprintf("%s:%d-%d  (finding %s)", m.Path, m.StartLine, m.EndLine, m.ID))}
	if m.Signature != "" {
		place = append(place, oneLine(m.Signature))
	}
	paragraphs = append(paragraphs, place)
	if withCode {
		paragraphs = append(paragraphs, m.excerpt())
	}
	if m.Replacement != nil && m.State != finding.Stale {
		fix := []string{"Suggested in its place:"}
		for line := range strings.Lines(*m.Replacement) {
			fix = append(fix, "  "+codeLine(line))
		}
		paragraphs = append(paragraphs, fix)
	}
	var relatives []string
	for _, other := range m.relatives() {
		relatives = append(relatives, other.line())
	}
	var text []string
	for _, lines := range append(paragraphs, relatives) {
		if len(lines) > 0 {
			text = append(text, strings.Join(lines, "\n"))
		}
	}
	return strings.Join(text, "\n\n")
}

// excerpt shows the quote in its place. For a stale finding it shows the code as
// it is now, and the quote if that has gone.
func (m marker) excerpt() (lines []string) {
	doc := m.Document
	if m.State != finding.Stale && doc != nil {
		first, last := doc.Line(m.QuoteAt.Start), doc.Line(max(m.QuoteAt.Start, m.QuoteAt.End-1))
		return numbered(doc, first-contextLines, last+contextLines, func(line int) bool { return first <= line && line <= last })
	}
	if doc != nil {
		lines = numbered(doc, m.StartLine, m.EndLine, func(int) bool { return false })
		if strings.Contains(doc.Redacted()[m.Range.Start:m.Range.End], m.Quote) {
			return lines
		}
	}
	quote := strings.Split(m.Quote, "\n")
	for _, line := range quote[:min(len(quote), excerptLines)] {
		lines = append(lines, "was │ "+codeLine(line))
	}
	return lines
}

func numbered(doc *workspace.Document, from, to int, pointedAt func(line int) bool) (lines []string) {
	from = max(1, from)
	to = min(to, doc.LineCount(), from+excerptLines-1)
	for number := from; number <= to; number++ {
		pointer := " "
		if pointedAt(number) {
			pointer = ">"
		}
		start, end := doc.LineSpan(number)
		line := fmt.Sprintf("%s %*d │ %s", pointer, len(fmt.Sprint(to)), number, codeLine(doc.Redacted()[start:end]))
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}

// codeLine is clip for code, whose indentation matters.
func codeLine(line string) string {
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return strings.ReplaceAll(indent, "\t", "    ") + clip(line, excerptLineWidth)
}
