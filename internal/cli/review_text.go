package cli

import (
	"fmt"
	"strings"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/review"
	"isolate-ls/internal/review/change"
)

// How much of a long list the text shows. JSON has it all.
const (
	listedFiles       = 12
	listedDefinitions = 40
	listedDependants  = 4
)

var severityStyles = map[finding.Level]style{finding.High: red, finding.Medium: yellow, finding.Low: dim}

func (t Terminal) renderReviewText(result *engine.Result, root string) string {
	s, coverage := t.newSheet(root), result.Review
	for _, brief := range coverage.Briefs {
		s.line(s.paint(bold, fmt.Sprintf("━━ Part %d, %s", brief.Part, brief.Perspective)))
		s.block("", brief.Text)
		s.line()
	}
	s.line(s.paint(bold, plain(result.Answer)), "\n")
	for _, f := range result.Findings {
		s.fault(f)
	}
	listOn(s, "What the index knows", coverage.Definitions, listedDefinitions, s.touched)
	listOn(s, "Syntax errors, or syntax that the parser lacks", coverage.SyntaxErrors, listedFiles, func(place finding.Place) {
		s.line(indent, s.place(place))
	})
	listOn(s, "Not reviewed in full", coverage.Shortfalls(), listedFiles, func(part *review.PartCoverage) {
		s.line(indent, shorten(plain(strings.Join(part.Files, ", ")), maxCodeWidth), s.paint(dim, "  "+plain(part.Shortfall)))
	})
	listOn(s, "Left out", coverage.LeftOut, listedFiles, func(omission change.Omission) {
		s.line(indent, s.clickable(root, omission.Path), s.paint(dim, "  "+strings.ReplaceAll(omission.Reason, "_", " ")))
	})
	s.line(s.paint(dim, plain(result.Receipt.String())))
	return s.out.String()
}

// listOn writes a titled list, if it has items.
func listOn[T any](s *sheet, title string, items []T, most int, write func(T)) {
	if len(items) == 0 {
		return
	}
	s.line(title, ":")
	for _, item := range items[:min(len(items), most)] {
		write(item)
	}
	if len(items) > most {
		s.line(indent, s.paint(dim, fmt.Sprintf("and %d more (see --format json)", len(items)-most)))
	}
	s.line()
}

// block writes text of several lines, each after lead.
func (s *sheet) block(lead, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		s.line(lead, plain(strings.ReplaceAll(line, "\t", "    ")))
	}
}

func (s *sheet) fault(f finding.Finding) {
	status := fmt.Sprintf(" · %s · %s", f.State, f.ID)
	if f.Challenge == finding.Untested {
		status += " · untested"
	}
	s.line(strings.TrimRight(s.place(f.Place), " "), "  ", s.paint(severityStyles[f.Severity], string(f.Severity)+" severity"), s.paint(dim, status))
	digits := len(fmt.Sprint(f.EndLine))
	for number := f.StartLine; number <= f.EndLine; number++ {
		start, end := f.Document.LineSpan(number)
		code := strings.ReplaceAll(f.Document.Redacted()[start:min(end, start+8*maxCodeWidth)], "\t", "    ")
		s.line(indent, s.paint(dim, fmt.Sprintf("%*d", digits, number)), s.paint(yellow, " > "), shorten(plain(code), maxCodeWidth))
	}
	s.labelled("Why", plain(f.Why))
	s.labelled("Check", plain(f.Check))
	if f.Replacement != nil {
		s.labelled("Fix", "in place of "+shorten(plain(f.Quote), maxCodeWidth/2))
		s.block(indent+indent+s.paint(green, "+ "), *f.Replacement)
	}
	s.line()
}

func (s *sheet) touched(d review.Definition) {
	s.line(indent, s.place(d.Place), s.paint(dim, "  "+d.Change))
	for _, kind := range []struct {
		label  string
		places []finding.Place
	}{{"caller", d.Callers}, {"test", d.Tests}, {"override", d.Overrides}} {
		for _, place := range kind.places[:min(len(kind.places), listedDependants)] {
			s.line(indent, indent, s.paint(dim, fmt.Sprintf("%-9s", kind.label)), s.place(place))
		}
		if more := len(kind.places) - listedDependants; more > 0 {
			s.line(indent, indent, s.paint(dim, "and "+review.Count(more, "more "+kind.label)))
		}
	}
}

// renderFaultLines writes the findings for an editor's quickfix list.
func (t Terminal) renderFaultLines(result *engine.Result, root string) string {
	var out strings.Builder
	for _, f := range result.Findings {
		lineStart, _ := f.Document.LineSpan(f.StartLine)
		fmt.Fprintf(&out, "%s:%d:%d:%s: %s [%s %s]\n",
			t.clickable(root, f.Path), f.StartLine, f.QuoteAt.Start-lineStart+1, f.Severity, plain(f.Why), f.State, f.ID)
	}
	return out.String()
}
