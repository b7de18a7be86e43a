package render

import (
	"fmt"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/workspace"
)

// The bounds of the code that a spot-check shows.
const (
	contextLines     = 2
	excerptLines     = 12
	excerptLineWidth = 160
)

// StateLabel is a state at the start of a line.
func StateLabel(state finding.State) string {
	return strings.ToUpper(string(state[:1])) + string(state[1:])
}

var secondRuns = map[finding.Challenge]string{
	finding.Held: "could not disprove it", finding.Refuted: "disproved it", finding.Untested: "gave no verdict",
}

// Claim says what a finding asserts, what has become of it, and what to verify.
func Claim(f finding.Finding) []string {
	headline := fmt.Sprintf("%s answers %s (%s confidence). %s", Name(f.Place), Quoted(f.Question), f.Confidence, f.Why)
	switch f.Job {
	case store.ReviewJob:
		headline = fmt.Sprintf("%s (%s severity)", f.Why, f.Severity)
	case store.RunJob:
		headline = fmt.Sprintf("%s (from %s)", f.Why, Quoted(f.Question))
	}
	lines := []string{OneLine(StateLabel(f.State) + ": " + headline)}
	for _, detail := range [][2]string{{"Trace", StepLabel(f)}, {"Note", f.Note}, {"Second run", secondRuns[f.Challenge]}, {"Check", f.Check}} {
		if detail[1] != "" {
			lines = append(lines, detail[0]+": "+OneLine(detail[1]))
		}
	}
	return lines
}

// Relative labels a rival of a finding, or a caller if there is no relation.
func Relative(place finding.Place, relation string) string {
	if relation == "" {
		return OneLine("Caller: " + Name(place))
	}
	return OneLine(fmt.Sprintf("Alternative (%s): %s", strings.ReplaceAll(relation, "_", " "), Name(place)))
}

// Relatives has a line for each related place, rival and caller, with its place.
func Relatives(f finding.Finding) (lines []string) {
	add := func(place finding.Place, relation string) {
		lines = append(lines, OneLine(fmt.Sprintf("%s, %s:%d", Relative(place, relation), place.Path, place.StartLine)))
	}
	for _, other := range f.Related {
		lines = append(lines, OneLine(fmt.Sprintf("%s, %s:%d", RelatedNote(other), other.Path, other.StartLine)))
	}
	for _, rival := range f.Rivals {
		add(rival.Place, rival.Relation)
	}
	for _, caller := range f.Callers {
		add(caller.Place, "")
		lines[len(lines)-1] += inBrackets(caller.Remark())
	}
	if more := moreCallers(f); more != "" {
		lines = append(lines, "Callers: "+more)
	}
	return lines
}

// Explain is a finding in full, as plain text for a hover or a spot-check.
func Explain(f finding.Finding, withCode bool) string {
	paragraphs := [][]string{Claim(f)}
	lines := fmt.Sprint(f.StartLine)
	if f.EndLine != f.StartLine {
		lines += fmt.Sprint("-", f.EndLine)
	}
	place := []string{OneLine(fmt.Sprintf("%s:%s  (finding %s)", f.Path, lines, f.ID))}
	if f.Signature != "" {
		place = append(place, OneLine(f.Signature))
	}
	paragraphs = append(paragraphs, place)
	if withCode {
		paragraphs = append(paragraphs, excerpt(f))
	}
	if f.Replacement != nil && f.State != finding.Stale {
		fix := []string{"Suggested in its place:"}
		for line := range strings.Lines(*f.Replacement) {
			fix = append(fix, "  "+codeLine(line))
		}
		paragraphs = append(paragraphs, fix)
	}
	var text []string
	for _, paragraph := range append(paragraphs, Relatives(f)) {
		if len(paragraph) > 0 {
			text = append(text, strings.Join(paragraph, "\n"))
		}
	}
	return strings.Join(text, "\n\n")
}

// excerpt shows the quote in its place. For a stale finding it shows the code as
// it is now, and the quote if that has gone.
func excerpt(f finding.Finding) (lines []string) {
	doc := f.Document
	if f.State != finding.Stale && doc != nil {
		first, last := doc.Line(f.QuoteAt.Start), doc.Line(max(f.QuoteAt.Start, f.QuoteAt.End-1))
		return numbered(doc, first-contextLines, last+contextLines, func(line int) bool { return first <= line && line <= last })
	}
	if doc != nil {
		lines = numbered(doc, f.StartLine, f.EndLine, func(int) bool { return false })
		if strings.Contains(doc.Redacted()[f.Range.Start:f.Range.End], f.Quote) {
			return lines
		}
	}
	quote := strings.Split(f.Quote, "\n")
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

// codeLine is Clip for code, whose indentation matters.
func codeLine(line string) string {
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return strings.ReplaceAll(indent, "\t", "    ") + Clip(line, excerptLineWidth)
}
