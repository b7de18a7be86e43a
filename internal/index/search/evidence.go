package search

import (
	"cmp"
	"slices"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

// exactLine returns the line that the query points at or quotes, or 0.
func (c *candidate) exactLine() int {
	switch {
	case c.pointedLine > 0:
		return c.pointedLine
	case c.literalAt > 0:
		return c.Source.Line(c.literalAt)
	case c.phrase.words >= minSurePhrase:
		return c.Source.Line(c.phrase.Start)
	}
	return 0
}

// evidence returns the line that best shows why the candidate was picked.
func (c *candidate) evidence(q *question) syntax.Span {
	source := c.Source
	if line := c.exactLine(); line > 0 {
		return source.TrimmedLine(line)
	}
	bestLine, bestTFIDF := source.Line(max(c.Range.Start, c.NameAt.Start)), 0.0
	if c.signals[signalExactName] > 0 || c.signals[signalImplements] > 0 {
		return source.TrimmedLine(bestLine)
	}
	tally := newTally(len(q.concepts))
	for rest := matchesWithin(c.matches, c.Range); len(rest) > 0; {
		line := source.Line(int(rest[0].offset))
		start, end := source.LineSpan(line)
		onLine := matchesWithin(rest, syntax.Span{Start: start, End: end})
		if tfidf := tally.addMatches(onLine).presence(q); tfidf > bestTFIDF {
			bestLine, bestTFIDF = line, tfidf
		}
		rest = rest[len(onLine):]
	}
	return source.TrimmedLine(bestLine)
}

// matchedWords names the question's words that the candidate has, and the
// code's own word where only a relative is there: "directory (as dir)".
func (c *candidate) matchedWords(q *question) []string {
	var closest []match
	for _, m := range c.matches {
		at := slices.IndexFunc(closest, func(other match) bool { return other.concept == m.concept })
		if at < 0 && !q.concepts[m.concept].joined {
			closest = append(closest, m)
		} else if at >= 0 && m.similarity > closest[at].similarity {
			closest[at] = m
		}
	}
	worth := func(m match) float64 { return q.concepts[m.concept].tfidf() * float64(m.similarity) }
	slices.SortStableFunc(closest, func(a, b match) int { return cmp.Compare(worth(b), worth(a)) })
	matched := make([]string, len(closest))
	for at, m := range closest {
		matched[at] = q.concepts[m.concept].word
		if m.similarity < 1 {
			word, _ := words.Next(c.Source.Text, int(m.offset))
			matched[at] += " (as " + c.Source.Redacted()[word.Start:word.End] + ")"
		}
	}
	return matched
}
