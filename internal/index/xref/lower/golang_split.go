package lower

import (
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref/facts"
)

var mattersToSplit = [256]bool{'\n': true, '/': true, '"': true, '\'': true, '`': true, '{': true, '}': true}

// splitGo cuts a file before each top-level declaration, without parsing it.
// The first part is the package clause and the imports. A function in the first
// column always starts a part, so one that is half typed spoils no other.
func splitGo(text string) []*facts.Part {
	parts := []*facts.Part{{}}
	depth := 0
	for at := 0; at < len(text); at++ {
		if !mattersToSplit[text[at]] {
			continue
		}
		switch rest := text[at+1:]; text[at] {
		case '{':
			depth++
		case '}':
			if depth = max(depth-1, 0); at > 0 && text[at-1] == '\n' && strings.HasPrefix(rest, "\n\n") {
				depth = 0
			}
		case '`':
			at += strings.IndexByte(rest, '`') + 1
		case '"', '\'':
			at += quotedLength(rest, text[at])
		case '/':
			if strings.HasPrefix(rest, "/") {
				at += max(strings.IndexByte(rest, '\n'), 0)
			} else if strings.HasPrefix(rest, "*") {
				at += strings.Index(rest[1:], "*/") + len("**/")
			}
		case '\n':
			if rest == "" || rest[0] < 'c' {
				continue
			}
			if strings.HasPrefix(rest, "func ") || depth == 0 && (strings.HasPrefix(rest, "type ") || strings.HasPrefix(rest, "var ") || strings.HasPrefix(rest, "const ")) {
				parts[len(parts)-1].End, depth = at+1, 0
				parts = append(parts, &facts.Part{Span: syntax.Span{Start: at + 1}})
			}
		}
	}
	parts[len(parts)-1].End = len(text)
	for _, part := range parts[1:] {
		part.Declares, part.Receiver = goHead(text[part.Start:part.End])
	}
	return parts
}

// quotedLength counts up to a closing quote, or up to the line's end if there is none.
func quotedLength(text string, quote byte) int {
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case quote:
			return at + 1
		case '\n':
			return at
		}
	}
	return len(text)
}

// goHead reads what a declaration names. A group, or a list of variables, gives no name.
func goHead(text string) (name, receiver string) {
	keyword, rest, _ := strings.Cut(text, " ")
	if keyword == "func" && strings.HasPrefix(rest, "(") {
		receiver, rest, _ = strings.Cut(rest[1:], ")")
		receiver, _, _ = strings.Cut(receiver, "[")
		receiver = strings.TrimSpace(receiver)
		receiver = receiver[strings.LastIndexAny(receiver, " *")+1:]
	}
	rest = strings.TrimLeft(rest, " ")
	end := 0
	for end < len(rest) && words.IsWordByte(rest[end]) {
		end++
	}
	if strings.HasPrefix(rest[end:], ",") {
		return "", ""
	}
	return rest[:end], receiver
}
