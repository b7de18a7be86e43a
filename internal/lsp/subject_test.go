package lsp

import (
	"strings"
	"testing"

	"isolate-ls/internal/index/syntax"
)

func TestSubject(t *testing.T) {
	// One ‸ is a cursor; two are the ends of a selection.
	for _, test := range []struct{ language, text, want string }{
		{"go", "x := pool.red‸ial(ctx)", "redial"},
		{"go", "x := redial‸(ctx)", "redial"},
		{"go", "größe_‸2 := 1", "größe_2"},
		{"go", "x := ‸r‸edial(ctx)", "redial"},
		{"go", "x := 1‸23", ""},
		{"go", "x  ‸  y", ""},
		{"go", "‸", ""},
		{"go", "x := ‸ pool.redial ‸(ctx)", "pool.redial"},
		{"go", "‸// retry later\n// if busy\n‸f()", "retry later if busy"},
		{"go", "// ‸retry later‸ if busy", "retry later"},
		{"go", "\t// retry\r\n\t// la‸ter\r\n\tf()", "retry later"},
		{"go", "// Title.\n//\n// Second ‸part.\n//\n// Third.", "Second part."},
		{"go", "f() // it's ‸lazy\n// unrelated", "it's lazy"},
		{"go", "‸flush() // lazily", "flush"},
		{"go", "\uFEFF// first‸ line", "first line"},
		{"go", `get(" // ", ho‸st)`, "host"},
		{"go", `glob(" /*.go"); ru‸n() /* x */`, "run"},
		{"java", "/**\n * Closes the\n * ‸pool.\n */\nvoid f()", "Closes the pool."},
		{"rust", "fn f<'a>(x) {} /// borrows ‸x", "borrows x"},
		{"c", "#include <std‸io.h>", "stdio"},
		{"python", "n = a // wid‸th", "width"},
		{"python", "x = 1  # rounds ‸down", "rounds down"},
		{"python", "def f():\n  \"\"\"Parse the\n  ‸header.\"\"\"", "Parse the header."},
		{"sh", "echo $# ${#ar‸gs}", "args"},
		{"lua", "--[[ opens\na ‸window ]]", "opens a window"},
		{"markdown", "see https://exam‸ple.test", "example"},
	} {
		start := strings.Index(test.text, "‸")
		text := strings.Replace(test.text, "‸", "", 1)
		end := max(start, strings.Index(text, "‸"))
		text = strings.Replace(text, "‸", "", 1)
		if got := subjectAt(text, syntax.Span{Start: start, End: end}, commentStyleOf(test.language, "")); got != test.want {
			t.Errorf("%s %q: got %q, want %q", test.language, test.text, got, test.want)
		}
	}
}

func TestCommentStyleFallsBackOnTheExtension(t *testing.T) {
	if got := subjectAt("# two words", syntax.Span{Start: 3, End: 3}, commentStyleOf("", ".py")); got != "two words" {
		t.Errorf("got %q", got)
	}
}
