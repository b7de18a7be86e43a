package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/index/syntax"
)

const (
	// detailedFindings is how many findings are shown with their code.
	detailedFindings = 3
	excerptMargin    = 1
	spotCheckMargin  = 4
	maxCodeWidth     = 160
	indent           = "  "
)

var stateStyles = map[finding.State]style{
	finding.Hypothesis: yellow, finding.Confirmed: green, finding.Rejected: red, finding.Stale: red,
}

var challenges = map[finding.Challenge]struct {
	style style
	text  string
}{
	finding.Held:     {green, "held under challenge"},
	finding.Refuted:  {red, "refuted by a second subagent"},
	finding.Untested: {yellow, "challenge untested"},
}

// A sheet is text output in the making.
type sheet struct {
	Terminal
	painter
	root string
	// margin is how many lines are shown on either side of a quote.
	margin int
	out    strings.Builder
}

func (t Terminal) newSheet(root string) *sheet {
	return &sheet{Terminal: t, painter: t.painter(), root: root, margin: excerptMargin}
}

func (s *sheet) line(parts ...string) {
	s.out.WriteString(strings.TrimRight(strings.Join(parts, ""), " ") + "\n")
}

func (t Terminal) renderText(result *engine.Result, root string) string {
	s := t.newSheet(root)
	switch result.Status {
	case engine.NotFound:
		s.line(s.paint(bold, "Not found. "), plain(result.Answer))
		if len(result.Findings) > 0 {
			s.line("\nWeak guesses:")
		}
	case engine.Partial:
		s.line(s.paint(bold, "Cut short. "), plain(result.Answer), "\n")
	default:
		if result.Answer != "" && result.Receipt.Depth != engine.DepthIndex {
			s.line(plain(result.Answer), "\n")
		}
	}
	s.findings(result)
	return s.out.String()
}

// findings writes all that follows a result's answer.
func (s *sheet) findings(result *engine.Result) {
	endsInBlank := false
	for at, f := range result.Findings {
		fromIndex := result.Receipt.Depth == engine.DepthIndex || result.Status == engine.Partial
		minor := fromIndex && f.Explanation == nil && at > 0 && (at >= detailedFindings || f.Confidence == finding.Low)
		s.heading(f)
		if endsInBlank = !minor && result.Status != engine.NotFound; endsInBlank {
			s.details(f)
			s.line()
		}
	}
	if !endsInBlank {
		s.line()
	}
	if len(result.PassedOver) > 0 {
		s.line(s.paint(dim, "The model passed over the index's:"))
		for _, place := range result.PassedOver {
			s.line(indent, s.place(place))
		}
		s.line()
	}
	s.line(s.paint(dim, plain(result.Receipt.String())))
}

func (s *sheet) place(place finding.Place) string {
	return s.paint(magenta, fmt.Sprintf("%s:%d", s.clickable(s.root, place.Path), place.StartLine)) + "  " + s.paint(bold, plain(place.Symbol))
}

func (s *sheet) heading(f finding.Finding) {
	state := s.paint(stateStyles[f.State], string(f.State))
	if f.Severity != "" {
		state += s.paint(dim, " · ") + s.paint(bold, string(f.Severity)+" severity")
	}
	if challenge, made := challenges[f.Challenge]; made {
		state += s.paint(dim, " · ") + s.paint(challenge.style, challenge.text)
	}
	s.line(strings.TrimRight(s.place(f.Place), " "), "  ", state,
		s.paint(dim, fmt.Sprintf(" · %s confidence · %s", f.Confidence, f.ID)))
}

func (s *sheet) details(f finding.Finding) {
	if f.Document == nil || f.State == finding.Stale && f.Definition.Kind == syntax.Window {
		s.labelled("Was", shorten(plain(f.Quote), maxCodeWidth))
	} else {
		if f.Signature != "" && !f.Definition.Kind.Prose() {
			s.line(indent, plain(f.Signature))
		}
		s.excerpt(f)
	}
	s.labelled("Note", plain(f.Note))
	s.labelled("Asked", plain(f.Question))
	s.labelled("Why", plain(f.Why))
	s.labelled("Check", plain(f.Check))
	for _, rival := range f.Rivals {
		s.labelled("Rival", s.place(rival.Place)+s.paint(dim, "  "+strings.ReplaceAll(rival.Relation, "_", " ")))
	}
	for _, caller := range f.Callers {
		code := caller.Document.Redacted()[caller.Range.Start:caller.Range.End]
		s.labelled("Caller", strings.TrimRight(s.place(caller), " ")+s.paint(dim, "  "+shorten(plain(code), maxCodeWidth/2)))
	}
	s.labelled("Score", explain(f.Explanation))
}

func (s *sheet) labelled(label, text string) {
	if text != "" {
		s.line(indent, s.paint(dim, fmt.Sprintf("%-8s", label+":")), text)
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
	width := cmp.Or(s.widthOf(s.Out), maxCodeWidth) - len(indent) - digits - len(" | ")
	for at, text := range lines {
		number, gutter := first+at, s.paint(dim, " │ ")
		if quoteStart <= number && number <= quoteEnd {
			gutter = s.paint(yellow, " > ")
		}
		s.line(indent, s.paint(dim, fmt.Sprintf("%*d", digits, number)), gutter, shorten(plain(text[min(margin, len(text)):]), width))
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
