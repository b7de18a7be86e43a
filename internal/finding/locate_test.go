package finding_test

import (
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/workspace"
)

func TestLocate(t *testing.T) {
	key := "sk-ant-api03-" + strings.Repeat("aB3x", 12)
	document := workspace.NewDocument("a.go", "func größe() {\r\n\tdelay = min(delay*2,\r\n\t\tlimit)\r\n\tsend(\""+key+"\")\r\n\tdone()\r\n\tdone()\r\n}\r\n")
	masked := strings.TrimSpace(strings.Split(document.Redacted(), "\n")[3])
	for quote, want := range map[string][]int{
		"größe":                                    {1},
		"delay = min(delay*2, limit)":              {2},
		"2| delay = min(delay*2,\n3| limit)":       {2},
		"```go\ndelay = min(delay*2,\nlimit)\n```": {2},
		"`done()`":                              {5, 6},
		"delay = min(…":                         {2},
		strings.Replace(masked, "****", "*", 1): {4},
		key:                                     nil,
		"delay = max(delay*2, limit)":           nil,
		"delay = min(delay*3, limit)":           nil,
		"Done()":                                nil,
		"done() } more":                         nil,
		"}":                                     nil,
		"":                                      nil,
	} {
		var lines []int
		for _, span := range finding.Locate(document, quote) {
			lines = append(lines, document.Line(span.Start))
		}
		if !slices.Equal(lines, want) {
			t.Errorf("%q is at lines %v, want %v", quote, lines, want)
		}
	}
}

// Whatever is located has the quote's own letters, in order, and nothing else.
func FuzzLocate(f *testing.F) {
	f.Add("a := b\n\tc(d)\n", "b c(d)")
	f.Add("x = '***'\n", "12: x = '*****'")
	f.Add("é ü", "`é`")
	f.Fuzz(func(t *testing.T, text, quote string) {
		document := workspace.NewDocument("a.txt", text)
		end := 0
		for _, span := range finding.Locate(document, quote) {
			if span.Start < end || span.End <= span.Start || span.End > len(document.Text) {
				t.Fatalf("span %v after %d in %d bytes", span, end, len(document.Text))
			}
			end = span.End
			rest := quote
			for _, b := range []byte(document.Redacted()[span.Start:span.End]) {
				if at := strings.IndexByte(rest, b); !strings.ContainsRune(" \t\n*", rune(b)) {
					if at < 0 {
						t.Fatalf("%q was located at %q", quote, document.Redacted()[span.Start:span.End])
					}
					rest = rest[at+1:]
				}
			}
		}
	})
}

func TestLinesAndSignatureComeFromTheParser(t *testing.T) {
	view := viewOf(t, files{"a.go": "package p\n\nfunc (p *Pool) redial(\n\tn int,\n) error {\n\ta()\n\tb()\n\tc()\n\td()\n\treturn nil\n}\n"})
	f := findingAt(t, view, "a.go", "99: a() b() c() d() return nil")
	if f.StartLine != 3 || f.EndLine != 11 || f.Symbol != "Pool.redial" || f.Signature != "func (p *Pool) redial(n int) error" || f.Quote != "a()\n\tb()\n\tc()\n\td()" {
		t.Errorf("got %+v", f)
	}
}
