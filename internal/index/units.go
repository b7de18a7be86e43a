package index

import (
	"sort"

	"isolate-ls/internal/index/syntax"
)

// looseLines is the most lines of code outside any definition that rank as one.
const looseLines = 30

// A unit is a definition with the stretches of text that count as its own.
type unit struct {
	Definition
	spans []syntax.Span
}

// unitsOf cuts a file into what can be ranked. A function owns its closures,
// but a class does not own its methods, nor a section its subsections.
func unitsOf(source *Source) []unit {
	children := make([][]syntax.Span, len(source.Symbols)+1) // by parent+1
	for at := range source.Symbols {
		symbol := &source.Symbols[at]
		children[symbol.Parent+1] = append(children[symbol.Parent+1], extentOf(symbol))
	}
	units := make([]unit, 0, len(source.Symbols))
	for at := range source.Symbols {
		definition := source.Definition(at)
		spans := []syntax.Span{extentOf(definition.Symbol)}
		if !definition.Kind.Callable() {
			spans = subtract(spans[0], children[at+1])
		}
		units = append(units, unit{definition, spans})
	}
	for _, gap := range subtract(syntax.Span{End: len(source.Text)}, children[0]) {
		units = appendLoose(units, source, gap)
	}
	return units
}

// subtract returns what is left of whole without holes, which are in order.
func subtract(whole syntax.Span, holes []syntax.Span) []syntax.Span {
	var left []syntax.Span
	for _, hole := range holes {
		if hole.Start > whole.Start {
			left = append(left, syntax.Span{Start: whole.Start, End: min(hole.Start, whole.End)})
		}
		whole.Start = max(whole.Start, hole.End)
	}
	if whole.Start < whole.End {
		left = append(left, whole)
	}
	return left
}

func appendLoose(units []unit, source *Source, gap syntax.Span) []unit {
	isBlank := func(at int) bool { return source.Text[at] <= ' ' }
	for gap.Start < gap.End {
		if isBlank(gap.Start) {
			gap.Start++
			continue
		}
		_, end := source.LineSpan(source.Line(gap.Start) + looseLines - 1)
		span := syntax.Span{Start: gap.Start, End: min(end, gap.End)}
		gap.Start = span.End
		for isBlank(span.End - 1) {
			span.End--
		}
		window := &syntax.Symbol{Kind: syntax.Window, Range: span, Parent: -1}
		units = append(units, unit{Definition{source, window}, []syntax.Span{span}})
	}
	return units
}

func (u unit) size() (size int) {
	for _, span := range u.spans {
		size += span.End - span.Start
	}
	return size
}

func (u unit) holds(offset int) bool {
	for _, span := range u.spans {
		if span.Start <= offset && offset < span.End {
			return true
		}
	}
	return false
}

func (u unit) matchesIn(all []match) []match {
	if len(u.spans) == 1 {
		return matchesWithin(all, u.spans[0])
	}
	var own []match
	for _, span := range u.spans {
		own = append(own, matchesWithin(all, span)...)
	}
	return own
}

func matchesWithin(all []match, span syntax.Span) []match {
	from := func(offset int) int {
		return sort.Search(len(all), func(at int) bool { return int(all[at].offset) >= offset })
	}
	return all[from(span.Start):from(max(span.Start, span.End))]
}
