package search

import (
	"cmp"
	"context"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

// minSurePhrase is how many words of a message must stand in one string.
const minSurePhrase = 5

// judgeExactness says what exact evidence makes the best of the sorted
// candidates the answer, or returns "".
func (v searcher) judgeExactness(ctx context.Context, q *question, scope index.Scope, candidates []*candidate) (string, error) {
	if len(candidates) == 0 {
		return "", nil
	}
	best := candidates[0]
	switch {
	case best.signals[signalPointedLine] == 1 && slices.ContainsFunc(q.places, func(p place) bool { return p.isWhole }):
		return "the query is a known place", nil
	case isOnlyLiteral(candidates):
		return "the text stands in one place, as it was written", nil
	case q.shape == shapeName:
		return v.judgeName(ctx, q.mentions, scope, best)
	case q.shape == shapeQuestion && isOnlyPhraseMatch(q, candidates):
		return "the message stands in one string", nil
	case implementsAsAsked(q, best):
		return "it extends or implements the type named", nil
	}
	return "", nil
}

func (v searcher) judgeName(ctx context.Context, mentions []mention, scope index.Scope, best *candidate) (string, error) {
	at := slices.IndexFunc(mentions, func(m mention) bool { return !m.qualifier })
	if at < 0 {
		return "", nil
	}
	m := &mentions[at]
	answers := func(d index.Definition) bool {
		return words.Fold(d.Name) == m.name && (m.owner == "" || m.ownedBy(d.Source.Path, d.Symbol))
	}
	if !answers(best.Definition) || best.Declaration || best.Kind.Prose() {
		return "", nil
	}
	found, err := v.DefinitionsFolded(ctx, m.name, scope)
	if err != nil || !found.Complete {
		return "", err
	}
	for _, other := range found.Definitions {
		spelledWorse := best.Name == m.written && other.Name != m.written
		if answers(other) && !spelledWorse && contests(other, best.Definition) {
			return "", nil
		}
	}
	if m.corrected {
		return "one definition has that name, but for a typo", nil
	}
	return "the name has one definition", nil
}

// contests reports whether d is a second definition beside best, rather than
// its prototype, a part of it, or a stand-in among the tests.
func contests(d, best index.Definition) bool {
	isPart := d.Kind == syntax.Impl || d.Owner == best.Name && d.Source == best.Source
	return d.Symbol != best.Symbol && !d.Declaration && !isPart && (!d.IsTest() || best.IsTest())
}

func isOnlyPhraseMatch(q *question, candidates []*candidate) bool {
	best := candidates[0]
	if !q.isMessageOf(best) {
		return false
	}
	return !slices.ContainsFunc(candidates[1:], func(other *candidate) bool {
		return other.phrase.words >= best.phrase.words && !other.IsTest() && !other.repeats(best)
	})
}

// implementsAsAsked reports whether a candidate is an implementer, and has the
// rarest word by which the question narrows them, as in "for TLS".
func implementsAsAsked(q *question, best *candidate) bool {
	if best.signals[signalImplements] == 0 {
		return false
	}
	if len(q.narrowing) == 0 {
		return true
	}
	return best.has(slices.MaxFunc(q.narrowing, func(a, b int) int { return cmp.Compare(q.concepts[a].tfidf(), q.concepts[b].tfidf()) }))
}

// narrowImplementers puts those that were asked for ahead of the others.
func (q *question) narrowImplementers(candidates []*candidate) {
	if !q.wantsImplementers || !slices.ContainsFunc(candidates, func(c *candidate) bool { return implementsAsAsked(q, c) }) {
		return
	}
	for _, c := range candidates {
		if !implementsAsAsked(q, c) {
			c.signals[signalImplements] /= 2
		}
	}
}

// isMessageOf reports whether much of the query stands in one of the candidate's strings.
func (q *question) isMessageOf(c *candidate) bool {
	return c.phrase.words >= minSurePhrase && 5*c.phrase.words >= 2*q.phrase.fields
}
