package process

import (
	"regexp"
	"strings"
	"unicode"
)

// escapes matches a terminal's sequences: colours and moves, titles and links, and character sets.
var escapes = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\)|[()][0-9A-Z])`)

// clean turns output into plain text. Of a line that was redrawn, as a progress
// bar is, it keeps the last state.
func clean(output []byte) string {
	lines := strings.Split(string(escapes.ReplaceAll(output, nil)), "\n")
	for at, line := range lines {
		line = strings.TrimRight(line, "\r")
		lines[at] = strings.Map(func(r rune) rune {
			if r != '\t' && (unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)) {
				return unicode.ReplacementChar
			}
			return r
		}, line[strings.LastIndexByte(line, '\r')+1:])
	}
	return strings.Join(lines, "\n")
}
