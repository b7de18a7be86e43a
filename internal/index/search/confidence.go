package search

import (
	"maps"
	"math"
	"slices"

	"isolate-ls/internal/index"
)

// Confidence says how often a hit like this one is right.
type Confidence string

// High aims to be right 95% of the time, and Medium 60%.
const (
	High   Confidence = "high"
	Medium Confidence = "medium"
	Low    Confidence = "low"
)

// A calibration turns clues into verdicts. bench/fit makes them.
type calibration struct {
	// right and absent are logistic models: that the first hit is right, and that nothing is.
	right, absent logistic
	// The chances from which a hit is High or Medium, and a query absent.
	high, medium, notFound float64
}

// A logistic has a weight for each clue. They are in a slice so that the sum is always the same.
type logistic []struct {
	clue   string
	weight float64
}

func (l logistic) chance(clues map[string]float64) float64 {
	var sum float64
	for _, term := range l {
		sum += term.weight * clues[term.clue]
	}
	return 1 / (1 + math.Exp(-sum))
}

// judge says whether what is asked for is there, and how sure each of the hits is.
func (v searcher) judge(q *question, candidates, hits []*candidate, meanings *meanings, ranking *Ranking) {
	ranking.Missing = q.missingFrom(candidates)
	if len(hits) == 0 {
		ranking.Absent = len(candidates) == 0
		return
	}
	fitted, best := &wordsCalibration, candidates[0]
	if meanings != nil {
		fitted = &vectorsCalibration
	}
	ranking.Clues = v.cluesOf(q, candidates, meanings)
	// The hints of our own cases guess the code's words better than a stranger's can, so a miss by hints proves less than was fitted.
	const notFoundWithHints = 0.9
	seemsAbsent := fitted.absent.chance(ranking.Clues) >= max(fitted.notFound, notFoundWithHints*oneIf(q.hinted))
	ranking.Absent = ranking.Sure == "" && v.isAbsent(q, candidates, meanings, seemsAbsent)
	if ranking.Absent {
		return
	}
	first := &ranking.Hits[0]
	chance := fitted.right.chance(ranking.Clues)
	// For the same reason, having hints is no ground for being sure.
	unhinted := maps.Clone(ranking.Clues)
	delete(unhinted, "hinted")
	isSure := min(chance, fitted.right.chance(unhinted)) >= fitted.high && meanings.areTrusted()
	if v.isTiny() {
		isSure = isClearLeader(q, candidates)
	}
	switch {
	case ranking.Sure != "":
		first.Confidence = High
	case q.isAnsweredByText(best):
		first.Confidence = Medium
	case q.shape == shapeName:
	case isSure && q.shape == shapeQuestion && best.Kind.Callable():
		first.Confidence, ranking.Sure = High, "one definition fits the question far better than the rest"
	case chance >= fitted.medium:
		first.Confidence = Medium
	}
	for at, c := range hits {
		// Each implementer that was asked for is an answer, and so is each definition of a name.
		isNamesake := ranking.Sure == "" && c.signals[signalExactName] > 0 && best.score-c.score <= closeScore
		if hit := &ranking.Hits[at]; hit.Confidence == Low && (hit.Implements || isNamesake) {
			hit.Confidence = Medium
		}
	}
}

// isTiny reports whether the source is far smaller than any that the calibration
// saw. With so few rivals, a lead proves little, and so does the lack of anything near.
func (v searcher) isTiny() bool { return v.SourceWords < 2000 }

// isClearLeader wants nearly all of the question, some of it in the name, far ahead of all else.
func isClearLeader(q *question, candidates []*candidate) bool {
	const coverage, lead = 0.75, 2.0
	best := candidates[0]
	return !best.Declaration && best.signals[signalNameFit] > 0 && best.covered >= coverage*q.tfidf() &&
		!slices.ContainsFunc(candidates[1:], func(other *candidate) bool {
			isNamesake := other.Name == best.Name && contests(other.Definition, best.Definition) && other.covered >= best.covered
			return isNamesake || !other.repeats(best) && best.score-other.score < lead
		})
}

// closeScore is how far behind the leader a hit may be and still be a real contender.
const closeScore = 1.5

// areTrusted reports whether the calibration holds: it was fitted with no
// vectors, and with all of the default model's.
func (m *meanings) areTrusted() bool {
	const nearlyAll = 0.95
	return m == nil || m.query.Calibrated && m.query.Coverage >= nearlyAll
}

func (v searcher) cluesOf(q *question, candidates []*candidate, meanings *meanings) map[string]float64 {
	best := candidates[0]
	// A function and a closure in it are one answer.
	rivals := slices.DeleteFunc(slices.Clone(candidates[:min(len(candidates), 4*leaders)]), func(c *candidate) bool { return c != best && c.repeats(best) })
	chance := min(chancesOf(rivals)[0], 0.995)
	clues := map[string]float64{
		"always": 1, "odds": math.Log(chance / (1 - chance)), "chance": chance,
		"report": oneIf(q.shape == shapeReport), "keywords": oneIf(q.family() == familyKeywords), "hinted": oneIf(q.hinted),
		"covered": best.covered / max(q.tfidf(), 1e-9), "name_fit": best.signals[signalNameFit], "nearness": best.signals[signalNearness],
		"function":  oneIf(best.Kind.Callable() && best.Source.Role == index.RoleSource),
		"chain":     min(1, best.signals[signalUsesLeader]+best.signals[signalUsedByLeader]),
		"namesakes": best.signals[signalNamesakes],
	}
	v.addAbsenceClues(q, candidates, clues)
	if meanings != nil {
		meanings.addClues(best, clues)
	}
	return clues
}

// The default model's usual cosines, which stand in for another model's.
const usualCosine, usualDeviation = 0.76, 0.025

func (m *meanings) addClues(best *candidate, clues map[string]float64) {
	var top, topHints float64
	for _, each := range m.nearest {
		own, hints := m.deviations(each.file, each.at)
		top, topHints = max(top, own), max(topHints, hints)
	}
	cosine := func(s float64) float64 {
		if !m.query.Calibrated {
			return s
		}
		return (m.query.Mean + s*m.query.Deviation - usualCosine) / usualDeviation
	}
	clues["top_cosine"], clues["cosine"] = cosine(top), cosine(best.signals[signalMeaning])
	clues["top_meaning"], clues["meaning_rank"] = top, best.signals[signalMeaningRank]
	if len(m.hints) > 0 && m.query.Calibrated {
		clues["hints_cosine"] = (m.hints[0].Mean+topHints*m.hints[0].Deviation-usualCosine)/usualDeviation - clues["top_cosine"]
	}
}
