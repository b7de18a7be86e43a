package syntax

import "strings"

// scanBuildConstraint puts a Go file under its //go:build line.
func scanBuildConstraint(text string, _ []byte, found *facts) {
	for line := range strings.Lines(text) {
		if hasWordPrefix(line, "package") {
			return
		}
		if hasWordPrefix(line, "//go:build") {
			found.conditions = []condition{{Span{0, len(text)}, oneLine(line)}}
			return
		}
	}
}
