package render

import (
	"fmt"
	"regexp"
	"strings"

	"isolate-ls/internal/workspace"
)

// Inert makes text from a file or a model safe to print on one line: nothing
// in it can move the cursor, change colours or reorder what is shown.
func Inert(text string) string { return toSpaces.Replace(workspace.Printable(text)) }

var (
	toSpaces = strings.NewReplacer("\t", " ", "\n", " ")
	// A CI runner takes these for commands, whatever step prints them.
	leadingColons = regexp.MustCompile(`(?m)^([\s\pZ\p{Cf}]*):(:)`)
	logMarks      = strings.NewReplacer("##[", "## [", "##vso[", "## vso[")
	jsonLogMarks  = strings.NewReplacer("##[", `#\u0023[`, "##vso[", `#\u0023vso[`)
)

// Defuse returns whole lines in which GitHub's and Azure's runners find no command.
func Defuse(lines string) string {
	return logMarks.Replace(leadingColons.ReplaceAllString(lines, "$1: $2"))
}

// inertJSON escapes what the encoder leaves for a terminal or a runner to act
// on. The values stay the same.
func inertJSON(encoded string) string {
	var out strings.Builder
	for _, r := range jsonLogMarks.Replace(encoded) {
		if workspace.Steers(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
