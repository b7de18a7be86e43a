package lsp

import (
	"strings"

	"isolate-ls/internal/workspace"
)

// manyLines makes text from a file or a model safe for a terminal: no control
// characters and no reordering marks.
func manyLines(text string) string {
	return strings.Map(func(r rune) rune {
		if workspace.Steers(r) {
			return ' '
		}
		return r
	}, strings.TrimRight(text, "\n"))
}

// oneLine is manyLines fit for a single line, with single spaces.
func oneLine(text string) string {
	return strings.Join(strings.Fields(manyLines(text)), " ")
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

func quoted(query string) string {
	return `"` + clip(query, titleSubjectLength) + `"`
}
