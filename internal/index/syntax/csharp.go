package syntax

import (
	"regexp"
	"strings"
)

var extensionHead = regexp.MustCompile(`extension ?(?:<[^(\n]*>)?\([^{};]*\{`)

// scanCSharp respells the head of an extension block, which is newer than the
// grammar, as a class with no name. Its members then belong to the class around it.
func scanCSharp(text string, source []byte, found *facts) {
	scanConditionals(text, source, found)
	for _, head := range extensionHead.FindAllStringIndex(text, -1) {
		if startsLine(text, head[0]) && strings.Contains(text[head[0]:head[1]], ")") {
			blank(source, Span{head[0], head[1] - 1})
			copy(source[head[0]:], "class _")
			found.definitions = append(found.definitions, definition{name: Span{head[0] + len("class "), head[0] + len("class _")}, rank: -1, skip: true})
		}
	}
}
