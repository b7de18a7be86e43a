package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/result"
)

// StatusLabel leads an answer that is not a plain one.
func StatusLabel(status result.Status) string {
	return map[result.Status]string{result.NotFound: "Not found. ", result.Partial: "Cut short. "}[status]
}

func (s *sheet) text(res *result.Result) {
	switch res.Kind {
	case result.Places:
		s.places(res)
	case result.Answer:
		s.answer(res)
	case result.Fleet:
		s.fleet(res)
	case result.Outline:
		s.outline(res)
	case result.Review:
		s.review(res)
	case result.Run:
		s.run(res)
	case result.Check, result.CheckAll:
		s.check(res)
	case result.History:
		s.history(res)
	case result.References:
		s.references(res)
	case result.Verdict:
		s.heading(res.Findings[0])
		s.line(indent, Inert(res.Answer))
	}
}

func (s *sheet) places(res *result.Result) {
	switch res.Status {
	case result.NotFound:
		s.line(s.Paint(Bold, "Not found. "), Inert(res.Answer))
		if len(res.Findings) > 0 {
			s.line("\nWeak guesses:")
		}
	case result.Partial:
		s.line(s.Paint(Bold, "Cut short. "), Inert(res.Answer), "\n")
	default:
		if res.Answer != "" && (res.Receipt.Depth != result.DepthIndex || res.Question != "") {
			s.line(Inert(res.Answer), "\n")
		}
	}
	s.findings(res)
}

func (s *sheet) answer(res *result.Result) {
	if label := StatusLabel(res.Status); label+res.Answer != "" {
		s.line(s.Paint(Bold, label), Inert(res.Answer))
	}
	for _, name := range slices.Sorted(maps.Keys(res.Fields)) {
		s.line(indent, s.Paint(Bold, Inert(name)+": "), Inert(res.Fields[name]))
	}
	if len(res.Findings) > 0 {
		s.line()
	}
	if res.Text == "" {
		s.findings(res)
		return
	}
	for line := range strings.Lines(res.Text) {
		s.line(indent, Inert(strings.ReplaceAll(line, "\t", "    ")))
	}
	s.line()
	s.receipt(res)
}

func (s *sheet) fleet(res *result.Result) {
	for _, each := range res.Results {
		s.line(s.Paint(Bold, fmt.Sprintf("[%d] %s", each.Line, Inert(each.Question))))
		if each.Error != "" {
			s.line(s.Paint(Red, "Failed. "), Inert(each.Error))
		} else {
			s.answer(each)
		}
		s.line()
	}
	s.line(s.Paint(Bold, res.Answer))
	s.receipt(res)
}

// outline leaves paths relative to the root, as the budget was counted.
func (s *sheet) outline(res *result.Result) {
	if res.Status == result.NotFound {
		s.line(s.Paint(Bold, "Not found. "), Inert(res.Answer))
	}
	for line := range strings.Lines(res.Text) {
		line = strings.TrimSuffix(line, "\n")
		if name, rest, isPart := strings.Cut(line, indent); isPart && name != "" {
			s.line(s.Paint(Magenta, Inert(name)), indent, Inert(rest))
		} else {
			s.line(Inert(line))
		}
	}
	s.line()
	s.receipt(res)
}

func (s *sheet) run(res *result.Result) {
	if res.Run.ExitCode == 0 {
		s.line(s.Paint(Green, Inert(res.Answer)), s.Paint(Dim, " · log: "+Inert(res.Run.Log)))
		if res.Text != "" {
			s.line(Shorten(Inert(res.Text), maxCodeWidth))
		}
		return
	}
	if res.Text != "" { // the job has made it plain
		s.out.WriteString(strings.TrimRight(res.Text, "\n") + "\n\n")
	}
	s.line(s.Paint(Red, Inert(res.Answer)))
	for _, f := range res.Findings {
		s.line(indent, strings.TrimRight(s.place(f.Place), " "), "  ", Shorten(Inert(f.Why), maxCodeWidth), s.Paint(Dim, " · "+f.ID))
	}
	s.line("Log: ", Inert(res.Run.Log))
	s.receipt(res)
}

func (s *sheet) check(res *result.Result) {
	s.margin = spotCheckMargin
	for _, f := range res.Findings {
		s.heading(f)
		// A script that checks everything wants to read only about what broke.
		if res.Kind == result.Check || f.State == finding.Stale {
			s.details(f)
			s.line()
		} else if f.State == finding.Rejected {
			s.labelled("Asked", Inert(f.Question))
			s.labelled("Why", Inert(f.Why))
		}
	}
	s.line(s.Paint(Dim, res.Answer))
}

// footnotes say what a result leaves out, and what an absence rests on.
func footnotes(res *result.Result) (lines []string) {
	if res.Omitted > 0 {
		lines = append(lines, fmt.Sprintf("The list was cut: the model reported %d more than top allows.", res.Omitted))
	}
	if len(res.Searched) > 0 {
		lines = append(lines, OneLine("Searched: "+strings.Join(res.Searched, "; ")))
	}
	return lines
}

func (s *sheet) footnotes(res *result.Result) {
	for _, footnote := range footnotes(res) {
		s.line(s.Paint(Dim, Inert(footnote)), "\n")
	}
}
