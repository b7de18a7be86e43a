package search

import (
	"iter"
	"sort"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

// looseLines is the most lines of code outside any definition that rank as one.
const looseLines = 30

// A chunk is a definition with the stretches of text that count as its own.
type chunk struct {
	index.Definition
	spans []syntax.Span
}

// chunksOf cuts a file into what can be ranked. A function owns its closures,
// but a class does not own its methods, nor a section its subsections. Of the
// code outside any definition, only the stretches that are wanted count. A
// chunk's spans are valid until the next.
func chunksOf(source *index.Source, wanted func(syntax.Span) bool) iter.Seq[chunk] {
	return func(yield func(chunk) bool) {
		var spans []syntax.Span
		for at := range source.Symbols {
			definition := source.Definition(at)
			if extent := index.Extent(definition.Symbol); definition.Kind.Callable() {
				spans = append(spans[:0], extent)
			} else {
				spans = appendOwn(spans[:0], extent, source.Symbols, at)
			}
			if !yield(chunk{definition, spans}) {
				return
			}
		}
		for _, gap := range appendOwn(nil, syntax.Span{End: len(source.Text)}, source.Symbols, -1) {
			for wanted(gap) {
				var span syntax.Span
				if span, gap.Start = nextLoose(source.Text[:gap.End], gap.Start); span.Start == span.End {
					break
				}
				window := &syntax.Symbol{Kind: syntax.Window, Range: span, Parent: -1}
				if !yield(chunk{index.Definition{Source: source, Symbol: window}, append(spans[:0], span)}) {
					return
				}
			}
		}
	}
}

// appendOwn adds what is left of whole without the children of a symbol, or with -1 of the file.
func appendOwn(own []syntax.Span, whole syntax.Span, symbols []syntax.Symbol, parent int) []syntax.Span {
	for at := parent + 1; at < len(symbols) && symbols[at].Parent >= parent; at++ {
		if symbols[at].Parent != parent {
			continue
		}
		hole := index.Extent(&symbols[at])
		if hole.Start > whole.Start {
			own = append(own, syntax.Span{Start: whole.Start, End: min(hole.Start, whole.End)})
		}
		whole.Start = max(whole.Start, hole.End)
	}
	if whole.Start < whole.End {
		own = append(own, whole)
	}
	return own
}

// nextLoose returns up to looseLines lines without the blanks around them, and where they end.
func nextLoose(text string, from int) (span syntax.Span, next int) {
	isBlank := func(r rune) bool { return r <= ' ' }
	start := len(text) - len(strings.TrimLeftFunc(text[from:], isBlank))
	rest := text[start:]
	for range looseLines {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	next = len(text) - len(rest)
	return syntax.Span{Start: start, End: start + len(strings.TrimRightFunc(text[start:next], isBlank))}, next
}

func (u chunk) size() (size int) {
	for _, span := range u.spans {
		size += span.End - span.Start
	}
	return size
}

func (u chunk) holds(offset int) bool {
	for _, span := range u.spans {
		if span.Start <= offset && offset < span.End {
			return true
		}
	}
	return false
}

func (u chunk) spellsItsName() bool {
	text, at := u.Source.Text, u.NameAt
	return u.Name == text[at.Start:at.End] && u.holds(at.Start) && u.holds(at.End-1) && index.IsWholeWord(text, at.Start, at.End)
}

func (u chunk) matchesIn(all []match) []match {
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
