package syntax

import (
	"cmp"
	"slices"
	"strings"
)

const (
	maxHeadingLevel = 6
	maxHeadingBytes = 300
)

// heading is the title of a section, with its marks or underline in span.
type heading struct {
	level      int
	span, name Span
}

// sections nests a document under its headings. What comes before the first
// is cut into windows. With too many headings there are no symbols.
func sections(text string, headings []heading) []Symbol {
	if len(headings) > maxSymbols {
		return nil
	}
	headings = slices.DeleteFunc(headings, func(h heading) bool { return strings.TrimSpace(h.name.of(text)) == "" })
	if len(headings) == 0 {
		return windows(text)
	}
	symbols := windows(text[:headings[0].span.Start])
	type openSection struct{ index, level int }
	var open []openSection
	closeDownTo := func(level, at int) {
		for ; len(open) > 0 && open[len(open)-1].level >= level; open = open[:len(open)-1] {
			symbols[open[len(open)-1].index].Range.End = skipSpaceBack(text, at)
		}
	}
	for _, h := range headings {
		closeDownTo(h.level, h.span.Start)
		h.name.End = runeStart(text, min(h.name.End, h.name.Start+maxHeadingBytes))
		name := cmp.Or(Unmarked(h.name.of(text)), oneLine(h.name.of(text)))
		section := Symbol{Name: name, Qualified: name, Kind: Section, Range: h.span, NameAt: h.name, Parent: -1}
		section.Signature = trim(text, Span{max(h.span.Start, lineStart(text, h.name.Start)), h.name.End})
		if len(open) > 0 {
			section.Parent = open[len(open)-1].index
			section.Qualified = symbols[section.Parent].Qualified + " > " + name
		}
		open = append(open, openSection{len(symbols), h.level})
		symbols = append(symbols, section)
	}
	closeDownTo(0, len(text))
	return withEntries(text, symbols)
}

// isRule reports whether line is one character repeated.
func isRule(line string) bool { return line != "" && strings.Trim(line, line[:1]) == "" }

func restructuredSections(text string) []Symbol { return sections(text, underlinedHeadings(text)) }

// underlinedHeadings ranks each style of underline by its first appearance.
func underlinedHeadings(text string) []heading {
	var (
		headings    []heading
		styles      []string
		over, title Span // the two lines before this one
	)
	for at := 0; at < len(text) && len(headings) <= maxSymbols; at = lineEnd(text, at) + 1 {
		line := Span{at, at + len(strings.TrimRight(text[at:lineEnd(text, at)], " \t"))}
		rule, name := line.of(text), trim(text, title)
		overlined := over.of(text) == rule
		if !isAdornment(rule) || name.empty() || isAdornment(name.of(text)) ||
			!overlined && (!over.empty() || name.Start > title.Start) || len(rule) < min(4, name.End-name.Start) {
			over, title = title, line
			continue
		}
		style, span := rule[:1], Span{name.Start, line.End}
		if overlined {
			style, span.Start = style+style, over.Start
		}
		if !slices.Contains(styles, style) {
			styles = append(styles, style)
		}
		headings = append(headings, heading{min(slices.Index(styles, style)+1, maxHeadingLevel), span, name})
		over, title = Span{}, Span{}
	}
	return headings
}

func isAdornment(line string) bool {
	return len(line) > 1 && strings.ContainsRune("=-~^\"'`#*+_:.<>", rune(line[0])) && isRule(line)
}
