package syntax

import (
	"slices"
	"strings"
)

// directive is a line that starts with #.
type directive struct {
	span       Span
	word, rest string // as in "ifdef" and "LINUX"
}

func readDirective(text string, span Span) directive {
	start := skipSpace(text[:span.End], span.Start+1)
	end := skipWord(text[:span.End], start)
	return directive{span, text[start:end], strings.TrimSpace(text[end:span.End])}
}

func (d directive) opens() bool { return d.word == "if" || d.word == "ifdef" || d.word == "ifndef" }

func (d directive) branches() bool {
	return d.word == "else" || d.word == "elseif" || strings.HasPrefix(d.word, "elif")
}

func (d directive) line() string {
	const maxBytes = 200
	test, _, _ := strings.Cut(d.rest[:runeStart(d.rest, min(len(d.rest), maxBytes))], "//")
	test, _, _ = strings.Cut(test, "/*")
	return oneLine("#" + d.word + " " + test)
}

// conditionsOf gives each stretch between directives its innermost condition.
func conditionsOf(text string, directives []directive) []condition {
	type level struct{ opener, line string }
	var (
		conditions []condition
		open       = []level{{}}
	)
	for i, d := range directives {
		top := &open[len(open)-1]
		switch {
		case d.opens() && isIncludeGuard(directives, i):
			open = append(open, level{d.line(), top.line})
		case d.opens():
			open = append(open, level{d.line(), d.line()})
		case len(open) == 1:
		case d.word == "else":
			top.line = "#else of " + top.opener
		case d.branches():
			top.line = d.line()
		case d.word == "endif":
			open = open[:len(open)-1]
		}
		if line := open[len(open)-1].line; line != "" {
			end := len(text)
			if i+1 < len(directives) {
				end = directives[i+1].span.End
			}
			conditions = append(conditions, condition{Span{d.span.End, end}, line})
		}
	}
	return conditions
}

// isIncludeGuard reports whether directive i is an #ifndef X followed by a bare
// #define X, either first in the file or with X named after a header.
func isIncludeGuard(directives []directive, i int) bool {
	if i+1 == len(directives) || directives[i+1].word != "define" {
		return false
	}
	test, define := directives[i].line(), strings.Fields(directives[i+1].line())
	if len(define) < 2 || len(define) > 2 && define[2] != "1" {
		return false
	}
	name := define[1]
	parts := strings.Split(strings.Trim(name, "_"), "_")
	return (test == "#ifndef "+name || test == "#if !defined("+name+")") &&
		(i == 0 || slices.Contains([]string{"H", "HH", "HPP", "INCLUDED"}, parts[len(parts)-1]))
}

// scanConditionals reads the #if lines of C# and Swift, and hides them from the
// grammar, which accepts them in few places.
func scanConditionals(text string, source []byte, found *facts) {
	var directives []directive
	for at := 0; at < len(text); at = lineEnd(text, at) + 1 {
		line := trim(text, Span{at, lineEnd(text, at)})
		if !strings.HasPrefix(line.of(text), "#") {
			continue
		}
		if d := readDirective(text, line); d.opens() || d.branches() || d.word == "endif" {
			directives = append(directives, d)
			blank(source, line)
		}
	}
	found.conditions = conditionsOf(text, directives)
	for i := 1; i < len(directives); i++ {
		if before, after := directives[i-1], directives[i]; before.branches() && !after.opens() {
			if branch := (Span{before.span.End, after.span.Start}); isFragment(branch.of(text), text[after.span.End:]) {
				blank(source, branch)
			}
		}
	}
}

// isFragment reports whether an #else branch is part of a definition, and so
// cannot follow the branch before it.
func isFragment(branch, rest string) bool {
	continues := func(code string) bool {
		code = strings.TrimSpace(code)
		return code != "" && strings.ContainsAny(code[:1], "{;=,:)") || hasWordPrefix(code, "where")
	}
	return continues(branch) || continues(rest) || strings.Count(branch, "{") != strings.Count(branch, "}")
}
