package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/result"
)

const (
	// detailedFindings is how many findings are shown with their code.
	detailedFindings = 3
	excerptMargin    = 1
	spotCheckMargin  = 4
	maxCodeWidth     = 160
	indent           = "  "
)

var stateStyles = map[finding.State]Style{
	finding.Hypothesis: Yellow, finding.Confirmed: Green, finding.Rejected: Red, finding.Stale: Red,
}

var challenges = map[finding.Challenge]struct {
	style Style
	text  string
}{
	finding.Held:     {Green, "held under challenge"},
	finding.Refuted:  {Red, "refuted by a second subagent"},
	finding.Untested: {Yellow, "challenge untested"},
}

// findings writes all that follows a result's answer.
func (s *sheet) findings(res *result.Result) {
	if len(res.Findings) > 0 && res.Findings[0].Step > 0 {
		s.trace(res)
		return
	}
	endsInBlank := false
	for at, f := range res.Findings {
		fromIndex := res.Receipt.Depth == result.DepthIndex || res.Status == result.Partial
		minor := fromIndex && f.Explanation == nil && at > 0 && (at >= detailedFindings || f.Confidence == finding.Low)
		s.heading(f)
		if endsInBlank = !minor && res.Status != result.NotFound; endsInBlank {
			s.details(f)
			s.line()
		}
	}
	if !endsInBlank {
		s.line()
	}
	s.footnotes(res)
	if len(res.PassedOver) > 0 {
		s.line(s.Paint(Dim, "The model passed over the index's:"))
		for _, place := range res.PassedOver {
			s.line(indent, s.place(place))
		}
		s.line()
	}
	s.receipt(res)
}

func (s *sheet) place(place finding.Place) string {
	return s.Paint(Magenta, fmt.Sprintf("%s:%d", s.Path(s.Root, place.Path), place.StartLine)) + "  " + s.Paint(Bold, Inert(place.Symbol))
}

func (s *sheet) heading(f finding.Finding) {
	state := s.Paint(stateStyles[f.State], string(f.State))
	if f.Severity != "" {
		state += s.Paint(Dim, " · ") + s.Paint(Bold, string(f.Severity)+" severity")
	}
	if f.Basis == xref.ByName {
		state += s.Paint(Dim, " · ") + s.Paint(Yellow, "a guess by name")
	}
	if challenge, made := challenges[f.Challenge]; made {
		state += s.Paint(Dim, " · ") + s.Paint(challenge.style, challenge.text)
	}
	s.line(strings.TrimRight(s.place(f.Place), " "), "  ", state,
		s.Paint(Dim, fmt.Sprintf(" · %s confidence · %s", f.Confidence, f.ID)))
}

func (s *sheet) details(f finding.Finding) {
	if f.Document == nil || f.State == finding.Stale && f.Definition.Kind == syntax.Window {
		s.labelled("Was", Shorten(Inert(f.Quote), maxCodeWidth))
	} else {
		if f.Signature != "" && !f.Definition.Kind.Prose() {
			s.line(indent, Inert(f.Signature))
		}
		s.excerpt(f)
	}
	s.labelled("Note", Inert(f.Note))
	s.labelled("Asked", Inert(f.Question))
	s.labelled("Why", Inert(f.Why))
	s.labelled("Check", Inert(f.Check))
	s.related(f)
	for _, rival := range f.Rivals {
		s.labelled("Rival", s.place(rival.Place)+s.Paint(Dim, "  "+strings.ReplaceAll(rival.Relation, "_", " ")))
	}
	for _, caller := range f.Callers {
		code := caller.Document.Redacted()[caller.Range.Start:caller.Range.End]
		s.labelled("Caller", strings.TrimRight(s.place(caller.Place), " ")+inBrackets(caller.Remark())+s.Paint(Dim, "  "+Shorten(Inert(code), maxCodeWidth/2)))
	}
	s.labelled("Caller", moreCallers(f))
	s.labelled("Score", explain(f.Explanation))
}

func inBrackets(remark string) string {
	if remark == "" {
		return ""
	}
	return " (" + remark + ")"
}

// moreCallers says what a spot-check leaves out, if anything.
func moreCallers(f finding.Finding) string {
	switch {
	case f.MoreCallers > 0 && f.CallersCut:
		return fmt.Sprintf("at least %d more; refs lists them all", f.MoreCallers)
	case f.MoreCallers > 0:
		return fmt.Sprintf("%d more; refs lists them all", f.MoreCallers)
	case f.CallersCut:
		return "not every file was searched; refs searches them all"
	}
	return ""
}

func (s *sheet) labelled(label, text string) {
	if text != "" {
		s.line(indent, s.Paint(Dim, fmt.Sprintf("%-8s", label+":")), text)
	}
}

// excerpt shows the quote among its neighbours. If the quote is the signature,
// which is printed already, it shows how the body begins.
func (s *sheet) excerpt(f finding.Finding) {
	document, signature := f.Document, f.Definition.Signature
	quoteStart, quoteEnd := document.Line(f.QuoteAt.Start), document.Line(max(f.QuoteAt.Start, f.QuoteAt.End-1))
	start, end := f.Definition.Lines()
	first, last := max(quoteStart-s.margin, min(quoteStart, start)), quoteEnd+s.margin
	if signature.End > signature.Start && !f.Definition.Kind.Prose() {
		if body := document.Line(signature.End-1) + 1; first < body && quoteEnd >= start && f.Severity == "" {
			first, last = body, max(last, body+2*s.margin)
		}
	}
	last = min(last, max(end, quoteEnd))

	var lines []string
	margin := maxCodeWidth
	for number := first; number <= last; number++ {
		start, end := document.LineSpan(number)
		text := strings.ReplaceAll(document.Redacted()[start:min(end, start+8*maxCodeWidth)], "\t", "    ")
		if code := strings.TrimLeft(text, " "); code != "" {
			margin = min(margin, len(text)-len(code))
		}
		lines = append(lines, text)
	}
	digits := len(fmt.Sprint(last))
	width := cmp.Or(s.Width, maxCodeWidth) - len(indent) - digits - len(" | ")
	for at, text := range lines {
		number, gutter := first+at, s.Paint(Dim, " │ ")
		if quoteStart <= number && number <= quoteEnd {
			gutter = s.Paint(Yellow, " > ")
		}
		s.line(indent, s.Paint(Dim, fmt.Sprintf("%*d", digits, number)), gutter, Shorten(Inert(text[min(margin, len(text)):]), width))
	}
}

func explain(shares []search.Share) string {
	shares = slices.SortedStableFunc(slices.Values(shares), func(a, b search.Share) int { return cmp.Compare(b.Points, a.Points) })
	var total float64
	var parts []string
	for _, share := range shares {
		total += share.Points
		if share.Points >= 0.005 || share.Points <= -0.005 {
			parts = append(parts, fmt.Sprintf("%s %+.2f", share.Signal, share.Points))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f = %s", total, strings.Join(parts, ", "))
}
