package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/index/syntax"
)

func TestPositionsAndOffsetsAgree(t *testing.T) {
	for text, want := range map[string]protocol.Position{
		"‸":               {},
		"ab‸":             {Character: 2},
		"a\n‸":            {Line: 1},
		"é😀‸x":            {Character: 3},
		"a\r\nb\r\n😀‸c":   {Line: 2, Character: 2},
		"a‸\r\nb":         {Character: 1},
		"a\rb‸":           {Line: 1, Character: 1},
		"\uFEFFa‸":        {Character: 2},
		"a\n\n\nno end‸":  {Line: 3, Character: 6},
		"bad \xff byte ‸": {Character: 11},
	} {
		offset := strings.Index(text, "‸")
		text = strings.Replace(text, "‸", "", 1)
		if got := positionAt(text, offset); got != want {
			t.Errorf("positionAt(%q, %d) = %v, want %v", text, offset, got, want)
		}
		if got := offsetAt(text, want); got != offset {
			t.Errorf("offsetAt(%q, %v) = %d, want %d", text, want, got, offset)
		}
	}
}

func TestPositionsOutOfRangeAreClamped(t *testing.T) {
	const text = "a😀\r\nb"
	for position, want := range map[protocol.Position]int{
		{Character: 99}:   5,
		{Character: 2}:    1, // between the halves of the emoji
		{Line: 2}:         len(text),
		{Line: 1<<32 - 1}: len(text),
	} {
		if got := offsetAt(text, position); got != want {
			t.Errorf("offsetAt(%v) = %d, want %d", position, got, want)
		}
	}
}

func TestRangeInBuffer(t *testing.T) {
	const seen = "func f()\n}\nfunc g()\n"
	f, g := syntax.Span{Start: 5, End: 6}, syntax.Span{Start: 16, End: 17}
	for _, test := range []struct {
		name, buffer string
		span         syntax.Span
		line, column uint32
	}{
		{"unchanged", seen, g, 2, 5},
		{"CRLF", "func f()\r\n}\r\nfunc g()", g, 2, 5},
		{"byte order mark", "\uFEFF" + seen, f, 0, 6},
		{"lines inserted", "// a\n// b\n" + seen, g, 4, 5},
		{"lines removed", "func g()\n", g, 0, 5},
		{"the nearer of two", "func g()\n\n\nfunc g()\n", g, 3, 5},
		{"the line itself edited", "func f()\n}\nfunc g(x int)\n", g, 2, 5},
	} {
		want := protocol.Range{
			Start: protocol.Position{Line: test.line, Character: test.column},
			End:   protocol.Position{Line: test.line, Character: test.column + 1},
		}
		if got := rangeInBuffer(seen, test.span, test.buffer); got != want {
			t.Errorf("%s: got %v, want %v", test.name, got, want)
		}
	}
}
