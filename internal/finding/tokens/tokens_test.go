package tokens

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"isolate-ls/internal/index/syntax"
)

func digest(language, text string) string {
	return Digest(Split(language, "file", text, syntax.Span{End: len(text)}))
}

func TestOnlyLayoutIsIgnored(t *testing.T) {
	for _, c := range []struct {
		language, a, b string
		same           bool
	}{
		{"go", "f(a, b)", "f(\n\ta,\n\tb,\n)", true},
		{"go", "// one two\nf()", "// one\n// two\nf()", true},
		{"go", "// one\nf()", "// one f()", false},
		{"go", `f("a b")`, `f("a  b")`, false},
		{"go", "f(`a\n b`)", "f(`a\nb`)", false},
		{"c", "a - -b", "a --b", false},
		{"c", "int x", "intx", false},
		{"c", "#define A b\nc", "#define A b c", false},
		{"c", "if (a) {\n  b;\n}", "if (a)\n{ b; }", true},
		{"javascript", "return a", "return\na", false},
		{"rust", "fn f<'a>(x: &'a T)", "fn f<'a>(\n    x: &'a T,\n)", true},
		{"rust", "let a = (b,);", "let a = (b);", false},
		{"python", "f(a)", "f(\n    a,\n)", true},
		{"python", "x = (a,)", "x = (a)", false},
		{"python", "x[a,]", "x[a]", false},
		{"python", "if a:\n  b\n  c", "if a:\n\tb\n\n\tc", true},
		{"python", "if a:\n  b\n  c", "if a:\n  b\nc", false},
		{"ruby", "a\nb", "a b", false},
		{"ruby", "f(a,\n  b)", "f(a, b)", true},
		{"bash", "rm /a/b", "rm /a /b", false},
		{"markdown", "one two", "one\ntwo", true},
		{"markdown", "```\na\nb\n```", "```\na b\n```", false},
	} {
		if same := digest(c.language, c.a) == digest(c.language, c.b); same != c.same {
			t.Errorf("%s: %q and %q: same is %v", c.language, c.a, c.b, same)
		}
	}
}

// The search for copies relies on no letter being lost.
func FuzzSplit(f *testing.F) {
	f.Add("f(a, /* b */ 'c\\'', `d`,) // e\n# f\n\"\"\"g")
	f.Add("(,/*\n,)\\")
	f.Fuzz(func(t *testing.T, text string) {
		for _, language := range append(slices.Collect(maps.Keys(dialects)), "text") {
			var letters []byte
			for _, token := range Split(language, "file", text, syntax.Span{End: len(text)}) {
				letters = append(letters, Letters(text[token.Start:token.End])...)
			}
			if !bytes.Equal(letters, Letters(text)) {
				t.Fatalf("%s: letters %q", language, letters)
			}
		}
	})
}

// Verdicts on disk hold digests such as these, which version 1 of the store made.
func TestDigestsNeverChange(t *testing.T) {
	const sample = "f(a, 'b', `c\\`,) // d\n# e\n-- f\n  /* g */ \"h\ni\" '''j\nk''' &'l m\nreturn\n(n,) \"o"
	for language, want := range map[string]string{
		"go":       "96c3a50a10100a65cf6a2186",
		"c":        "2011e9056e33462d62408eca",
		"ruby":     "c3546501c578ac7b294b7c1d",
		"php":      "aee759bdd534be20c48462e1",
		"rust":     "f347cba64fee53b38c79499a",
		"scala":    "ccd81139e5a2d364212c53d6",
		"python":   "967f910166da3f1e3b87374f",
		"lua":      "bbed7ff4e336f2961a66dcfe",
		"markdown": "bf42a65765dd262e4387d1e5",
		"text":     "1f0bd3d3c925f2a9a989c8a3",
	} {
		if got := digest(language, sample); got != want {
			t.Errorf("%s: got %s, want %s", language, got, want)
		}
	}
}
