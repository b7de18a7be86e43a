package workspace_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"isolate-ls/internal/workspace"
	"isolate-ls/internal/workspace/workspacetest"
)

func TestTextAsPeopleSaveIt(t *testing.T) {
	const want = "// café – 5 €\n\nfunc a() {}\nlast"
	content := files{}
	for i, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		for j, lineEnd := range []string{"\n", "\r\n", "\r"} {
			saved, err := e.NewEncoder().String(strings.ReplaceAll(want, "\n", lineEnd))
			must(t, err)
			content[fmt.Sprint(i, "-", j)] = saved
		}
	}
	content["mixed"] = strings.Replace(want, "é", "\xe9", 1)
	s := workspacetest.Snapshot(t, content)
	var buffer []byte
	for path := range content {
		if text, err := s.Scan(workspace.File{Path: path}, &buffer); string(text) != want {
			t.Errorf("Scan(%q) = %q, %v", path, text, err)
		}
		wantText(t, s, path, want)
	}
}

func TestLines(t *testing.T) {
	for text, want := range map[string]string{
		"": `0 ["" "" "" ""] [1 1 1 1]`, "\n": `1 ["" "" "" ""] [1 1 1 1]`,
		"a\r\nb": `2 ["a" "a" "b" "b"] [1 1 2 2]`, "\uFEFFa\n\n": `2 ["a" "a" "" ""] [1 1 2 2]`, "é\nb\n": `2 ["é" "é" "b" "b"] [1 1 1 2]`,
	} {
		d := workspace.NewDocument("a", text)
		var lines []string
		for line := range 4 {
			start, end := d.LineSpan(line)
			lines = append(lines, d.Text[start:end])
		}
		if got := fmt.Sprintf("%d %q %v", d.LineCount(), lines, []int{d.Line(-1), d.Line(1), d.Line(2), d.Line(99)}); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb\r", "\xff\xfea\x00\r\x00\n", "\xef\xbb\xbf\xe9", "\x00a\x00b", "\xff\xfe\x00\x00a\x00\x00\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		text, _ := workspace.Decode(raw)
		if !utf8.ValidString(text) || strings.Contains(text, "\r") || workspace.NewDocument("a", text).Text != text {
			t.Errorf("%q decodes to %q", raw, text)
		}
	})
}
