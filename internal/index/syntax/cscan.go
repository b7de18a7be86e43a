package syntax

import (
	"path/filepath"
	"strings"
)

// The grammars of C and C++ know nothing of macros, and one error inside a
// function can cost the rest of the file. So they are shown only the skeleton
// of each declaration, at its own offsets: no directives, annotation macros,
// parameters or function bodies.

var (
	cAccessWords = words("public private protected signals Q_SIGNALS")
	cppLineHeads = []string{"namespace ", "template <", "template<", "class ", "public:", "private:", "protected:", "using ", "virtual "}
)

// cOrCPP tells the language of a header from how its lines start.
func cOrCPP(path, text string) string {
	if filepath.Ext(path) == ".c" {
		return "c"
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		for _, head := range cppLineHeads {
			// The check of the line's end keeps out the prose of comments.
			if strings.HasPrefix(line, head) && (strings.ContainsAny(line[len(line)-1:], "{;:>") || strings.Count(line, " ") == 1) {
				return "cpp"
			}
		}
	}
	return "c"
}

// skeleton chooses the tokens that the grammar is shown.
type skeleton struct {
	tokens
	found  *facts
	hidden []bool
	blocks []cBlock
	// typed is set after the body of a type, which the next words are names of.
	typed bool
}

// cBlock is the open body of a type or namespace.
type cBlock struct {
	name   string
	isType bool
}

func scanC(text string, source []byte, found *facts) {
	s := &skeleton{tokens: lexC(text, found), found: found}
	s.hidden = make([]bool, len(s.tokens))
	for i := 0; i < len(s.tokens); {
		i = s.statement(i)
	}
	blank(source, Span{0, len(source)})
	for i, t := range s.tokens {
		if !s.hidden[i] {
			copy(source[t.Start:], t.text)
		}
	}
}

func (s *skeleton) hide(from, to int) {
	for i := from; i < min(to, len(s.hidden)); i++ {
		s.hidden[i] = true
	}
}

// empty hides what the bracket at i holds, and returns the index after it.
func (s *skeleton) empty(i int) int {
	s.hide(i+1, s.at(i).partner)
	return s.after(i)
}

// annotate hides an annotation, which stays part of the definition after it.
func (s *skeleton) annotate(from, to int) {
	s.hide(from, to)
	s.found.attributes = append(s.found.attributes, Span{s.at(from).Start, s.at(to - 1).End})
}

// statement handles the statement that starts at i, and returns where the next
// one starts, which is inside it if it is a type or a namespace.
func (s *skeleton) statement(i int) int {
	typed := s.typed
	s.typed = false
	if s.at(i).text == "}" {
		if n := len(s.blocks); n > 0 {
			s.typed, s.blocks = s.blocks[n-1].isType, s.blocks[:n-1]
		}
		return i + 1
	}
	if end := s.noise(i); end > i && !typed {
		s.hide(i, end)
		return end
	}
	h := s.readHead(i)
	switch {
	case h.parameters > 0:
		return s.function(i, h)
	case s.at(h.end).text == "{" && (h.keyword != "" || s.at(h.end-1).isString()):
		return s.block(h)
	}
	s.variable(h, typed)
	end := h.end
	for end < len(s.tokens) && s.at(end).text != ";" && s.at(end).text != "}" {
		if s.at(end).text == "{" {
			s.empty(end)
		}
		end = s.after(end)
	}
	if s.at(end).text == ";" {
		end++
	}
	return end
}

// noise returns the end of what starts at i if it defines nothing: an access
// label, a macro that is a statement, or a macro on a line of its own.
func (s *skeleton) noise(i int) int {
	t := s.at(i)
	if cAccessWords[t.text] {
		for end := i + 1; end <= i+2; end++ {
			if s.at(end).text == ":" {
				return end + 1
			}
		}
	}
	end := s.afterCall(i)
	called := end > i+1
	if !t.isWord() || s.isConstructor(t) || cTypeWords[t.text] || cSpecifiers[t.text] || cAttributeWords[t.text] || !called && !s.isMacro(t) {
		return i
	}
	switch next := s.at(end); {
	case next.text == ";" && called:
		return end + 1
	case next.text == "" || next.text == "}":
		return end
	case !next.isWord() || !next.first && !cAccessWords[next.text] || strings.Contains(t.text, "DEPRECATED"):
		return i
	case s.at(end+1).text == "(" && !s.isMacro(next) && !s.isConstructor(next) && next.Start-s.at(end-1).End == 1:
		return i // a return type on the line above its function
	}
	return end
}

// block handles the head of a type, a namespace or an extern "C".
func (s *skeleton) block(h cHead) int {
	name := ""
	for n := len(h.words) - 1; n >= 0; n-- {
		if w := h.words[n]; name == "" && (n == 0 || w.to == w.from+1 && !s.isMacro(s.at(w.from)) || !h.hasPlainWord(s)) {
			name = s.at(w.from).text
		} else if s.isMacro(s.at(w.from)) {
			s.annotate(w.from, w.to)
		}
	}
	if h.keyword == "enum" {
		s.typed = true
		return s.empty(h.end)
	}
	s.blocks = append(s.blocks, cBlock{name, h.keyword != "" && h.keyword != "namespace"})
	return h.end + 1
}

// variable hides the macros around the one type and one name of a variable or typedef.
func (s *skeleton) variable(h cHead, typed bool) {
	list := h.words
	wanted := 2
	if typed || h.builtin || h.nameInParentheses {
		wanted--
	}
	if (typed || h.builtin) && h.nameInParentheses {
		wanted--
	}
	// The last word is the name, unless it is a macro after a plain one.
	if n := len(list); n > 0 && !h.nameInParentheses && (n <= wanted || s.isMacro(s.at(list[n-2].from))) && s.at(list[n-1].from+1).text != "(" {
		list, wanted = list[:n-1], wanted-1
	}
	s.hideMacros(list, wanted)
}

// hideMacros hides macros until only wanted words are left. The likeliest to be
// the type is the last one without arguments.
func (s *skeleton) hideMacros(list []cWord, wanted int) {
	surplus := len(list) - wanted
	for _, called := range [...]bool{true, false} {
		for _, w := range list {
			switch {
			case !w.macro || called != (w.to > w.from+1):
			case surplus > 0:
				s.annotate(w.from, w.to)
				surplus--
			default:
				s.hide(w.from+1, w.to) // a type such as LIST_OF(item)
			}
		}
	}
}

// function leaves of a function its type, its name and empty brackets.
func (s *skeleton) function(start int, h cHead) int {
	end, initializers := s.after(h.parameters), false
	for ; end < len(s.tokens); end = s.after(end) {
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
	s.hideMacros(h.words, wanted)
	s.hide(s.empty(h.parameters), end)
	if s.at(end).text == "}" {
		return end
	}
	return s.empty(end)
}

// skipOldStyleParameters goes from the first semicolon of "f(a, b) int a; int b; {" to the brace.
func (s *skeleton) skipOldStyleParameters(parameters, end int) int {
	if s.at(end).text != ";" || !s.at(s.after(parameters)).isWord() {
		return end
	}
	const maxTokens = 100
	for i := end; i < end+maxTokens && s.at(i).text != "}"; i++ {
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
	if h.parameters != start+1 || !s.isMacro(macro) || s.at(body).text != "{" || s.at(body).partner == 0 {
		return definition{}, false
	}
	end := s.at(s.at(body).partner).End
	first := s.at(h.parameters + 1)
	d := definition{
		kind: Function, span: Span{macro.Start, end}, name: first.Span, body: Span{s.at(body).Start, end},
		titled: first.isString(), test: strings.Contains(macro.text, "TEST"),
	}
	if second := s.at(h.parameters + 3); count == 3 && first.isWord() && second.isWord() && s.at(h.parameters+2).text == "," {
		d.owner, d.name = first.Span, second.Span
	}
	return d, first.isWord() || first.isString()
}
