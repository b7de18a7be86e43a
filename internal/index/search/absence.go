package search

import (
	"slices"
	"strings"

	"isolate-ls/internal/index/words"
)

// absentCoverage is the share of a question that some candidate must cover for
// a missing word to pass as the asker's own way of putting it.
const absentCoverage = 0.7

// ampleWords is the size of source from which its vocabulary is taken as full.
const ampleWords = 100_000

// judgeAbsence returns the question's words that no source file has, and
// whether they are what it is about.
func (v searcher) judgeAbsence(q *question, candidates []*candidate) (missing []string, absent bool) {
	var best candidate
	var covered float64
	for _, c := range candidates {
		covered = max(covered, c.covered)
	}
	if len(candidates) > 0 {
		best = *candidates[0]
	}
	telling := 0
	for number, c := range q.concepts {
		if !c.joined && c.sources == 0 && !c.hasRelatives && !best.has(number) {
			missing = append(missing, c.word)
			telling += int(oneIf(v.setsApart(q, &c)))
		}
	}
	s := &best.signals
	switch {
	case len(candidates) == 0:
		return missing, true
	case q.shape == shapeReport || best.phrase.words >= minSurePhrase || s[signalPointedFile] > 0:
		return missing, false
	case q.shape == shapeName:
		return missing, len(missing) > 0 && s[signalMention] == 0 && s[signalNameFit] < 1
	}
	// A small code base lacks most words, so a missing one proves less.
	proof := min(1, float64(telling*v.SourceWords)/ampleWords)
	return missing, covered == 0 || telling > 0 && s[signalMention] == 0 && covered < proof*absentCoverage*q.tfidf()
}

// preferExactSpelling keeps a name that only a copy, a test or a document has
// from being buried under guesses from the source, and called absent.
func (v searcher) preferExactSpelling(q *question, candidates []*candidate) []*candidate {
	if q.shape != shapeName || len(q.mentions) == 0 {
		return candidates
	}
	whole, known := q.byKey[words.Stem(q.mentions[len(q.mentions)-1].name)]
	if _, absent := v.judgeAbsence(q, candidates); !absent || !known {
		return candidates
	}
	if spelling := slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return !c.has(whole) }); len(spelling) > 0 {
		return spelling
	}
	return candidates
}

// setsApart reports whether a missing word is the question's subject. A number
// is only an example, and plain English only phrasing. Where there are hints,
// the question and a hint must agree on the word.
func (v searcher) setsApart(q *question, c *concept) bool {
	for _, prefix := range [...]string{"re", "un"} {
		if root, derived := strings.CutPrefix(c.word, prefix); derived && v.statsOf(words.TermOf(words.Stem(root))).sources > 0 {
			return false
		}
	}
	agreed := !q.hinted || c.inQuestion && c.inHint
	return agreed && !strings.ContainsAny(c.word[:1], "0123456789") && !words.IsEveryday(c.word)
}

// tfidf is the sum for all the words that the question really has.
func (q *question) tfidf() (tfidf float64) {
	for _, c := range q.concepts {
		if !c.joined {
			tfidf += c.tfidf()
		}
	}
	return tfidf
}
