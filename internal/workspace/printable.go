package workspace

import (
	"strings"
	"unicode"
)

// Steers reports whether a character could move a terminal's cursor, change its
// colours or reorder what is shown. A newline and a tab are only layout.
func Steers(r rune) bool {
	return r != '\n' && r != '\t' && unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Printable replaces each character that Steers, and each byte that is not UTF-8.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if Steers(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
