package finding

import (
	"fmt"
	"regexp"
	"strings"

	"isolate-ls/internal/lang"
)

// maxLinesRead bounds the walk through a huge definition.
const maxLinesRead = 300

var (
	branch     = regexp.MustCompile(`^(?:\} ?)?(?:if|elif|elsif|else if|elseif|unless|case|when|except|catch|rescue)\b`)
	otherwise  = regexp.MustCompile(`^(?:\} ?)?else\b`)
	exit       = regexp.MustCompile(`^(?:return|raise|throw|panic)\b`)
	errorCheck = regexp.MustCompile(`\berr != nil`)
)

// line returns a line's redacted code, up to any comment, and the width of its
// indentation. A line that goes on with a string has no code.
func (x *examination) line(number int) (code string, indent int) {
	source := x.subject.Source
	start, end := source.LineSpan(number)
	if start > 0 && source.RegionAt(start-1) == lang.String {
		return "", 0
	}
	for at := start; at < end; at++ {
		if source.RegionAt(at) == lang.Comment {
			end = at
		}
	}
	text := source.Redacted()[start:end]
	code = strings.TrimLeft(text, " \t")
	return strings.TrimRight(code, " \t"), len(text) - len(code)
}

// isWholeTest is false for a condition that goes on in the next line, of which half would mislead.
func isWholeTest(code string) bool {
	return strings.Count(code, "(") == strings.Count(code, ")") && !strings.ContainsAny(code[len(code)-1:], `&|,\`) &&
		!strings.HasSuffix(code, " and") && !strings.HasSuffix(code, " or")
}

// aboutConditions says what must hold for the quoted line to run: the innermost
// branch around it, or else the last way out before it. Both are found by indentation.
func (x *examination) aboutConditions() string {
	d := x.subject
	quoted, first := d.Source.Line(x.finding.QuoteAt.Start), d.Source.Line(max(d.Range.Start, d.Signature.End-1))+1
	code, depth := x.line(quoted)
	if x.finding.quoteIsSample || code == "" || strings.ContainsAny(code[:1], "&|") || !d.Kind.Callable() {
		return ""
	}
	guard := ""
	for number := quoted - 1; number >= max(first, quoted-maxLinesRead); number-- {
		code, indent := x.line(number)
		switch {
		case code == "" || indent > depth || code[0] == ')':
			continue
		case indent == depth:
			if guard == "" && x.leavesEarly(number) {
				guard = fmt.Sprintf("Line %d is not reached under `%s` (line %d).", quoted, clip(code), number)
			}
		case branch.MatchString(code) && isWholeTest(code):
			return fmt.Sprintf("Line %d runs only under `%s` (line %d).", quoted, clip(code), number)
		case branch.MatchString(code):
			return ""
		case otherwise.MatchString(code):
			return fmt.Sprintf("Line %d runs only if the test before the `else` at line %d fails.", quoted, number)
		}
		depth = indent
	}
	return guard
}

// leavesEarly reports whether a line is an `if` that returns at once. Passing an error on is too usual to mention.
func (x *examination) leavesEarly(number int) bool {
	code, depth := x.line(number)
	next, indent := x.line(number + 1)
	return strings.HasPrefix(code, "if") && branch.MatchString(code) && isWholeTest(code) && !errorCheck.MatchString(code) &&
		indent > depth && exit.MatchString(next)
}
