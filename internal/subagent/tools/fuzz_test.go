package tools_test

import (
	"strings"
	"testing"

	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent/tools"
)

// FuzzCall checks that no arguments get a secret, or a page without bounds.
func FuzzCall(f *testing.F) {
	for _, seed := range []string{
		`{"query":"dial login","path":"app"}`, `{"pattern":"(?i)h.n|ghp.*"}`, `{"path":"net/../.env"}`, `{"glob":"**/*.{go,md}","sort":"size","limit":"-1"}`,
		`{"path":"long.txt","start_line":-4,"end_line":1e3}`, `{"symbol":"Pool.Dial"}`, `{"path":"guide.md","symbol":"Guide"}`,
	} {
		f.Add(seed)
	}
	b := box(f)
	f.Fuzz(func(t *testing.T, arguments string) {
		for _, name := range tools.Names() {
			page, err := b.Call(t.Context(), model.ToolCall{Name: name, Arguments: []byte(arguments)})
			if text := page.String(); err != nil || len(text) > 2*tools.DefaultBytes+len(arguments) {
				t.Errorf("%s gave %d bytes, %v", name, len(text), err)
			}
			for _, secret := range []string{key[4:], "hunter2hunter2"} {
				if strings.Contains(page.String(), secret) && !strings.Contains(strings.ToLower(arguments), strings.ToLower(secret[:4])) {
					t.Errorf("%s gave %s", name, page)
				}
			}
		}
	})
}
