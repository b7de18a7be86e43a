package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"isolate-ls/internal/index/words"
)

// markStraddlingPairs finds the words of a Chinese, Japanese or Korean question
// by the workspace's own vocabulary. A pair of characters that occurs nowhere,
// but overlaps one that does, only straddles two words, and is not missing.
func (v searcher) markStraddlingPairs(q *question) {
	starts, ends := map[rune]bool{}, map[rune]bool{}
	var unknown []int
	for at := range q.concepts {
		c := &q.concepts[at]
		switch letters := []rune(c.word); {
		case c.joined || !words.HasUnspaced(c.word):
		case v.statsOf(words.TermOf(c.word)).files > 0:
			starts[letters[0]], ends[letters[len(letters)-1]] = true, true
		default:
			unknown = append(unknown, at)
		}
	}
	for _, at := range unknown {
		c := &q.concepts[at]
		letters := []rune(c.word)
		c.joined = ends[letters[0]] || starts[letters[len(letters)-1]]
		if !c.joined {
			continue
		}
		// The words on its two sides are neighbours.
		var sides []int
		for other := range q.concepts {
			if q.neighbours[pairOf(at, other)] {
				sides = append(sides, other)
			}
		}
		if len(sides) == 2 {
			q.neighbours[pairOf(sides[0], sides[1])] = true
		}
	}
}

// markPhrasing stands in for a list of everyday words, which only English has. Where
// the workspace knows half of a question's words, the others are how it was put.
func (v searcher) markPhrasing(q *question) {
	var missing []*concept
	known := 0
	for at := range q.concepts {
		switch c := &q.concepts[at]; {
		case c.joined:
		case v.statsOf(c.forms[0].term).sources > 0:
			known++
		case c.word[0] >= utf8.RuneSelf:
			missing = append(missing, c)
		}
	}
	for _, c := range missing {
		c.isPhrasing = known >= max(2, len(missing))
	}
}

// pairsPerLoanword is about how many pairs make one word in katakana, where one pair does in kanji.
const pairsPerLoanword = 3

// weighLoanwords keeps a long word in katakana from outweighing the rest of the question.
func (q *question) weighLoanwords() {
	for at := range q.concepts {
		if c := &q.concepts[at]; !strings.ContainsFunc(c.word, func(r rune) bool { return r != 'ー' && !unicode.Is(unicode.Katakana, r) }) {
			c.weight /= pairsPerLoanword
		}
	}
}
