package render

import (
	"cmp"
	"fmt"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/subagent/tools"
	"isolate-ls/internal/workspace"
)

// Lines makes text from a file or a model safe for an editor: no control
// characters and no reordering marks.
func Lines(text string) string {
	return strings.Map(func(r rune) rune {
		if workspace.Steers(r) {
			return ' '
		}
		return r
	}, strings.TrimRight(text, "\n"))
}

// OneLine is Lines fit for a single line, with single spaces.
func OneLine(text string) string { return strings.Join(strings.Fields(Lines(text)), " ") }

// Shorten cuts text to at most width characters.
func Shorten(text string, width int) string {
	if runes := []rune(text); len(runes) > width && width > 0 {
		return string(runes[:width-1]) + "…"
	}
	return text
}

// Clip is OneLine, cut to at most limit characters.
func Clip(text string, limit int) string {
	runes := []rune(OneLine(text))
	if len(runes) <= limit {
		return string(runes)
	}
	return strings.TrimSpace(string(runes[:limit-1])) + "…"
}

// Headline is the one line that stands for a note, a question or a brief.
func Headline(text string) string {
	const maxRunes = 160
	return tools.Shorten(strings.Join(strings.Fields(text), " "), maxRunes)
}

// TitleLength is how many characters of a query a title shows.
const TitleLength = 48

// Quoted is a query as a title shows it.
func Quoted(query string) string { return `"` + Clip(query, TitleLength) + `"` }

// Name falls back on the path for text that has no definitions.
func Name(place finding.Place) string { return cmp.Or(place.Symbol, place.Path) }

// NameIn names a place in a sentence.
func NameIn(place finding.Place) string {
	if place.Symbol == "" {
		return fmt.Sprintf("line %d of %s", place.StartLine, place.Path)
	}
	return place.Symbol + " in " + place.Path
}

// NameAt names a place with its line, for a message that leads there.
func NameAt(place finding.Place) string {
	if place.Symbol == "" {
		return fmt.Sprintf("%s:%d", place.Path, place.StartLine)
	}
	return fmt.Sprintf("%s at %s:%d", place.Symbol, place.Path, place.StartLine)
}
