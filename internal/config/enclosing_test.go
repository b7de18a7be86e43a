package config

import (
	"strings"
	"testing"
)

func TestPatternsAreRewrittenForASubfolder(t *testing.T) {
	for patterns, want := range map[string]string{
		"*.sql keys/": "*.sql keys/", "/top.txt lib/x": "", "app/x/ /a?p/*.go */y": "/x/ /*.go /y",
		"*.sql app/": "*", "/app": "*", "app/**": "/**", "**/app/x": "**/app/x /x", "**/x": "**/x",
	} {
		if got := strings.Join(patternsWithin("app", strings.Fields(patterns)), " "); got != want {
			t.Errorf("%q became %q, want %q", patterns, got, want)
		}
	}
}

func FuzzPatternsWithin(f *testing.F) {
	f.Add("app", "**/[!b]pp/**/x/")
	f.Fuzz(func(t *testing.T, name, pattern string) {
		if within := patternsWithin(name, []string{pattern}); len(within) > strings.Count(pattern, "/")+1 {
			t.Errorf("%q became %q", pattern, within)
		}
	})
}
