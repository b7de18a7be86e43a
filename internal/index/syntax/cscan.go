package syntax

import "strings"

// The grammars of C and C++ know nothing of macros, and one error inside a
// function can cost the rest of the file. So they are shown only the skeleton
// of each declaration, at its own offsets: no directives, annotation macros,
// parameters or function bodies.

var cAccessWords = words("public private protected signals Q_SIGNALS")

// skeleton chooses the tokens that the grammar is shown.
type skeleton struct {
	tokens
	found  *facts
	hidden []bool
	blocks []cBlock
	// typed is set after the body of a type, which the next words are names of.
	typed bool
	// comparisonsUntil ends a stretch in which a < was found to open nothing.
	comparisonsUntil int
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
		end := min(s.statement(i), len(s.tokens))
		s.dropIfEndless(i, end)
		i = end
	}
	blank(source, Span{0, len(source)})
	for i, t := range s.tokens {
		if !s.hidden[i] {
			copy(source[t.Start:], t.text)
		}
	}
}

// dropIfEndless hides a statement too long to be a declaration, over which the
// grammar of C++ could spend a gigabyte on rival readings.
func (s *skeleton) dropIfEndless(from, to int) {
	const maxShown = 2000
	shown := 0
	for _, hidden := range s.hidden[from:to] {
		if !hidden {
			shown++
		}
	}
	if shown > maxShown {
		s.hide(from, to)
		s.found.errors = append(s.found.errors, s.at(from).Start)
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
	return s.variable(h, typed)
}

// noise returns the end of what starts at i if it defines nothing: an access
// label, an instantiation, or a macro that is a statement or on a line of its own.
func (s *skeleton) noise(i int) int {
	t := s.at(i)
	if t.text == ";" {
		return i + 1
	}
	if cAccessWords[t.text] {
		for end := i + 1; end <= i+2; end++ {
			if s.at(end).text == ":" {
				return end + 1
			}
		}
	}
	if next := s.at(i + 1).text; t.text == "extern" && next == "template" || t.text == "template" && next != "<" ||
		t.text == "using" && next == "typename" {
		return s.afterBases(i) + 1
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
	// The name is the last word that is not written like a macro, if there is one.
	name := len(h.words) - 1
	for n, w := range h.words {
		if !w.macro {
			name = n
		}
	}
	block := cBlock{isType: h.keyword != "" && h.keyword != "namespace"}
	for n, w := range h.words {
		if n == name {
			block.name = s.at(w.from).text
		} else {
			s.annotate(w.from, w.to)
		}
	}
	if h.keyword == "enum" {
		s.typed = true
		return s.empty(h.end)
	}
	s.blocks = append(s.blocks, block)
	return h.end + 1
}

// variable leaves of a variable or typedef one type and its names, and returns
// the end of the statement.
func (s *skeleton) variable(h cHead, typed bool) int {
	list, wanted := h.words, 1
	if typed || h.builtin {
		wanted = 0
	}
	// The name is the last word, but for macros after a plain one.
	for name := len(list) - 1; name >= 0 && !h.nameInParentheses; name-- {
		if w := list[name]; !w.macro || name <= wanted || list[name-1].macro {
			s.keepWords(list[name+1:], 0)
			list = list[:name]
			break
		}
	}
	s.keepWords(list, wanted)

	end, value := h.end, false
	for end < len(s.tokens) && s.at(end).text != ";" && s.at(end).text != "}" {
		t, next := s.at(end), s.after(end)
		if t.isWord() {
			next = s.afterName(end)
		}
		value = t.text != "," && (value || t.text == "=" && !h.alias)
		if before := s.at(end - 1); value || s.isMacro(t) && (before.isWord() || before.text == ")" || before.text == "]") {
			if !value {
				next = s.afterCall(end)
			}
			s.hide(end, next)
		} else if t.text == "{" || t.text == "[" {
			s.empty(end)
		}
		end = next
	}
	if s.at(end).text == ";" {
		end++
	}
	return end
}

// keepWords hides all but wanted words. Macros with arguments go first, then
// other macros, reserved words, and plain words, which must be macros in lower case.
func (s *skeleton) keepWords(list []cWord, wanted int) {
	surplus := len(list) - wanted
	for _, pass := range [...]cWord{{macro: true, called: true}, {macro: true}, {reserved: true}, {}} {
		for _, w := range list {
			switch {
			case w.macro != pass.macro || w.called != pass.called || w.reserved != pass.reserved:
			case surplus > 0:
				s.annotate(w.from, w.to)
				surplus--
			case w.called:
				s.hide(w.from+1, w.to) // a type such as LIST_OF(item)
			}
		}
	}
}
