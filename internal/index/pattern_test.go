package index_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"isolate-ls/internal/index"
)

// FuzzPattern checks the literal prefilter against the plain expression.
func FuzzPattern(f *testing.F) {
	const text = "func Redial() {\n\tredial(x)\n\n}\nwait, delay\nend"
	for _, pattern := range []string{"Redial", `Re(dial|try)\(`, "^$|End", "(Wait|delay)+$", `X?\}`, `(?i)REDIAL`, `D.*|w`} {
		f.Add(pattern, text)
	}
	f.Fuzz(func(t *testing.T, source, text string) {
		// The leading group keeps the pattern sensitive to case.
		source = "(?:A{0})(?:" + source + ")"
		plain, err := regexp.Compile(source)
		if err != nil || !utf8.ValidString(text) || strings.ContainsAny(text, "Kſ") {
			t.Skip("not a pattern, or text that folds to ASCII")
		}
		pattern, err := index.CompilePattern(source)
		if err != nil {
			t.Fatal(err)
		}
		var want []int
		offset := 0
		for line := range strings.Lines(text) {
			if match := plain.FindStringIndex(strings.TrimSuffix(line, "\n")); match != nil {
				want = append(want, offset+match[0])
			}
			offset += len(line)
		}
		if got := pattern.Lines(text); !slices.Equal(got, want) {
			t.Errorf("%q in %q: %v, want %v", source, text, got, want)
		}
	})
}
