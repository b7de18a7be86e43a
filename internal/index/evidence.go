package index

import (
	"cmp"
	"slices"
	"strings"

	"isolate-ls/internal/index/syntax"
)

// evidence returns the line that best shows why the candidate was picked.
func (c *candidate) evidence(q *question) syntax.Span {
	source := c.Source
	switch {
	case c.pointedLine > 0:
		return source.TrimmedLine(c.pointedLine)
	case c.echo.words >= minSureEcho:
		return source.TrimmedLine(source.Line(c.echo.Start))
	}
	bestLine, bestMass := source.Line(max(c.Range.Start, c.NameAt.Start)), 0.0
	if q.shape == shapeName && c.signals[signalMention] > 0 {
		return source.TrimmedLine(bestLine)
	}
	tally := newTally(len(q.concepts))
	for rest := matchesWithin(c.matches, c.Range); len(rest) > 0; {
		line := source.Line(int(rest[0].offset))
		start, end := source.LineSpan(line)
		onLine := matchesWithin(rest, syntax.Span{Start: start, End: end})
		if mass := tally.addMatches(onLine).presence(q); mass > bestMass {
			bestLine, bestMass = line, mass
		}
		rest = rest[len(onLine):]
	}
	return source.TrimmedLine(bestLine)
}

// TrimmedLine returns a line's span without the white space around it.
func (s *Source) TrimmedLine(line int) syntax.Span {
	start, end := s.LineSpan(line)
	text := strings.TrimLeft(s.Text[start:end], " \t")
	start = end - len(text)
	return syntax.Span{Start: start, End: start + len(strings.TrimRight(text, " \t"))}
}

func (c *candidate) matchedWords(q *question) []string {
	var found []int32
	for _, m := range c.matches {
		if !q.concepts[m.concept].joined && !slices.Contains(found, m.concept) {
			found = append(found, m.concept)
		}
	}
	slices.SortStableFunc(found, func(a, b int32) int { return cmp.Compare(q.concepts[b].mass(), q.concepts[a].mass()) })
	matched := make([]string, len(found))
	for at, number := range found {
		matched[at] = q.concepts[number].word
	}
	return matched
}
