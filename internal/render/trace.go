package render

import (
	"fmt"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/result"
)

var links = map[finding.Link]struct {
	style Style
	text  string
}{
	finding.ByCall:     {Green, "called by step %d"},
	finding.ByDispatch: {Green, "may be called by step %d, through an interface or base"},
	finding.Unverified: {Yellow, "unverified: no call from step %d was found"},
}

// StepLabel gives a step's number, and how it follows from the one before. It
// is empty for a finding that is no step of a trace.
func StepLabel(f finding.Finding) string {
	switch {
	case f.Step == 0:
		return ""
	case f.Link == "":
		return fmt.Sprint("step ", f.Step)
	}
	return fmt.Sprintf("step %d, %s", f.Step, linkText(f))
}

func linkText(f finding.Finding) string { return fmt.Sprintf(links[f.Link].text, f.Step-1) }

// trace shows each step by its one line, so that the flow can be read at once.
func (s *sheet) trace(res *result.Result) {
	const hang = "    "
	for _, f := range res.Findings {
		if f.Link != "" {
			s.line(hang, s.Paint(links[f.Link].style, "↓ "+linkText(f)))
		}
		fmt.Fprintf(&s.out, "%2d. ", f.Step)
		s.heading(f)
		s.line(hang, s.Paint(Yellow, "> "), Shorten(Inert(OneLine(f.Quote)), maxCodeWidth))
		if f.Why != "" {
			s.line(hang, Inert(f.Why))
		}
	}
	s.line()
	s.footnotes(res)
	s.receipt(res)
}
