package index

import (
	"context"
	"slices"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

// minSureEcho is how many words of a message must stand in one string.
const minSureEcho = 5

// judgeCertainty says why the best of the sorted candidates is surely the
// answer, or returns "".
func (v *View) judgeCertainty(ctx context.Context, q *question, scope Scope, candidates []*candidate) (string, error) {
	if len(candidates) == 0 {
		return "", nil
	}
	best := candidates[0]
	switch {
	case best.signals[signalPointedLine] == 1 && slices.ContainsFunc(q.places, func(p place) bool { return p.isWhole }):
		return "the query is a known place", nil
	case q.shape == shapeName:
		return v.judgeName(ctx, q.mentions, scope, best)
	case q.shape == shapeQuestion && isOnlyEcho(q, candidates):
		return "the message stands in one string", nil
	}
	return "", nil
}

func (v *View) judgeName(ctx context.Context, mentions []mention, scope Scope, best *candidate) (string, error) {
	at := slices.IndexFunc(mentions, func(m mention) bool { return !m.qualifier })
	if at < 0 {
		return "", nil
	}
	m := &mentions[at]
	answers := func(d Definition) bool {
		return words.Fold(d.Name) == m.name && (m.owner == "" || m.ownedBy(d.Source.Path, d.Symbol))
	}
	if !answers(best.Definition) || best.Declaration || best.Kind.Prose() {
		return "", nil
	}
	found, err := v.definitionsFolded(ctx, m.name, scope)
	if err != nil || !found.Complete {
		return "", err
	}
	for _, other := range found.Definitions {
		spelledWorse := best.Name == m.written && other.Name != m.written
		if answers(other) && !spelledWorse && other.contests(best.Definition) {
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
func (d Definition) contests(best Definition) bool {
	isPart := d.Kind == syntax.Impl || d.Owner == best.Name && d.Source == best.Source
	return d.Symbol != best.Symbol && !d.Declaration && !isPart && (!d.IsTest() || best.IsTest())
}

func isOnlyEcho(q *question, candidates []*candidate) bool {
	best := candidates[0]
	if best.echo.words < minSureEcho || 5*best.echo.words < 2*q.wording.count {
		return false
	}
	return !slices.ContainsFunc(candidates[1:], func(other *candidate) bool {
		return other.echo.words >= best.echo.words && !other.IsTest() && !other.repeats(best)
	})
}

// absentShare is how much of a question must be in words that occur nowhere.
const absentShare = 0.45

// judgeAbsence returns the question's words that occur nowhere, and whether
// they are what it is about.
func judgeAbsence(q *question, candidates []*candidate) (missing []string, absent bool) {
	var missingMass, mass float64
	for _, c := range q.concepts {
		if c.joined {
			continue
		}
		mass += c.mass()
		if c.files == 0 {
			missing = append(missing, c.word)
			missingMass += c.mass()
		}
	}
	if len(candidates) == 0 {
		return missing, true
	}
	best := candidates[0].signals
	hasExactEvidence := best[signalMessage] > 0.3 || best[signalPointedFile] > 0 || q.shape == shapeName && best[signalMention] > 0
	return missing, q.shape != shapeReport && !hasExactEvidence && missingMass >= absentShare*mass
}
