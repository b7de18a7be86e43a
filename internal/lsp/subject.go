package lsp

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"isolate-ls/internal/index/syntax"
)

// subjectAt is what the user points at: the selection, else the comment under
// the cursor, else the name there. It reads only the buffer, so that the code
// action menu never waits for a parser.
func subjectAt(text string, selection syntax.Span, style commentStyle) string {
	selected := text[selection.Start:selection.End]
	// In Helix the cursor itself is a selection of one character.
	if trimmed := strings.TrimSpace(selected); utf8.RuneCountInString(trimmed) > 1 {
		if comment, ok := style.commentAt(trimmed, 0); ok && comment.End == len(trimmed) {
			return style.prose(trimmed)
		}
		return trimmed
	}
	if comment, ok := style.commentAt(text, selection.Start); ok {
		return style.prose(text[comment.Start:comment.End])
	}
	return nameAt(text, selection.Start)
}

// nameAt returns the identifier that holds offset or ends there.
func nameAt(text string, offset int) string {
	start := len(strings.TrimRightFunc(text[:offset], isNamePart))
	end := len(text) - len(strings.TrimLeftFunc(text[offset:], isNamePart))
	name := text[start:end]
	if first, _ := utf8.DecodeRuneInString(name); unicode.IsDigit(first) {
		return ""
	}
	return name
}

func isNamePart(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}
