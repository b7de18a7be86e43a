package history

import (
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Diff returns what the commit did to the definition, as the hunks of a
// unified diff without line numbers. It compares masked text.
func (c Commit) Diff() string {
	ended := func(text string) []byte {
		if text == "" {
			return nil
		}
		return []byte(strings.TrimSuffix(text, "\n") + "\n")
	}
	var hunks strings.Builder
	inHunk := false
	for line := range strings.Lines(string(diff.Diff("old", ended(c.Before.Text), "new", ended(c.After.Text)))) {
		switch {
		case !strings.HasPrefix(line, "@@"):
		case inHunk:
			line = "…\n"
		default:
			inHunk, line = true, ""
		}
		if inHunk {
			hunks.WriteString(line)
		}
	}
	return hunks.String()
}
