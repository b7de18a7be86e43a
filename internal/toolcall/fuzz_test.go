package toolcall

import (
	"strings"
	"testing"
)

func FuzzArguments(f *testing.F) {
	f.Add(`{"query":"a","hints":["b"],"depth":"index"}`)
	f.Add(`{"budget":1.5,"path":[]}`)
	f.Fuzz(func(t *testing.T, raw string) {
		for _, tool := range Tools() {
			if _, err := New(tool.Name, []byte(raw)); err != nil && strings.Contains(err.Error(), "Go struct") {
				t.Errorf("the error speaks of Go: %v", err)
			}
		}
	})
}
