package process

import (
	"regexp"
	"strings"

	"isolate-ls/internal/workspace"
)

// escapes matches a terminal's sequences: colours and moves, titles and links, and character sets.
var escapes = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\)|[()][0-9A-Z])`)

// clean turns output into plain text. Of a line that was redrawn, as a progress
// bar is, it keeps the last state.
func clean(output []byte) string {
	lines := strings.Split(string(escapes.ReplaceAll(output, nil)), "\n")
	for at, line := range lines {
		line = strings.TrimRight(line, "\r")
		lines[at] = workspace.Printable(line[strings.LastIndexByte(line, '\r')+1:])
	}
	return strings.Join(lines, "\n")
}
