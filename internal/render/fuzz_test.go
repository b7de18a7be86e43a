package render

import (
	"encoding/json"
	"strings"
	"testing"

	"isolate-ls/internal/workspace"
)

func FuzzInertText(f *testing.F) {
	f.Add("a\n \u200b:::error::###[x] \\##vso[\u009b\u202e\x7f\U000e0041")
	f.Fuzz(func(t *testing.T, text string) {
		encoded, decoded := AsJSON(text), ""
		if err := json.Unmarshal([]byte(Defuse(encoded)), &decoded); err != nil || decoded != string([]rune(text)) {
			t.Errorf("%s reads as %q, %v", encoded, decoded, err)
		}
		for line := range strings.Lines(encoded + Defuse(workspace.Printable(text))) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") || strings.ContainsFunc(line, workspace.Steers) {
				t.Errorf("%q would be acted on", line)
			}
		}
	})
}
