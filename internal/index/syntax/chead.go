package syntax

import "strings"

var (
	cTypeWords  = words("void char short int long float double signed unsigned bool auto _Bool __int64 __int128")
	cSpecifiers = words(`static extern inline const volatile restrict register typedef constexpr consteval constinit
		virtual explicit friend mutable thread_local typename final export`)
	cQualifiers     = words("const volatile noexcept override final throw requires try asm")
	cBlockWords     = words("struct class union enum namespace")
	cAttributeWords = words("__attribute__ __attribute __declspec alignas _Alignas __asm__ asm")
)

// cHead is what comes before a statement's parameters, value or body.
type cHead struct {
	// words could each be a type, a name or a macro. A function's own name is not among them.
	words      []cWord
	keyword    string // the first of cBlockWords
	parameters int    // where a function's parameters open, and else 0
	end        int

	builtin           bool // the type is a keyword
	untyped           bool // a constructor, a destructor or a conversion
	alias             bool // using or concept, which cannot do without their value
	nameInParentheses bool // as in a pointer to a function
}

// cWord is a run of tokens: a qualified name with its template arguments, or a
// macro with its arguments.
type cWord struct {
	from, to      int
	macro, called bool
	reserved      bool // it starts with __, as __cdecl does
}

// isMacro goes by convention, since most macros are defined in other files.
func (s *skeleton) isMacro(t token) bool {
	return (isShouted(t.text) || strings.HasPrefix(t.text, "__") && strings.HasSuffix(t.text, "__")) && !s.isConstructor(t)
}

func (s *skeleton) isConstructor(t token) bool {
	return len(s.blocks) > 0 && s.blocks[len(s.blocks)-1].isType && s.blocks[len(s.blocks)-1].name == t.text
}

// afterCall returns the index after the word at i and its arguments, if it has any.
func (s *skeleton) afterCall(i int) int {
	if s.at(i+1).text == "(" && !s.holdsName(i+1) {
		return s.after(i + 1)
	}
	return i + 1
}

// holdsName tells the first parentheses of "int (*name)(void)" from arguments.
func (s *skeleton) holdsName(i int) bool {
	next := s.at(s.after(i)).text
	return s.at(i+1).text == "*" && s.at(i+2).text != "," || next == "(" || next == "[" && s.at(s.after(i)+1).text != "["
}

// afterAngles returns the index after the template arguments that open at i.
func (s *skeleton) afterAngles(i int) int {
	const lookahead = 500
	if s.at(i).text != "<" || i < s.comparisonsUntil {
		return i
	}
	depth := 0
	for j := i; j < len(s.tokens) && s.at(j).text != ";"; j = s.after(j) {
		if j > i+lookahead {
			s.comparisonsUntil = j
			break
		}
		switch s.at(j).text {
		case "<":
			if before := s.at(j - 1); before.isWord() && s.at(j+1).text != "<" && s.at(j+1).text != "=" {
				depth++
			}
		case ">":
			if depth--; depth <= 0 {
				return j + 1
			}
		}
	}
	return i
}

// afterName returns the index after a name such as a::b<c>::~d, whose template
// arguments it hides.
func (s *skeleton) afterName(i int) int {
	for {
		end := max(s.afterAngles(i+1), i+1)
		s.hide(i+2, end-1)
		if s.at(end).text != "::" {
			return end
		}
		if i = end + 1; s.at(i).text == "~" || s.at(i).text == "template" {
			i++
		}
		if s.at(i).text == "operator" || !s.at(i).isWord() {
			return i
		}
	}
}

func (s *skeleton) readHead(start int) cHead {
	var h cHead
	i := start
	for done := false; !done && i < len(s.tokens); {
		i, done = s.readHeadPart(&h, i)
	}
	h.end = min(i, len(s.tokens))
	if h.parameters == 0 && !h.nameInParentheses {
		s.findShoutedFunction(&h)
	}
	return h
}

// readHeadPart reads one word or sign, and reports whether the head ends at next.
func (s *skeleton) readHeadPart(h *cHead, i int) (next int, done bool) {
	switch t := s.at(i); {
	case t.text == "[" && s.at(i+1).text == "[":
		s.annotate(i, s.after(i))
		return s.after(i), false
	case cAttributeWords[t.text]:
		s.annotate(i, s.after(i+1))
		return s.after(i + 1), false
	case t.text == "template" && s.at(i+1).text == "<":
		return s.afterName(i), false
	case t.text == "requires":
		end := s.afterRequires(i)
		s.hide(i, end)
		return end, false
	case t.text == "decltype":
		h.builtin = true
		return s.afterCall(i), false
	case t.text == "operator":
		return s.readOperator(h, i), true
	case t.text == "using" || t.text == "concept":
		h.alias, h.builtin = true, true
	case cTypeWords[t.text]:
		h.builtin = true
	case cBlockWords[t.text]:
		if h.keyword == "" {
			h.keyword = t.text
		}
	case t.text == "~" || t.text == "explicit":
		h.untyped = true
	case cSpecifiers[t.text], t.isString(), t.text == "*", t.text == "&", t.text == "::":
	case t.isWord():
		return s.readWord(h, i)
	case t.text == ":" && h.keyword != "":
		end := s.afterBases(i)
		if h.keyword == "enum" {
			s.hide(i, end)
		}
		return end, true
	case t.text == "(":
		h.nameInParentheses = true
		if end := s.afterName(i + 1); s.at(i+1).isWord() && s.at(end).text == "*" { // a calling convention or a class
			s.hide(i+1, end)
		}
		if parameters := s.after(i); s.at(parameters).text == "(" {
			s.empty(parameters)
			if s.at(i).partner == i+2 && s.at(parameters).partner > 0 { // as in int (name)(void)
				s.hidden[i], s.hidden[i+2], h.parameters = true, true, parameters
			}
		}
		return i, true
	default:
		return i, true
	}
	return i + 1, false
}

func (s *skeleton) readWord(h *cHead, i int) (next int, done bool) {
	end := s.afterName(i)
	if s.at(end-1).text == "::" {
		if s.at(end).text == "*" { // a pointer to a member
			s.hide(i, end)
		}
		return end, false
	}
	if end == i+1 && (s.isMacro(s.at(i)) || s.isTypeMacro(h, i) || s.isReservedMacro(i)) {
		end = s.afterCall(i)
		h.words = append(h.words, cWord{from: i, to: end, macro: true, called: end > i+1})
		return end, false
	}
	if s.at(end).text == "(" && s.at(end).partner > 0 && !s.holdsName(end) && !isLiteral(s.at(end+1)) {
		h.parameters = end
		h.untyped = h.untyped || s.at(end-2).text == "~" || s.isConstructor(s.at(i))
		return end, true
	}
	h.words = append(h.words, cWord{from: i, to: end, reserved: strings.HasPrefix(s.at(i).text, "__")})
	return end, false
}

// isTypeMacro recognises list_of(item) in "list_of(item) name" by the name after it.
func (s *skeleton) isTypeMacro(h *cHead, i int) bool {
	next := s.at(s.afterCall(i))
	return s.afterCall(i) > i+1 && len(h.words) == 0 && !h.builtin && !next.first &&
		(next.text == "*" || next.isWord() && !cQualifiers[next.text] && !s.isMacro(next))
}

// isReservedMacro recognises an annotation such as __printf(1, 2).
func (s *skeleton) isReservedMacro(i int) bool {
	return strings.HasPrefix(s.at(i).text, "__") && s.at(i+1).text == "(" && isLiteral(s.at(i+2))
}

func isLiteral(t token) bool { return t.isString() || t.text != "" && isDigit(t.text[0]) }

func (s *skeleton) readOperator(h *cHead, i int) int {
	name := s.at(i + 1)
	h.untyped = name.isWord() && name.text != "new" && name.text != "delete"
	const lookahead = 30
	j := i + 2
	if h.untyped {
		j = s.afterName(i + 1)
	}
	for limit := j + lookahead; j < limit; j++ {
		if s.at(j).text == "(" && s.at(j).partner > 0 {
			h.parameters = j
			return j
		}
	}
	return i + 1
}

// afterBases returns the end of the list of types that starts at i.
func (s *skeleton) afterBases(i int) int {
	for i < len(s.tokens) && !strings.ContainsAny(s.at(i).text[:1], "{;}") {
		if s.at(i).isWord() {
			i = s.afterName(i)
		} else {
			i = s.after(i)
		}
	}
	return i
}

// findShoutedFunction takes a call that looked like a macro for the function
// itself, as in "int CRC32(int)", when nothing else in the head can be a name.
func (s *skeleton) findShoutedFunction(h *cHead) {
	ender := s.at(h.end).text
	if h.keyword == "namespace" || ender != ";" && ender != "{" && ender != ":" {
		return
	}
	types := 0
	if h.builtin {
		types++
	}
	for n, w := range h.words {
		switch {
		case !w.macro:
			types++
		case !w.called || isLiteral(s.at(w.from+2)) || types > 1 || h.keyword != "" && ender == "{" && types == 0:
		case types == 1 || n == len(h.words)-1:
			h.words, h.parameters = h.words[:n], w.from+1
			return
		}
	}
}
