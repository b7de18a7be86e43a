package lsp

import (
	"strings"
	"unicode"
)

// oneLine makes text from a file or a model safe for a terminal and fit for a
// single line: no control characters, no reordering marks, single spaces.
func oneLine(text string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
	return strings.Join(strings.Fields(visible), " ")
}

// VS Code turns [label](target) into a link, which may run a command, and
// $(name) into an icon. It knows no escape for either, but a space undoes both.
var markup = strings.NewReplacer("](", "] (", "$(", "$ (")

// plain is oneLine for messages, titles and progress, which editors decorate.
func plain(text string) string {
	return markup.Replace(oneLine(text))
}

// clip is oneLine, cut to at most limit characters.
func clip(text string, limit int) string {
	runes := []rune(oneLine(text))
	if len(runes) <= limit {
		return string(runes)
	}
	return strings.TrimSpace(string(runes[:limit-1])) + "…"
}
