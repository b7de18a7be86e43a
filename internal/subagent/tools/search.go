package tools

import (
	"context"
	"strings"

	"isolate-ls/internal/index/search"
)

const searchHits = 8

func (b *Box) search(ctx context.Context, args arguments, page *Page) error {
	scope, err := b.narrow(ctx, args["path"])
	if err != nil {
		return err
	}
	ranking, err := search.Rank(ctx, b.View, search.Query{Text: args["query"], Scope: scope, Limit: searchHits})
	if err != nil {
		return err
	}
	budget := 0
	if b.ShowsBodies {
		budget = page.limit / 2
	}
	page.Ranking(ranking, budget, b.Briefed)
	return nil
}

// Ranking adds the hits that fit. The best come with their code, in about
// bodyBytes together, except for those whose code is on the earlier page.
func (p *Page) Ranking(ranking *search.Ranking, bodyBytes int, earlier *Page) {
	if len(ranking.Hits) == 0 {
		p.Note("Nothing matches. Try other words, or grep.")
	}
	bodies := bodiesOf(ranking.Hits, bodyBytes, earlier)
	for at, hit := range ranking.Hits {
		switch {
		case p.Full():
			p.Note("[cut: %d weaker matches left out]", len(ranking.Hits)-at)
			return
		case bodies[at] != nil:
			p.body(bodies[at])
		default:
			p.Hit("", hit)
		}
	}
}

// Hit adds a ranked definition: its heading, how its comment begins, and the
// line that matched.
func (p *Page) Hit(lead string, hit search.Hit) {
	p.Heading(lead, hit.Definition)
	source := hit.Source
	evidence := source.Line(hit.Evidence.Start)
	for line := source.Line(hit.Doc.Start); hit.Doc.End > hit.Doc.Start && line <= source.Line(hit.Doc.End-1); line++ {
		span := source.TrimmedLine(line)
		if strings.Trim(source.Text[span.Start:span.End], `/*#"'-=! `) == "" {
			continue
		}
		if line != evidence {
			p.Match(source, span.Start)
		}
		break
	}
	if hit.Evidence.End <= hit.Signature.Start || hit.Evidence.Start >= hit.Signature.End {
		p.Match(source, hit.Evidence.Start)
	}
}
