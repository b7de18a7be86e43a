package index

import (
	"fmt"
	"testing"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/workspace"
)

func FuzzOutlineRoundTrip(f *testing.F) {
	f.Add("py", "# note\nclass A(B, C):\n  def f(self): pass\n(")
	f.Add("md", "# One\n\n## 1.2.0\n- entry\n")
	f.Fuzz(func(t *testing.T, extension, text string) {
		text = workspace.NewDocument("", text).Text
		outline, err := syntax.Parse(t.Context(), "a."+extension, text)
		if err != nil || outline.TimedOut {
			t.Skip()
		}
		if got := decodeOutline(encodeOutline(outline, text), text); fmt.Sprint(got) != fmt.Sprint(outline) {
			t.Errorf("got %v, want %v", got, outline)
		}
	})
}
