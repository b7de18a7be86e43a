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
	page.Ranking(ranking)
	return nil
}

// Ranking adds the hits that fit, and the words that occur nowhere.
func (p *Page) Ranking(ranking *search.Ranking) {
	const maxMissing = 8
	if missing := ranking.Missing; len(missing) > 0 && ranking.Shape != "report" {
		p.Note("No source file has the words: %s.", strings.Join(missing[:min(len(missing), maxMissing)], ", "))
	}
	if len(ranking.Hits) == 0 {
		p.Note("Nothing matches. Try other words, or grep.")
	}
	for at, hit := range ranking.Hits {
		if p.Full() {
			p.Note("[cut: %d weaker matches left out]", len(ranking.Hits)-at)
			return
		}
		p.Hit("", hit)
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
