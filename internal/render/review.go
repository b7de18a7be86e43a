package render

import (
	"cmp"
	"fmt"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/result"
	"isolate-ls/internal/review"
)

// How much of a long list the text shows. JSON has it all.
const (
	listedFiles       = 12
	listedDefinitions = 40
	listedDependants  = 4
)

var severityStyles = map[finding.Level]Style{finding.High: Red, finding.Medium: Yellow, finding.Low: Dim}

func (s *sheet) review(res *result.Result) {
	coverage := res.Review
	for _, brief := range coverage.Briefs {
		s.line(s.Paint(Bold, fmt.Sprintf("━━ Part %d, %s", brief.Part, brief.Perspective)))
		s.block("", brief.Text)
		s.line()
	}
	s.line(s.Paint(Bold, Inert(res.Answer)), "\n")
	for _, f := range res.Findings {
		s.fault(f)
	}
	listOn(s, "What the index knows", coverage.Definitions, listedDefinitions, s.touched)
	listOn(s, "Syntax errors, or syntax that the parser lacks", coverage.SyntaxErrors, listedFiles, func(place finding.Place) {
		s.line(indent, s.place(place))
	})
	s.gaps(coverage)
	s.receipt(res)
}

// gaps names every file of a change that was not read. A module may have thousands.
func (s *sheet) gaps(coverage *review.Coverage) {
	for _, blocks := range []bool{true, false} {
		var lines []string
		for _, gap := range coverage.Gaps() {
			for _, file := range gap.Files {
				if gap.Blocks == blocks {
					lines = append(lines, s.Path(s.Root, file)+s.Paint(Dim, "  "+Inert(gap.Reason)))
				}
			}
		}
		most := len(lines)
		if !coverage.OfChange {
			most = listedFiles
		}
		listOn(s, gapTitle(blocks), lines, most, func(line string) { s.line(indent, line) })
	}
}

func gapTitle(blocks bool) string {
	if blocks {
		return "Not reviewed in full"
	}
	return "Left out"
}

// gapLines has a sentence for each of a result's gaps, with paths after prefix.
// Each names at most so many files, or all if most is 0.
func gapLines(res *result.Result, prefix string, most int) (lines []string) {
	if res.Review == nil {
		return nil
	}
	for _, gap := range res.Review.Gaps() {
		lines = append(lines, gapLine(gap, prefix, most))
	}
	return lines
}

func gapLine(gap review.Gap, prefix string, most int) string {
	named := gap.Files[:min(len(gap.Files), cmp.Or(most, len(gap.Files)))]
	line := fmt.Sprintf("%s (%s): %s%s", gapTitle(gap.Blocks), gap.Reason, prefix, strings.Join(named, ", "+prefix))
	if more := len(gap.Files) - len(named); more > 0 {
		line += fmt.Sprintf(" and %d more", more)
	}
	return line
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
		s.line(indent, s.Paint(Dim, fmt.Sprintf("and %d more (see --format json)", len(items)-most)))
	}
	s.line()
}

// block writes text of several lines, each after lead.
func (s *sheet) block(lead, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		s.line(lead, Inert(strings.ReplaceAll(line, "\t", "    ")))
	}
}

func (s *sheet) fault(f finding.Finding) {
	status := fmt.Sprintf(" · %s · %s", f.State, f.ID)
	if f.Challenge == finding.Untested {
		status += " · untested"
	}
	s.line(strings.TrimRight(s.place(f.Place), " "), "  ", s.Paint(severityStyles[f.Severity], string(f.Severity)+" severity"), s.Paint(Dim, status))
	digits := len(fmt.Sprint(f.EndLine))
	for number := f.StartLine; number <= f.EndLine; number++ {
		start, end := f.Document.LineSpan(number)
		code := strings.ReplaceAll(f.Document.Redacted()[start:min(end, start+8*maxCodeWidth)], "\t", "    ")
		s.line(indent, s.Paint(Dim, fmt.Sprintf("%*d", digits, number)), s.Paint(Yellow, " > "), Shorten(Inert(code), maxCodeWidth))
	}
	s.labelled("Why", Inert(f.Why))
	s.labelled("Check", Inert(f.Check))
	s.related(f)
	if f.Replacement != nil {
		s.labelled("Fix", "in place of "+Shorten(Inert(f.Quote), maxCodeWidth/2))
		s.block(indent+indent+s.Paint(Green, "+ "), *f.Replacement)
	}
	s.line()
}

func (s *sheet) related(f finding.Finding) {
	for _, other := range f.Related {
		s.labelled("See", strings.TrimRight(s.place(other.Place), " ")+s.Paint(Dim, "  "+Clip(Inert(cmp.Or(other.Why, other.Quote)), maxCodeWidth)))
	}
}

// RelatedNote says what a finding's other place is.
func RelatedNote(other finding.Related) string {
	if other.Why != "" {
		return OneLine("A second subagent objects: " + other.Why)
	}
	return Clip("Related: "+other.Quote, maxCodeWidth)
}

func (s *sheet) touched(d review.Definition) {
	s.line(indent, s.place(d.Place), s.Paint(Dim, "  "+d.Change))
	overrides := make([]finding.Caller, len(d.Overrides))
	for at, place := range d.Overrides {
		overrides[at].Place = place
	}
	for _, kind := range []struct {
		label  string
		places []finding.Caller
	}{{"caller", d.Callers}, {"test", d.Tests}, {"override", overrides}} {
		for _, each := range kind.places[:min(len(kind.places), listedDependants)] {
			each.Test = false // the label says so
			s.line(indent, indent, s.Paint(Dim, fmt.Sprintf("%-9s", kind.label)), s.place(each.Place), inBrackets(each.Remark()))
		}
		if more := len(kind.places) - listedDependants; more > 0 {
			s.line(indent, indent, s.Paint(Dim, "and "+review.Count(more, "more "+kind.label)))
		}
	}
}
