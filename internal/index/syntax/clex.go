package syntax

import (
	"strings"

	"isolate-ls/internal/lang"
)

// cLexer reads C or C++ as if every branch of an #if were compiled, except
// where two branches could not stand one after the other.
type cLexer struct {
	text       string
	found      *facts
	tokens     tokens
	directives []directive
	branches   []cBranch
	now        cTally
}

// cTally counts what has been read so far.
type cTally struct{ tokens, depth, statements int }

// cBranch is an open branch of an #if.
type cBranch struct {
	start    cTally
	disabled bool // by #if 0
	// An earlier branch left a bracket open, or held only part of a statement.
	afterUnbalanced, afterFragment bool
}

func lexC(text string, found *facts) tokens {
	l := &cLexer{text: text, found: found, tokens: make(tokens, 0, len(text)/8)}
	for at := skipSpace(text, 0); at < len(text); {
		end := skipCComment(text, at)
		switch {
		case end > at:
			found.comments = append(found.comments, Span{at, end})
		case text[at] == '#' && startsLine(text, at):
			end = l.directive(at)
		default:
			end = skipCToken(text, at)
			l.emit(Span{at, end})
		}
		at = skipSpace(text, end)
	}
	found.conditions = conditionsOf(text, l.directives)
	pairC(l.tokens, text, found)
	return l.tokens
}

func (l *cLexer) emit(span Span) {
	switch l.text[span.Start] {
	case '\\':
		return
	case '{', '(':
		l.now.depth++
	case ')':
		l.now.depth--
	case '}':
		l.now.depth--
		l.now.statements++
	case ';':
		l.now.statements++
	}
	l.now.tokens++
	l.tokens = append(l.tokens, token{Span: span, text: span.of(l.text), first: startsLine(l.text, span.Start)})
}

var cSyntax = &lang.Named("c").Syntax

func skipCComment(text string, at int) int {
	if text[at] != '/' {
		return at
	}
	_, _, end := cSyntax.CommentAt(text, at)
	return end
}

func skipCToken(text string, at int) int {
	switch c := text[at]; {
	case c == '"' || c == '\'':
		end, _ := cSyntax.StringAt(text, at)
		return max(end, at+1)
	case isDigit(c):
		end := skipWord(text, at)
		for end+1 < len(text) && text[end] == '\'' && isWordByte(text[end+1]) { // 1'000
			end = skipWord(text, end+1)
		}
		return end
	case isWordByte(c):
		end := skipWord(text, at)
		if text[end-1] == 'R' && strings.HasPrefix(text[end:], `"`) { // a raw string
			end, _ = cSyntax.StringAt(text, end)
		}
		return end
	case strings.HasPrefix(text[at:], "::") || strings.HasPrefix(text[at:], "->"):
		return at + 2
	}
	return at + 1
}

// directive reads the directive at start, and returns its end.
func (l *cLexer) directive(start int) int {
	end := start + 1
	for end < len(l.text) && l.text[end] != '\n' {
		switch after := skipCComment(l.text, end); {
		case after > end:
			end = after
		case l.text[end] == '\\':
			end = min(end+2, len(l.text))
		default:
			end = skipCToken(l.text, end)
		}
	}
	d := readDirective(l.text, Span{start, end})
	l.directives = append(l.directives, d)
	switch {
	case d.word == "define":
		l.define(d)
	case d.opens():
		l.branches = append(l.branches, cBranch{start: l.now, disabled: d.line() == "#if 0"})
	case len(l.branches) == 0:
	case d.branches():
		l.endBranch()
	case d.word == "endif":
		l.endBranch()
		l.branches = l.branches[:len(l.branches)-1]
	}
	return end
}

func (l *cLexer) define(d directive) {
	text := l.text[:d.span.End]
	name := Span{Start: skipSpace(text, skipPast(text, d.span.Start, "define"))}
	name.End = skipWord(text, name.Start)
	macro := definition{kind: Macro, span: d.span, name: name}
	if strings.HasPrefix(text[name.End:], "(") {
		macro.body = trim(text, Span{skipPast(text, name.End, ")"), len(text)})
	}
	if n := len(l.directives); !name.empty() && (n < 2 || !isIncludeGuard(l.directives, n-2)) {
		l.found.definitions = append(l.found.definitions, macro)
	}
}

// endBranch takes back the tokens of a branch that repeats an earlier one's job.
func (l *cLexer) endBranch() {
	b := &l.branches[len(l.branches)-1]
	unbalanced := l.now.depth != b.start.depth
	fragment := l.now.tokens > b.start.tokens && l.now.statements == b.start.statements
	if b.disabled || unbalanced && b.afterUnbalanced || fragment && b.afterFragment {
		l.now, l.tokens = b.start, l.tokens[:b.start.tokens]
	} else {
		b.afterUnbalanced, b.afterFragment = b.afterUnbalanced || unbalanced, b.afterFragment || fragment
	}
	b.start, b.disabled = l.now, false
}

// pairC gives brackets their partners. A brace that is left open takes the next
// closing brace at the margin, so that the rest of the file is not lost in it.
func pairC(ts tokens, text string, found *facts) {
	var open []int
	for i, t := range ts {
		switch t.text {
		case "{", "(", "[":
			open = append(open, i)
		case "}", ")", "]":
			opener := string("{(["[strings.Index("})]", t.text)])
			for t.text == "}" && len(open) > 0 && ts[open[len(open)-1]].text != opener {
				found.errors = append(found.errors, ts[open[len(open)-1]].Start)
				open = open[:len(open)-1]
			}
			if len(open) == 0 || ts[open[len(open)-1]].text != opener {
				found.errors = append(found.errors, t.Start)
				continue
			}
			ts[open[len(open)-1]].partner, open = i, open[:len(open)-1]
		}
	}
	closer := 0
	for _, i := range open {
		found.errors = append(found.errors, ts[i].Start)
		closer = max(closer, i+1)
		for closer < len(ts) && (ts[closer].text != "}" || text[ts[closer].Start-1] != '\n') {
			closer++
		}
		if closer < len(ts) && ts[i].text == "{" {
			ts[i].partner = closer
		}
	}
}
