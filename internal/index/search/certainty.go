package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

// minSurePhrase is how many words of a message must stand in one string.
const minSurePhrase = 5

// A clear leader has this share of the question, and this lead in points.
const sureCoverage, sureLead = 0.75, 2.0

// judgeCertainty says why the best of the sorted candidates is surely the
// answer, or returns "".
func (v searcher) judgeCertainty(ctx context.Context, q *question, scope index.Scope, candidates []*candidate) (string, error) {
	if len(candidates) == 0 {
		return "", nil
	}
	best := candidates[0]
	switch {
	case best.signals[signalPointedLine] == 1 && slices.ContainsFunc(q.places, func(p place) bool { return p.isWhole }):
		return "the query is a known place", nil
	case q.shape == shapeName:
		return v.judgeName(ctx, q.mentions, scope, best)
	case q.shape == shapeQuestion && isOnlyPhraseMatch(q, candidates):
		return "the message stands in one string", nil
	case implementsAsAsked(q, best):
		return "it extends or implements the type named", nil
	case q.shape == shapeQuestion && isClearLeader(q, candidates):
		return "one definition has the telling words, far ahead of the rest", nil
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
	if best.phrase.words < minSurePhrase || 5*best.phrase.words < 2*q.phrase.fields {
		return false
	}
	return !slices.ContainsFunc(candidates[1:], func(other *candidate) bool {
		return other.phrase.words >= best.phrase.words && !other.IsTest() && !other.repeats(best)
	})
}

// implementsAsAsked reports whether the best candidate is an implementer, and
// has the rarest word by which the question narrows them, as in "for TLS".
func implementsAsAsked(q *question, best *candidate) bool {
	if best.signals[signalImplements] == 0 {
		return false
	}
	if len(q.narrowing) == 0 {
		return true
	}
	return best.has(slices.MaxFunc(q.narrowing, func(a, b int) int { return cmp.Compare(q.concepts[a].tfidf(), q.concepts[b].tfidf()) }))
}

// isClearLeader wants a function that has nearly all of the question, some of
// it in its name, far ahead of all else. A lead alone would not do: a question
// about something that is not there has a leader too.
func isClearLeader(q *question, candidates []*candidate) bool {
	best := candidates[0]
	if !best.Kind.Callable() || best.Declaration || best.signals[signalNameFit] == 0 || best.covered < sureCoverage*q.tfidf() {
		return false
	}
	hasNamesake := slices.ContainsFunc(candidates, func(other *candidate) bool {
		return strings.EqualFold(other.Name, best.Name) && contests(other.Definition, best.Definition) && other.covered >= best.covered
	})
	if hasNamesake {
		return false
	}
	next := slices.IndexFunc(candidates, func(other *candidate) bool { return other != best && !other.repeats(best) })
	return next < 0 || best.score-candidates[next].score >= sureLead
}
