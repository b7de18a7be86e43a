package search

import (
	"context"
	"slices"
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref"
)

// creditNamed treats as an exact name the other ways in which a whole query
// names one thing: by its place, by a name that is no identifier, or by the
// name that a re-export gives it. Where such text also stands, it is only a use.
func (v searcher) creditNamed(ctx context.Context, q *question, query Query, candidates []*candidate) []*candidate {
	text := strings.Trim(query.Text, "` \t\n")
	isPlace := slices.ContainsFunc(q.places, func(p place) bool { return p.isWhole })
	// Such as Get-Item, wrap-session, POST /loans or the key jobs.test.
	isOdd := !wholeName.MatchString(text) || strings.Contains(text, ".")
	isNamed := func(c *candidate) bool {
		switch {
		case isPlace && c.pointedLine > 0:
			return c.signals[signalPointedLine] == 1
		case !isOdd || c.Test || c.Kind == syntax.Section:
			return false
		case c.Kind == syntax.Key:
			return c.Qualified == text && c.Parent >= 0 || c.Source.Language == "make" && text == "make "+c.Name
		}
		return c.Name == text
	}
	named := slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return !isNamed(c) })
	if len(named) == 0 && q.shape == shapeName {
		named = componentsNamed(text, candidates)
	}
	if len(named) == 0 && q.shape == shapeName && isOnlyAnAlias(text, candidates) {
		// A failure here can only be ctx's, which the search goes on to report.
		targets, _, _ := xref.New(v.View).Lookup(ctx, text, query.Scope)
		for _, target := range targets {
			if !query.Scope.Contains(target.Source.Path) || query.Excluded != nil && query.Excluded(target) {
				continue
			}
			at := slices.IndexFunc(candidates, func(c *candidate) bool { return c.Symbol == target.Symbol })
			if at < 0 {
				at, candidates = len(candidates), append(candidates, &candidate{Definition: target})
			}
			candidates[at].signals[signalMention], named = 1, append(named, candidates[at])
		}
	}
	for _, c := range named {
		c.signals[signalExactName], q.literals = 1, nil
	}
	return candidates
}

// isOnlyAnAlias reports whether nothing is defined by a name, and something is imported or exported as it.
func isOnlyAnAlias(name string, candidates []*candidate) bool {
	return !slices.ContainsFunc(candidates, func(c *candidate) bool { return c.Name == name && !c.Kind.Prose() }) &&
		slices.ContainsFunc(candidates, func(c *candidate) bool {
			return strings.Contains(c.Source.Text[c.Range.Start:c.Range.End], " as "+name)
		})
}

// componentsNamed returns the start of each component that has no name but its file's, unless the name is a definition's.
func componentsNamed(name string, candidates []*candidate) (starts []*candidate) {
	for _, c := range candidates {
		l := c.Source.Lang()
		if c.Name == name && !c.Kind.Prose() {
			return nil
		}
		if l.Embeds != nil && l.Family == "javascript" && l.Name != "html" && c.Kind == syntax.Window && c.Range.Start == 0 &&
			words.Fold(moduleName(c.Source.Path)) == words.Fold(name) {
			starts = append(starts, c)
		}
	}
	return starts
}
