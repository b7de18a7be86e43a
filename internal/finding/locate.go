package finding

import (
	"regexp"
	"strings"
	"unicode"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/workspace"
)

// maxOccurrences bounds the search for a quote that stands almost everywhere.
const maxOccurrences = 200

var (
	lineNumber = regexp.MustCompile(`(?m)^[ \t]*L?\d+[ \t]?[:|\t]`)
	codeFence  = regexp.MustCompile("(?s)^```\\w*\\n(.*?)\\n?```$|^`([^`]+)`$")
)

// Locate returns every place where quote stands in document, as a model saw it,
// that is redacted. It forgives what copying changes (white space, line numbers,
// a code fence, the length of a mask), but never a different word.
func Locate(document *workspace.Document, quote string) []syntax.Span {
	quote = strings.TrimSpace(quote)
	if !strings.ContainsFunc(quote, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return nil
	}
	unwrapped := codeFence.ReplaceAllString(quote, "$1$2")
	unwrapped = strings.TrimSuffix(lineNumber.ReplaceAllString(unwrapped, ""), "…")
	for _, form := range []string{quote, unwrapped} {
		if spans := occurrences(document.Redacted(), strings.TrimSpace(form)); len(spans) > 0 {
			return spans
		}
	}
	return nil
}

func occurrences(text, quote string) (spans []syntax.Span) {
	if quote == "" {
		return nil
	}
	// The search anchors on the quote's first stretch that must match exactly.
	lead := quote
	if end := strings.IndexAny(quote, " \t\r\n*"); end >= 0 {
		lead = quote[:max(1, end)]
	}
	for from := 0; len(spans) < maxOccurrences; {
		found := strings.Index(text[from:], lead)
		if found < 0 {
			break
		}
		start := from + found
		from = start + 1
		if end, ok := matchAt(text, start, quote); ok {
			spans = append(spans, syntax.Span{Start: start, End: end})
			from = end
		}
	}
	return spans
}

// matchAt compares quote with the text at start. Any run of white space equals
// any other, and so does any mask.
func matchAt(text string, start int, quote string) (end int, ok bool) {
	const space, mask = " \t\r\n", "***"
	rest := text[start:]
	for quote != "" {
		switch {
		case rest == "":
			return 0, false
		case strings.IndexByte(space, quote[0]) >= 0 && strings.IndexByte(space, rest[0]) >= 0:
			quote, rest = strings.TrimLeft(quote, space), strings.TrimLeft(rest, space)
		case strings.HasPrefix(quote, mask) && strings.HasPrefix(rest, mask):
			quote, rest = strings.TrimLeft(quote, "*"), strings.TrimLeft(rest, "*")
		case quote[0] == rest[0]:
			quote, rest = quote[1:], rest[1:]
		default:
			return 0, false
		}
	}
	return len(text) - len(rest), true
}
