package engine

import (
	"strings"
	"testing"

	"isolate-ls/internal/finding"
)

func TestTextStaysTextInANote(t *testing.T) {
	for text, want := range map[string]string{
		"max_delay _is_ *big*": `max_delay \_is\_ \*big\*`,
		"one\n\n# two":         `one \# two`,
		"1. a":                 `1\. a`,
		"---":                  `\---`,
		"3.5 - 1":              "3.5 - 1",
		"a\x1b[2J":             "a\uFFFD\\[2J",
	} {
		if got := escaped(text); got != want {
			t.Errorf("%q is written %q, want %q", text, got, want)
		}
	}
	result := &Result{Status: Found, Text: "```\n<b>", Findings: []finding.Finding{{Place: finding.Place{Path: "a`b.go", StartLine: 2}}}}
	if note := result.Markdown("why"); !strings.Contains(note, "````\n```\n<b>\n````") || !strings.Contains(note, "## `` a`b.go:2 ``") {
		t.Error(note)
	}
}
