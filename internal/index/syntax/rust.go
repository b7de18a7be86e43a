package syntax

import (
	"slices"
	"strings"
)

var rustItemWords = []string{"pub", "fn", "impl", "struct", "enum", "trait", "mod", "use", "const", "static", "type", "async", "unsafe"}

// openItemMacros lets the grammar see the items in a call such as cfg_unix! { … },
// which it would take for mere tokens, by respelling the call as extern { … }.
func openItemMacros(text string, source []byte, found *facts) {
	const opener, keyword = "! {\n", "extern"
	for at := 0; ; {
		i := strings.Index(text[at:], opener)
		if i < 0 {
			return
		}
		bang := at + i
		at = bang + len(opener)
		line := lineStart(text, bang)
		name := trim(text, Span{line, bang})
		if !isRustPath(name.of(text)) || bang+len("! ")-name.Start < len(keyword) {
			continue
		}
		body := Span{at, skipPast(text, at-1, "\n"+text[line:name.Start]+"}")}
		if body.End == len(text) && !strings.HasSuffix(text, "}") {
			return
		}
		if holdsRustItems(body.of(text), name.Start-line) {
			blank(source, Span{name.Start, bang + 1})
			copy(source[name.Start:], keyword)
			found.unchecked = append(found.unchecked, body)
		} else {
			at = body.End
		}
	}
}

func isRustPath(name string) bool {
	return skipWord(strings.ReplaceAll(name, ":", "_"), 0) == len(name)
}

// holdsRustItems tells items from a template of them, which has $x or #x in it.
func holdsRustItems(body string, indent int) bool {
	first := ""
	for line := range strings.Lines(body) {
		inside := skipSpace(line, 0) > indent
		line = strings.TrimSpace(line)
		if line == "" || line == "}" || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "#[") || strings.HasPrefix(line, "#![") {
			continue
		}
		if first == "" {
			if first = line[:skipWord(line, 0)]; !slices.Contains(rustItemWords, first) {
				return false
			}
		}
		if !inside || strings.HasPrefix(line, "#") || strings.Contains(line, " #") || strings.Contains(line, " $") {
			return false
		}
	}
	return first != ""
}
