package search

import (
	"math"
	"slices"
	"strings"

	"isolate-ls/internal/index/words"
)

// ampleWords is the size of source from which its vocabulary is taken as full.
const ampleWords = 100_000

func (c *concept) isMissing() bool { return !c.joined && c.sources == 0 && !c.hasRelatives }

// missingFrom returns the question's words that neither a source file nor the best candidate has.
func (q *question) missingFrom(candidates []*candidate) (missing []string) {
	for number, c := range q.concepts {
		if c.isMissing() && (len(candidates) == 0 || !candidates[0].has(number)) {
			missing = append(missing, c.word)
		}
	}
	return missing
}

// isAbsent lets the fitted verdict stand where nothing speaks against it.
func (v searcher) isAbsent(q *question, candidates []*candidate, meanings *meanings, seemsAbsent bool) bool {
	best := candidates[0]
	s := &best.signals
	switch {
	case q.shape == shapeReport || best.phrase.words >= minSurePhrase || s[signalPointedFile] > 0 || s[signalLiteral] > 0 || s[signalAskedFor] > 0:
		return false
	case q.shape == shapeName && meanings == nil:
		return isAbsentName(q, candidates)
	case s[signalMention] > 0 && len(q.missingFrom(candidates)) == 0:
		return false
	case meanings == nil:
		// Words alone cannot tell another way of putting it from another thing, unless a telling word is missing.
		return seemsAbsent && !v.isTiny() && v.countTelling(q, best) > 0 ||
			!slices.ContainsFunc(candidates, func(c *candidate) bool { return c.covered > 0 })
	case !meanings.areTrusted():
		// Another model may know another language, of which every word is missing.
		return seemsAbsent && v.countTelling(q, best) > 0 && meanings.query.Calibrated
	}
	return seemsAbsent && (!v.isTiny() || v.countTelling(q, best) > 0)
}

func isAbsentName(q *question, candidates []*candidate) bool {
	s := &candidates[0].signals
	return len(q.missingFrom(candidates)) > 0 && s[signalMention] == 0 && s[signalNameFit] < 1
}

// preferExactSpelling keeps a name that only a copy, a test or a document has
// from being buried under guesses from the source, and called absent.
func (v searcher) preferExactSpelling(q *question, candidates []*candidate) []*candidate {
	if q.shape != shapeName || len(q.mentions) == 0 || len(candidates) == 0 {
		return candidates
	}
	whole, known := q.byKey[words.Stem(q.mentions[len(q.mentions)-1].name)]
	if !known || !isAbsentName(q, candidates) {
		return candidates
	}
	if spelling := slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return !c.has(whole) }); len(spelling) > 0 {
		return spelling
	}
	return candidates
}

func (v searcher) countTelling(q *question, best *candidate) (count int) {
	for number := range q.concepts {
		if c := &q.concepts[number]; c.isMissing() && !best.has(number) && v.isTelling(q, c) {
			count++
		}
	}
	return count
}

// isTelling reports whether a word could be the question's subject. A number is
// only an example, and plain English only phrasing. Where there are hints, the
// question and a hint must agree on the word.
func (v searcher) isTelling(q *question, c *concept) bool {
	for _, prefix := range [...]string{"re", "un", "mis", "pre", "over", "non"} {
		root, derived := strings.CutPrefix(c.word, prefix)
		if derived && len(root) > 2 && (words.IsEveryday(root) || v.statsOf(words.TermOf(words.Stem(root))).sources > 0) {
			return false
		}
	}
	agreed := !q.hinted || c.inQuestion && c.inHint
	return agreed && !c.joined && !c.isPhrasing && !strings.ContainsAny(c.word[:1], "0123456789") && !words.IsEveryday(c.word)
}

func (v searcher) addAbsenceClues(q *question, candidates []*candidate, clues map[string]float64) {
	var covered, telling, unnamed, unheard, lacking, hints, hintsMissing float64
	for _, c := range candidates {
		if !c.IsTest() && !c.Source.Role.IsProse() {
			covered = max(covered, c.covered)
		}
	}
	for number := range q.concepts {
		c := &q.concepts[number]
		if c.inHint && !c.joined {
			hints, hintsMissing = hints+1, hintsMissing+oneIf(c.isMissing())
		}
		if q.shape == shapeReport || !v.isTelling(q, c) {
			continue
		}
		telling++
		if !candidates[0].has(number) {
			unnamed, unheard, lacking = unnamed+oneIf(c.naming == 0), unheard+oneIf(c.files == 0 && !c.hasRelatives), lacking+1
		}
	}
	// A small code base lacks most words, so a missing one proves less.
	size := min(1, math.Sqrt(float64(v.SourceWords)/ampleWords))
	missing := min(3, float64(v.countTelling(q, candidates[0]))) * oneIf(q.shape != shapeReport)
	clues["most_covered"], clues["size"] = covered/max(q.tfidf(), 1e-9), size
	clues["missing"], clues["missing_share"] = size*missing, missing/max(1, telling)
	clues["unheard"], clues["unnamed"], clues["lacking"] = size*min(2, unheard), unnamed/max(1, telling), lacking/max(1, telling)
	clues["hints_missing"], clues["length"] = hintsMissing/max(1, hints), math.Log(float64(min(q.phrase.fields, 30)+1))
}

// tfidf is that of all the words that the question really has.
func (q *question) tfidf() (tfidf float64) {
	for _, c := range q.concepts {
		if !c.joined {
			tfidf += c.tfidf()
		}
	}
	return tfidf
}
