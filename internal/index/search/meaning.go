package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

const (
	// nearestDefinitions are candidates even if they have no word of the query.
	nearestDefinitions = 48
	// maxHintVectors bounds what many hints can cost.
	maxHintVectors = 4
	// likeCandidates is how many candidates stand in for one that has no vector.
	likeCandidates = 8
)

// meanings is how near each embedded definition is to the query and to its
// hints. A nil one, of a search without vectors, has no definitions.
type meanings struct {
	query index.Similarities
	hints []index.Similarities
	// nearest are the best in scope, the best first.
	nearest []nearby
}

type nearby struct {
	file, at int
	blend    float64
}

// A meaning is one definition's nearness, in standard deviations above the workspace's mean.
type meaning struct {
	query, hints float64
	// rank counts from 0, and is nearestDefinitions for all but the nearest.
	rank int
}

func (m *meaning) isNear() bool { return m != nil && m.rank < nearestDefinitions }

func (v searcher) meaningsOf(ctx context.Context, q *question, query Query) *meanings {
	// A name is looked up as it is spelled. Only a plain word that names nothing may be meant more loosely.
	isIdentifier := q.shape == shapeName && (len(q.literals) > 0 || slices.ContainsFunc(q.mentions, func(m mention) bool { return v.isDeclared(m.name) }))
	if v.Vectors == nil || isIdentifier || len(q.concepts) == 0 {
		return nil
	}
	texts := append([]string{query.Text}, query.Hints[:min(len(query.Hints), maxHintVectors)]...)
	if q.shape == shapeReport {
		title, prose := gistOfReport(query.Text)
		texts = append([]string{prose, title}, texts[1:]...)
	}
	all := v.Vectors.Compare(ctx, v.View, texts)
	if all == nil {
		return nil
	}
	m := &meanings{query: all[0], hints: all[1:]}
	for file, cosines := range m.query.Cosines {
		if len(cosines) == 0 || !query.Scope.Contains(v.Path(file)) {
			continue
		}
		for at := range cosines {
			own, hints := m.deviations(file, at)
			each := nearby{file, at, own + hints}
			if len(m.nearest) == nearestDefinitions && each.blend <= m.nearest[nearestDefinitions-1].blend {
				continue
			}
			place, _ := slices.BinarySearchFunc(m.nearest, each, func(a, b nearby) int { return cmp.Or(cmp.Compare(b.blend, a.blend), -1) })
			m.nearest = slices.Insert(m.nearest, place, each)
			m.nearest = m.nearest[:min(len(m.nearest), nearestDefinitions)]
		}
	}
	if len(m.nearest) == 0 {
		return nil
	}
	return m
}

func deviation(s *index.Similarities, file, at int) float64 {
	return (float64(s.Cosines[file][at]) - s.Mean) / max(s.Deviation, 1e-3)
}

func (m *meanings) deviations(file, at int) (query, hints float64) {
	for number := range m.hints {
		hints += deviation(&m.hints[number], file, at) / float64(len(m.hints))
	}
	return deviation(&m.query, file, at), hints
}

func (m *meanings) nearestFiles() (files []int) {
	if m == nil {
		return nil
	}
	for _, each := range m.nearest {
		if !slices.Contains(files, each.file) {
			files = append(files, each.file)
		}
	}
	return files
}

// of returns nil for a definition that has no vector.
func (m *meanings) of(file int, symbol *syntax.Symbol) *meaning {
	if m == nil {
		return nil
	}
	at, found := slices.BinarySearch(m.query.Starts[file], int32(symbol.Range.Start))
	if !found {
		return nil
	}
	own := &meaning{rank: nearestDefinitions}
	own.query, own.hints = m.deviations(file, at)
	if rank := slices.IndexFunc(m.nearest, func(each nearby) bool { return each.file == file && each.at == at }); rank >= 0 {
		own.rank = rank
	}
	return own
}

// ofFile is the mean of a file's three nearest definitions.
func (m *meanings) ofFile(file int) (mean float64) {
	var best []float64
	for at := range m.query.Cosines[file] {
		own, hints := m.deviations(file, at)
		best = append(best, (own+hints)/(1+oneIf(len(m.hints) > 0)))
	}
	slices.Sort(best)
	best = best[max(0, len(best)-3):]
	for _, each := range best {
		mean += each / float64(len(best))
	}
	return mean
}

// note takes the signals of meaning. A candidate with no vector, be it a test,
// a document or code that is still to be embedded, is taken to be as near as the
// candidates that have as much of the query's words. So it is neither buried nor raised.
func (m *meanings) note(candidates []*candidate) {
	byFile := map[int]float64{}
	var embedded []*candidate
	for _, c := range candidates {
		if c.meaning == nil {
			continue
		}
		if _, known := byFile[c.file]; !known {
			byFile[c.file] = m.ofFile(c.file)
		}
		s := &c.signals
		s[signalMeaning], s[signalMeaningOfHints], s[signalMeaningOfFile] = c.meaning.query, c.meaning.hints, byFile[c.file]
		s[signalMeaningRank] = math.Log(float64(nearestDefinitions+1) / float64(c.meaning.rank+1))
		if c.covered > 0 {
			embedded = append(embedded, c)
		}
	}
	slices.SortStableFunc(embedded, func(a, b *candidate) int { return cmp.Compare(a.wordScore(), b.wordScore()) })
	for _, c := range candidates {
		if c.meaning != nil {
			continue
		}
		at, _ := slices.BinarySearchFunc(embedded, c.wordScore(), func(other *candidate, score float64) int { return cmp.Compare(other.wordScore(), score) })
		like := embedded[max(0, at-likeCandidates/2):min(len(embedded), at+likeCandidates/2)]
		for _, other := range like {
			for s := signalMeaning; s <= signalMeaningOfFile; s++ {
				c.signals[s] += other.signals[s] / float64(len(like))
			}
		}
		if mean, known := byFile[c.file]; known {
			c.signals[signalMeaningOfFile] = mean
		}
	}
	noteNearCallers(candidates)
}

// noteNearCallers credits a function with the meaning of the near ones that
// name it, whose comments may say what it is for.
func noteNearCallers(candidates []*candidate) {
	const callers = 12
	byName := functionsByName(candidates)
	for _, caller := range candidates {
		if caller.meaning == nil || caller.meaning.rank >= callers {
			continue
		}
		for _, callee := range caller.uses(byName) {
			credit := caller.signals[signalMeaningRank] / float64(len(byName[callee.Name]))
			callee.signals[signalMeaningOfCaller] = max(callee.signals[signalMeaningOfCaller], credit)
		}
	}
}
