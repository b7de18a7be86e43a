package lsp

import (
	"strings"

	"isolate-ls/internal/render"
)

// VS Code turns [label](target) into a link, which may run a command, and
// $(name) into an icon. It knows no escape for either, but a space undoes both.
var markup = strings.NewReplacer("](", "] (", "$(", "$ (")

// plain is render.OneLine for messages, titles and progress, which editors decorate.
func plain(text string) string {
	return markup.Replace(render.OneLine(text))
}
