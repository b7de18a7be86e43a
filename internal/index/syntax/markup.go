package syntax

import (
	"regexp"
	"strings"
)

var (
	inlineLink = regexp.MustCompile(`!?\[([^\[\]]*)\]\([^()\s]*\)`)
	// decoration is layout tags, anchors, bold marks and reStructuredText's roles.
	decoration = regexp.MustCompile(`</?(?:small|a|b|em|strong|code|sup|span|img|Badge)\b[^<>]*>|\{#[\w-]+\}|\*\*\b|\b\*\*|\B:[a-z:]+:\B`)
)

// Unmarked returns prose on one line, without its links' addresses and its decoration.
func Unmarked(text string) string {
	if strings.ContainsAny(text, "[<{*`") {
		text = decoration.ReplaceAllString(inlineLink.ReplaceAllString(text, "$1"), "")
	}
	return oneLine(strings.ReplaceAll(text, "``", "`"))
}
