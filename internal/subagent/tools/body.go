package tools

import (
	"cmp"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/search"
)

const (
	// leastBodyBytes is the average below which fewer bodies say more.
	leastBodyBytes = 750
	// lineOverhead is a line's number, indent and end.
	lineOverhead = 8
	// maxBodyLines bounds the work on one definition. Its best line is always among them.
	maxBodyLines = 2000
	docLines     = 3
)

// A body is the lines of a definition that are to be shown.
type body struct {
	index.Definition
	lines     []bodyLine
	endsInGap bool
	// evidence is the offset that matches best.
	evidence int
}

type bodyLine struct {
	number, bytes int
	weight        float64
	// afterGap says that code before this line is left out.
	afterGap bool
	// isFiller marks the rest of a long comment, which is never shown.
	isFiller bool
}

// bodiesOf shares a budget among the best hits, and is nil for the rest. Short
// bodies stay whole, and the long ones share what is left, the better getting more.
func bodiesOf(hits []search.Hit, budget int, earlier *Page) []*body {
	bodies := make([]*body, len(hits))
	var chosen []int
	for at, hit := range hits {
		if len(chosen) < budget/leastBodyBytes && (earlier == nil || !slices.Contains(earlier.bodies, hit.Symbol)) {
			bodies[at], chosen = bodyOf(hit), append(chosen, at)
		}
	}
	share := func(rank int) float64 { return 1 / float64(rank+6) }
	need := func(at int) float64 { return float64(bodies[at].bytes()) / share(at) }
	slices.SortStableFunc(chosen, func(a, b int) int { return cmp.Compare(need(a), need(b)) })
	shares := 0.0
	for _, at := range chosen {
		shares += share(at)
	}
	for _, at := range chosen {
		bodies[at].cut(int(float64(budget) * share(at) / shares))
		budget, shares = budget-bodies[at].bytes(), shares-share(at)
	}
	return bodies
}

// bodyOf weighs each line of a hit. The signature and the start of the comment
// come first. Then come the lines near those with the query's words, and near the top.
func bodyOf(hit search.Hit) *body {
	source, b := hit.Source, &body{Definition: hit.Definition, evidence: hit.Evidence.Start}
	extent := index.Extent(hit.Symbol)
	first, last := source.Line(extent.Start), source.Line(extent.End-1)
	head, best := source.Line(hit.Signature.Start), source.Line(hit.Evidence.Start)
	commentsKept := 0
	var matches []float64
	for number := first; number <= last; number++ {
		span := source.TrimmedLine(number)
		text := source.Redacted()[span.Start:span.End]
		inDoc := span.Start < hit.Doc.End && hit.Doc.Start < span.End
		if text == "" || inDoc && strings.Trim(text, `/*#"'-=! `) == "" || number-first > maxBodyLines && number != best {
			continue
		}
		line := bodyLine{number: number, bytes: min(len(text), maxLineRunes) + lineOverhead}
		match := shareOfWords(text, hit.Matched)
		switch {
		case number == head, number == best:
			line.weight, match = 10, max(match, 0.5)
		case inDoc && commentsKept < docLines:
			line.weight, commentsKept = 5, commentsKept+1
		case inDoc:
			line.isFiller, match = true, 0
		case number > head:
			line.weight = 3 / float64(10+number-head)
		}
		b.lines, matches = append(b.lines, line), append(matches, match)
	}
	const reach = 4
	for at, match := range matches {
		for near := max(0, at-reach); near <= min(len(matches)-1, at+reach); near++ {
			b.lines[near].weight += match / float64(1+max(near-at, at-near))
		}
	}
	return b
}

// shareOfWords is between 0 and 1. The first words are the most telling, and
// their starts stand in for their stems.
func shareOfWords(line string, words []string) float64 {
	const stemBytes = 5
	line = strings.ToLower(line[:min(len(line), 4*maxLineRunes)])
	found, all := 0.0, 0.0
	for at, word := range words {
		weight := 1 / float64(at+2)
		if all += weight; strings.Contains(line, strings.ToLower(word[:min(len(word), stemBytes)])) {
			found += weight
		}
	}
	return found / max(all, 1)
}

func (b *body) bytes() (total int) {
	for _, line := range b.lines {
		if !line.isFiller {
			total += line.bytes
		}
	}
	return total
}

// cut keeps the heaviest lines that fit, and at least one.
func (b *body) cut(budget int) {
	byWeight := slices.DeleteFunc(slices.Clone(b.lines), func(line bodyLine) bool { return line.isFiller })
	slices.SortStableFunc(byWeight, func(x, y bodyLine) int { return cmp.Compare(y.weight, x.weight) })
	keeps := map[int]bool{}
	for _, line := range byWeight {
		if budget -= line.bytes; budget < 0 && len(keeps) > 0 {
			break
		}
		keeps[line.number] = true
	}
	var kept []bodyLine
	gap := false
	for _, line := range b.lines {
		if keeps[line.number] {
			line.afterGap = gap
			kept = append(kept, line)
		}
		gap = !keeps[line.number]
	}
	b.lines, b.endsInGap = kept, gap
}

// body adds a definition's place and code. Each level of indent becomes one space.
func (p *Page) body(b *body) {
	source := b.Source
	p.bodies = append(p.bodies, b.Symbol)
	p.place(b.Definition)
	indentOf := func(line bodyLine) int {
		lineStart, _ := source.LineSpan(line.number)
		indent := source.Text[lineStart:source.TrimmedLine(line.number).Start]
		return len(indent) + 7*strings.Count(indent, "\t")
	}
	var indents []int
	for _, line := range b.lines {
		indents = append(indents, indentOf(line))
	}
	indents = slices.Compact(slices.Sorted(slices.Values(indents)))
	for _, line := range b.lines {
		if line.afterGap {
			p.Note("…")
		}
		depth, _ := slices.BinarySearch(indents, indentOf(line))
		span := source.TrimmedLine(line.number)
		if line.number == source.Line(b.evidence) {
			span = aroundOffset(span, b.evidence)
		}
		p.numbered(source, line.number, strings.Repeat(" ", depth), span)
	}
	if b.endsInGap {
		p.Note("…")
	}
}
