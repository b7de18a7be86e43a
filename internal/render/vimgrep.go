package render

import (
	"cmp"
	"fmt"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/result"
)

// vimgrep writes a line for each finding, for an editor's quickfix list. It
// leaves out the guesses of a result that found nothing, as grep would.
func (s *sheet) vimgrep(res *result.Result) {
	for _, each := range res.Results {
		s.vimgrep(each)
	}
	if res.Status == result.NotFound {
		return
	}
	for _, r := range res.References {
		s.quickfix(r.Place, r.Place.Focus.Start, Inert(r.Text+" ["+ReferenceLabel(r)+"]"))
	}
	if res.Total != nil {
		return // the list is of references, without their definition
	}
	for _, f := range res.Findings {
		switch {
		case res.Kind == result.Review:
			s.quickfix(f.Place, f.QuoteAt.Start, fmt.Sprintf("%s: %s [%s %s]", f.Severity, Inert(f.Why), f.State, f.ID))
		case f.Step > 0:
			s.quickfix(f.Place, f.QuoteAt.Start, fmt.Sprintf("%s (%s) [%s %s] %s", Inert(f.Symbol), StepLabel(f), f.State, f.ID, Inert(f.Why)))
		default:
			s.quickfix(f.Place, f.Focus.Start, fmt.Sprintf("%s [%s %s] %s", Inert(cmp.Or(f.Signature, f.Symbol, f.Quote)), f.State, f.ID, Inert(f.Why)))
		}
	}
}

// quickfix counts the column in bytes, as Vim does.
func (s *sheet) quickfix(place finding.Place, offset int, text string) {
	line, lineStart := place.StartLine, 0
	if place.Document != nil {
		line = place.Document.Line(offset)
		lineStart, _ = place.Document.LineSpan(line)
	}
	fmt.Fprintf(&s.out, "%s:%d:%d:%s\n", s.Path(s.Root, place.Path), line, offset-lineStart+1, text)
}
