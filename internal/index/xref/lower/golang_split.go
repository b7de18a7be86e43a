package lower

import (
	"slices"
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
		case '\n':
			if rest == "" || rest[0] < 'c' {
				continue
			}
			if strings.HasPrefix(rest, "func ") || depth == 0 && (strings.HasPrefix(rest, "type ") || strings.HasPrefix(rest, "var ") || strings.HasPrefix(rest, "const ")) {
				parts[len(parts)-1].End, depth = at+1, 0
				parts = append(parts, &facts.Part{Span: syntax.Span{Start: at + 1}})
			}
		default:
			at += skipped(text[at], rest)
		}
	}
	parts[len(parts)-1].End = len(text)
	for _, part := range parts[1:] {
		part.Declares, part.Receiver = goHead(text[part.Start:part.End])
	}
	return parts
}

// skipped returns how much of rest belongs to the string or comment that a sign opens, if it opens one.
func skipped(sign byte, rest string) int {
	switch {
	case sign == '`':
		return strings.IndexByte(rest, '`') + 1
	case sign == '"' || sign == '\'':
		return quotedLength(rest, sign)
	case sign == '/' && strings.HasPrefix(rest, "/"):
		return max(strings.IndexByte(rest, '\n'), 0)
	case sign == '/' && strings.HasPrefix(rest, "*"):
		return strings.Index(rest[1:], "*/") + len("**/")
	}
	return 0
}

// bodyStart returns the offset after the brace that opens a function's body or a variable's table on the first line, or 0.
func bodyStart(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	if !strings.HasSuffix(line, "{") || strings.Count(line, "(") != strings.Count(line, ")") || strings.Count(line, "{") != strings.Count(line, "}")+1 ||
		opensType(line[:len(line)-1]) || strings.Contains(line, "//") || !strings.HasPrefix(line, "func ") && (!strings.HasPrefix(line, "var ") || strings.Contains(line, "func")) {
		return 0
	}
	return len(line)
}

func opensType(before string) bool {
	before = strings.TrimSuffix(before, " ")
	return strings.HasSuffix(before, "struct") || strings.HasSuffix(before, "interface")
}

// blankAround overwrites in source, a copy of code, what cannot bear on the
// meaning of a word: whatever is in braces that lack it, unless they hold a type's members.
func blankAround(word, code string, source []byte) {
	uses := slices.Collect(facts.Occurrences(code, word))
	holds := func(from, to int) bool {
		at, _ := slices.BinarySearch(uses, from)
		return at < len(uses) && uses[at] < to
	}
	var open []int
	var spans []syntax.Span
	inType := 0 // the depth of the outermost struct or interface that is open
	for at := 0; at < len(code); at++ {
		switch sign := code[at]; {
		case !mattersToSplit[sign] || sign == '\n':
		case sign == '{':
			if open = append(open, at); inType == 0 && opensType(code[:at]) {
				inType = len(open)
			}
		case sign == '}' && len(open) > 0:
			from := open[len(open)-1] + 1
			if inType == 0 && !holds(from, at) {
				for len(spans) > 0 && spans[len(spans)-1].Start >= from {
					spans = spans[:len(spans)-1]
				}
				spans = append(spans, syntax.Span{Start: from, End: at})
			} else if inType == len(open) {
				inType = 0
			}
			open = open[:len(open)-1]
		default:
			at += skipped(sign, code[at+1:])
		}
	}
	for _, span := range spans {
		for at := span.Start; at < span.End; at++ {
			source[at] = ' '
		}
	}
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
