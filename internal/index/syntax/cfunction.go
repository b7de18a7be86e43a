package syntax

import "strings"

// function leaves of a function its type, its name and empty brackets.
func (s *skeleton) function(start int, h cHead) int {
	end, initializers := s.after(h.parameters), false
	for ; end < len(s.tokens); end = s.after(end) {
		if s.at(end).text == "requires" {
			end = s.afterRequires(end)
		}
		t, before := s.at(end), s.at(end-1)
		initializers = initializers || t.text == ":"
		if t.text == ";" || t.text == "}" || t.text == "{" && (!initializers || !before.isWord() && before.text != ">") {
			break
		}
	}
	end = s.skipOldStyleParameters(h.parameters, end)
	if d, ok := s.definedByMacro(start, h, end); ok {
		s.found.definitions = append(s.found.definitions, d)
		s.hide(start, s.after(end))
		return s.after(end)
	}
	wanted := 1
	if h.builtin || h.untyped {
		wanted = 0
	}
	s.keepWords(h.words, wanted)
	s.hide(s.empty(h.parameters), end)
	if s.at(end).text == "}" {
		return end
	}
	return s.empty(end)
}

// afterRequires returns the index after the requires clause at i: terms joined
// by && or ||, whose braces are no function body.
func (s *skeleton) afterRequires(i int) int {
	for i++; ; i += len("&&") {
		switch t := s.at(i); {
		case t.text == "requires":
			i = s.after(s.afterCall(i))
		case t.isWord():
			i = s.afterName(i)
		case t.text == "(":
			i = s.after(i)
		}
		if sign := s.at(i).text; sign != "&" && sign != "|" {
			return min(i, len(s.tokens))
		}
	}
}

// skipOldStyleParameters goes from the first semicolon of "f(a, b) int a; int b; {" to the brace.
func (s *skeleton) skipOldStyleParameters(parameters, end int) int {
	if s.at(end).text != ";" || !s.at(s.after(parameters)).isWord() {
		return end
	}
	const lookahead = 100
	for i := end; i < end+lookahead && s.at(i).text != "}"; i++ {
		if s.at(i).text == "{" {
			if s.at(i-1).text == ";" {
				return i
			}
			break
		}
	}
	return end
}

// definedByMacro reads a function such as TEST(Suite, Name) { … }, which is
// better known by its arguments than by the macro.
func (s *skeleton) definedByMacro(start int, h cHead, body int) (definition, bool) {
	macro, count := s.at(h.parameters-1), s.at(h.parameters).partner-h.parameters-1
	if len(h.words) > 0 || h.builtin || s.at(h.parameters-2).text == "::" || !s.isMacro(macro) || s.at(body).text != "{" || s.at(body).partner == 0 {
		return definition{}, false
	}
	end := s.at(s.at(body).partner).End
	first := s.at(h.parameters + 1)
	d := definition{
		kind: Function, span: Span{s.at(start).Start, end}, name: first.Span, body: Span{s.at(body).Start, end},
		titled: first.isString(), test: strings.Contains(macro.text, "TEST"),
	}
	if second := s.at(h.parameters + 3); count == 3 && first.isWord() && second.isWord() && s.at(h.parameters+2).text == "," {
		d.owner, d.name = first.Span, second.Span
	}
	return d, first.isWord() || first.isString()
}
