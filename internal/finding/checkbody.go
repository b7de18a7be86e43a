package finding

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/lang"
)

const (
	maxClipRunes = 64
	// maxLinesRead bounds the walk through a huge definition.
	maxLinesRead = 300
)

var (
	branch        = regexp.MustCompile(`^(?:\} ?)?(?:if|elif|elsif|else if|elseif|unless|case|when|except|catch|rescue|guard)\b`)
	otherwise     = regexp.MustCompile(`^(?:\} ?)?else\b`)
	exit          = regexp.MustCompile(`^(?:return|raise|throw|panic)\b`)
	errorCheck    = regexp.MustCompile(`\berr != nil`)
	decorator     = regexp.MustCompile(`(?m)^\s*(@[\w.]+)`)
	defaultValue  = regexp.MustCompile(`[(,] ?(\$?\w+)(?:: ?[^=,()]+?)? ?= ?([^,()>=][^,()]*)[,)]`)
	calledName    = regexp.MustCompile(`(\.?)([A-Za-z_]\w{3,})\(`)
	plainWrappers = []string{"@staticmethod", "@classmethod", "@property", "@overload", "@abstractmethod", "@override", "@final", "@dataclass"}
)

// clip returns code on one line, short enough for a sentence.
func clip(code string) string {
	code = strings.Trim(strings.Join(strings.Fields(code), " "), "{}:; ")
	if runes := []rune(code); len(runes) > maxClipRunes {
		return string(runes[:maxClipRunes]) + "…"
	}
	return code
}

// fromName returns a signature without what stands before the name.
func fromName(d index.Definition) string {
	head := d.Head()
	return head[max(0, strings.Index(head, d.Name+"(")):]
}

// line returns a line's redacted code, up to any comment, and the width of its indentation.
func (x *examination) line(number int) (code string, indent int) {
	start, end := x.subject.Source.LineSpan(number)
	for at := start; at < end; at++ {
		if x.subject.Source.RegionAt(at) == lang.Comment {
			end = at
		}
	}
	text := x.subject.Source.Redacted()[start:end]
	code = strings.TrimLeft(text, " \t")
	return strings.TrimRight(code, " \t"), len(text) - len(code)
}

func (x *examination) quoteLine() int { return x.subject.Source.Line(x.finding.QuoteAt.Start) }

// body returns the first and last line after the signature and the docstring.
func (x *examination) body() (first, last int) {
	d := x.subject
	_, last = d.Lines()
	return d.Source.Line(max(d.Range.Start, d.Signature.End-1, d.Doc.End-1)) + 1, last
}

func (x *examination) aboutComment() string {
	d, at := x.subject, x.finding.QuoteAt.Start
	if inDoc := d.Doc.Start <= at && at < d.Doc.End; !d.Kind.Callable() || !inDoc && d.Source.RegionAt(d.Source.TrimmedLine(x.quoteLine()).Start) != lang.Comment {
		return ""
	}
	first, last := x.body()
	if first >= last {
		return fmt.Sprintf("The evidence is a comment: see that line %d does what it says.", last)
	}
	return fmt.Sprintf("The evidence is a comment: see that lines %d-%d do what it says.", first, last)
}

// aboutDecorator leaves out the languages whose annotations only describe.
func (x *examination) aboutDecorator() string {
	if !x.subject.Source.Lang().Decorators {
		return ""
	}
	for _, match := range decorator.FindAllStringSubmatch(beforeName(x.subject), -1) {
		if !slices.Contains(plainWrappers, match[1]) && !isAccessor(x.subject) {
			return fmt.Sprintf("`%s` wraps it, so callers may get another signature or behaviour.", clip(match[1]))
		}
	}
	return ""
}

// aboutCondition finds the innermost branch around the quote by indentation.
func (x *examination) aboutCondition() string {
	quoted := x.quoteLine()
	first, _ := x.subject.Lines()
	_, depth := x.line(quoted)
	for number := quoted - 1; number >= max(first, quoted-maxLinesRead); number-- {
		code, indent := x.line(number)
		switch {
		case code == "" || indent >= depth || code[0] == ')':
			continue
		case branch.MatchString(code):
			return fmt.Sprintf("Line %d runs only under `%s` (line %d).", quoted, clip(code), number)
		case otherwise.MatchString(code):
			return fmt.Sprintf("Line %d runs only if the test before the `else` at line %d fails.", quoted, number)
		}
		depth = indent
	}
	return ""
}

// aboutGuard finds the first way out before the quote, or before the end if
// the quote is the signature. Passing an error on is too usual to mention.
func (x *examination) aboutGuard() string {
	first, last := x.body()
	if quoted := x.quoteLine(); quoted >= first {
		last = quoted
	}
	for number := first; x.subject.Kind.Callable() && number < min(last-1, first+maxLinesRead); number++ {
		code, depth := x.line(number)
		next, indent := x.line(number + 1)
		if strings.HasPrefix(code, "if") && branch.MatchString(code) && indent > depth && exit.MatchString(next) && !errorCheck.MatchString(code) {
			return fmt.Sprintf("It leaves early under `%s` (line %d): see that your case gets past.", clip(code), number)
		}
	}
	return ""
}

// aboutShape is for what is not a function.
func (x *examination) aboutShape() string {
	d := x.subject
	switch sortOf(d) {
	case syntax.Function:
		return ""
	case syntax.Variable:
		if in, line, found := x.useInOwnFile(); found {
			return fmt.Sprintf("This is only a value: see what %s does with it at line %d.", in.Label(), line)
		}
		return fmt.Sprintf("This is only a value, and no function in its file reads it: see who uses %s.", d.Name)
	}
	members := d.Members()
	if len(members) == 0 {
		return fmt.Sprintf("The %s %s has no methods in this file: the behaviour is in the code that uses it.", d.Kind, d.Name)
	}
	longest := slices.MaxFunc(members, func(a, b index.Definition) int { return sizeOf(a) - sizeOf(b) })
	line, _ := longest.Lines()
	return fmt.Sprintf("This is the whole %s: see whether a method, such as %s (line %d), is the real answer.", d.Kind, longest.Name, line)
}

// aboutInputs names what the outcome hangs on: a helper in the file, or a default.
func (x *examination) aboutInputs() string {
	d := x.subject
	first, last := x.body()
	var largest index.Definition
	calledAt := 0
	for number := first; number <= min(last, first+maxLinesRead); number++ {
		code, _ := x.line(number)
		if len(code) > maxQuoteBytes {
			continue
		}
		for _, match := range calledName.FindAllStringSubmatch(code, -1) {
			named := slices.DeleteFunc(d.Source.Named(match[2]), func(other index.Definition) bool { return match[1] == "." && other.Owner == "" })
			if len(named) != 1 || named[0] == d || !named[0].Kind.Callable() || contains(d.Range, named[0].Range) {
				continue
			}
			if helper := named[0]; calledAt == 0 || sizeOf(helper) > sizeOf(largest) {
				largest, calledAt = helper, number
			}
		}
	}
	if calledAt > 0 {
		line, _ := largest.Lines()
		return fmt.Sprintf("Line %d hands part of the work to %s (line %d): see which of the two you need.", calledAt, largest.Name, line)
	}
	if match := defaultValue.FindStringSubmatch(d.Head()); match != nil {
		return fmt.Sprintf("`%s` defaults to `%s`: see what your caller passes.", match[1], clip(match[2]))
	}
	return ""
}

// aboutOutcome names the last expression that is returned, unless it is a bare name.
func (x *examination) aboutOutcome() string {
	first, last := x.body()
	for number := last; number >= max(first, last-2); number-- {
		code, _ := x.line(number)
		if strings.HasPrefix(code, "return ") && strings.ContainsAny(code, "(.[+*<>=") {
			return fmt.Sprintf("It comes down to `%s` (line %d): see where that gets its values.", clip(strings.TrimPrefix(code, "return ")), number)
		}
	}
	return ""
}

// aboutEntry is the last resort: a function only matters if it is reached.
func (x *examination) aboutEntry() string {
	d := x.subject
	if callers := x.finding.Callers; len(callers) > 0 && callers[0].Basis == xref.Resolved {
		return fmt.Sprintf("See that your case reaches it, as from %s:%d.", callers[0].Path, callers[0].StartLine)
	}
	if in, line, found := x.useInOwnFile(); found {
		return fmt.Sprintf("It is reached from %s (line %d): see that your case goes that way.", in.Label(), line)
	}
	return fmt.Sprintf("Nothing in %s calls %s: see that your case reaches it from outside.", path.Base(d.Source.Path), d.Name)
}

// aboutQuote is the last resort for a review's finding.
func (x *examination) aboutQuote() string {
	quoted := x.subject.Source.TrimmedLine(x.quoteLine())
	code := x.subject.Source.Redacted()[quoted.Start:quoted.End]
	return fmt.Sprintf("Find an input that reaches `%s` (line %d) and shows the fault.", clip(code), x.quoteLine())
}
