package render

import (
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/result"
	"isolate-ls/internal/workspace"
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
	res := &result.Result{Status: result.Found, Text: "```\n<b>", Findings: []finding.Finding{{Place: finding.Place{Path: "a`b.go", StartLine: 2}}}}
	if note := Markdown(res, "why"); !strings.Contains(note, "````\n```\n<b>\n````") || !strings.Contains(note, "## `` a`b.go:2 ``") {
		t.Error(note)
	}
}

// FuzzNote checks that no text adds a heading to a note, or ends its code block.
func FuzzNote(f *testing.F) {
	f.Add("a\n```\n# b\r\n````\u2028# c <img> [d](e)")
	f.Fuzz(func(t *testing.T, text string) {
		each := finding.Finding{Place: finding.Place{Path: text, Symbol: text}, Quote: text, Signature: text, Why: text, Replacement: &text}
		note := Markdown(&result.Result{Status: result.Found, Answer: text, Text: text, Findings: []finding.Finding{each}}, text)
		headings, fence := 0, ""
		for line := range strings.SplitSeq(note, "\n") {
			switch line = strings.TrimSpace(line); {
			case fence != "" && strings.HasPrefix(line, fence):
				fence = ""
			case fence == "" && len(line) >= 3 && strings.Trim(line, "`") == "":
				fence = line
			case fence == "" && strings.HasPrefix(line, "#"):
				headings++
			}
		}
		if headings != 2 || fence != "" || workspace.Printable(note) != note {
			t.Errorf("got %q", note)
		}
	})
}
