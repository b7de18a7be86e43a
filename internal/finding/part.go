package finding

import (
	"slices"

	"isolate-ls/internal/finding/tokens"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

// Part is a run of a unit's tokens.
type Part struct {
	// Line is how far below the unit's first line it starts, and From at which token.
	Line   int    `json:"line"`
	From   int    `json:"from"`
	Tokens int    `json:"tokens"`
	Bytes  int    `json:"bytes"`
	Code   string `json:"code"`
	// Before and After count the bytes of its first and last token, such as a
	// long string, that lie outside the range.
	Before int `json:"before,omitempty"`
	After  int `json:"after,omitempty"`
	// Context is the digest of its surroundings, if the same run stood there twice.
	Context string `json:"context,omitempty"`
}

func partOf(unit index.Definition, all []tokens.Token, span syntax.Span) *Part {
	from := slices.IndexFunc(all, func(t tokens.Token) bool { return t.End > span.Start })
	if from < 0 || all[from].Start >= span.End {
		return nil
	}
	part := &Part{Line: unit.Source.Line(span.Start) - unit.Source.Line(unit.Range.Start), From: from}
	for _, t := range all[from:] {
		if t.Start >= span.End {
			break
		}
		part.Tokens++
		part.Bytes += len(t.Text)
	}
	run := all[from : from+part.Tokens]
	part.Code, part.Before, part.After = tokens.Digest(run), max(0, span.Start-run[0].Start), max(0, run[len(run)-1].End-span.End)
	own := part.spanOf(run)
	others := slices.DeleteFunc(part.runsIn(all), func(other syntax.Span) bool { return other == own })
	part.Context = tellApart(unit.Source.Text, own, others)
	return part
}

func (p *Part) spanOf(run []tokens.Token) syntax.Span {
	start, end := run[0].Start, run[len(run)-1].End
	start = min(start+p.Before, end)
	return syntax.Span{Start: start, End: max(start, end-p.After)}
}

// runsIn returns where the part's tokens stand among all.
func (p *Part) runsIn(all []tokens.Token) (spans []syntax.Span) {
	size := 0
	for last, t := range all {
		size += len(t.Text)
		if first := last + 1 - p.Tokens; first >= 0 && first <= last {
			if run := all[first : last+1]; size == p.Bytes && len(spans) < maxOccurrences && tokens.Digest(run) == p.Code {
				spans = append(spans, p.spanOf(run))
			}
			size -= len(all[first].Text)
		}
	}
	return spans
}
