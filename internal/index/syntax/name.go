package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// name fills in what follows from a definition's name and place, and reports
// whether it has a name at all. Names are copied, so that an outline does not
// keep its file's text alive.
func (a *assembler) name(s *Symbol, d definition, local bool) bool {
	var parent *Symbol
	// Neither another name for the same thing nor a test's title qualifies a name.
	for i := s.Parent; i >= 0 && parent == nil; i = a.symbols[i].Parent {
		if !a.isAlias(i, d) && !a.sources[i].titled {
			parent = &a.symbols[i]
		}
	}
	var qualifiers []string
	switch {
	case d.titled || d.whole || unquote(a.text, d.name) != d.name:
		s.NameAt = unquote(a.text, d.name)
	case d.kind == Impl:
		if s.NameAt = typeName(a.text, d.name); s.NameAt.empty() {
			s.NameAt = d.name
		}
	default:
		qualifiers, s.NameAt = splitName(a.text, trim(a.text, d.name))
	}
	s.Name = oneLine(cmp.Or(d.label, s.NameAt.of(a.text)))
	if s.Name == "" || s.Name == "_" {
		return false
	}
	if owner := typeName(a.text, unquote(a.text, d.owner)); !owner.empty() {
		qualifiers = append(qualifiers, owner.of(a.text))
	}
	qualifiers = slices.DeleteFunc(qualifiers, func(q string) bool { return slices.Contains(a.lang.Silent, q) })

	switch member := s.Kind.Callable() || s.Kind.isValue(); {
	case len(qualifiers) > 0 && member && !d.whole:
		s.Owner = strings.Clone(qualifiers[len(qualifiers)-1])
	case parent == nil || parent.Kind.Callable() || d.titled:
	case parent.Kind.hasMembers() && !local, s.Kind == Method:
		s.Owner = parent.Name
	}
	if s.Kind == Function && s.Owner != "" && !d.titled {
		s.Kind = Method
	}
	if s.Kind == Variable && isShouted(s.Name) {
		s.Kind = Constant
	}
	if parent != nil && !d.titled {
		qualifiers = slices.Insert(qualifiers, 0, parent.Qualified)
	}
	s.Qualified = strings.Join(append(qualifiers, s.Name), ".")
	return true
}

// splitName takes apart a name such as Pool<T>::redial, M.util:find or a.b.c.
func splitName(text string, name Span) (qualifiers []string, last Span) {
	text = text[:name.End]
	at := name.Start
	if rest := strings.TrimLeft(text[at:], ":"); skipWord(rest, 0) > 0 { // :symbol or ::Global
		at = len(text) - len(rest)
	}
	for {
		end := skipWord(text, at)
		if text[at:end] == "operator" && strings.HasSuffix(text, ")") {
			// A C++ conversion comes with its parameters, which operator() does not.
			if open := strings.LastIndexByte(text, '('); open > skipSpace(text, end) {
				name.End = skipSpaceBack(text, open)
			}
		}
		if end == at || text[at:end] == "operator" && !strings.HasPrefix(text[end:], ".") {
			return qualifiers, Span{at, name.End}
		}
		after := skipGenerics(text, end)
		if after == len(text) {
			return qualifiers, Span{at, end}
		}
		after = skipSpace(text, after)
		next := len(text) - len(strings.TrimLeft(text[after:], `.:\`))
		if next == after || next == len(text) {
			return qualifiers, Span{at, name.End}
		}
		qualifiers = append(qualifiers, text[at:end])
		at = skipSpace(text, next)
	}
}

// skipGenerics returns the offset after the <…> that starts at at, if one does.
func skipGenerics(text string, at int) int {
	depth := 0
	for i := at; i < len(text) && text[at] == '<'; i++ {
		switch text[i] {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return at
}

// typeName finds Pool in *net.Pool[T], &'a mut Pool<T> or Pool(size): the last
// word before any arguments.
func typeName(text string, written Span) Span {
	var last Span
	text = text[:written.End]
	for at := written.Start; at < len(text) && !strings.ContainsRune("<[({+", rune(text[at])); at++ {
		if end := skipWord(text, at); end > at {
			last, at = Span{at, end}, end-1
		}
	}
	return last
}

func unquote(text string, s Span) Span {
	if s.End-s.Start >= 2 && strings.ContainsRune("\"'`", rune(text[s.Start])) && text[s.End-1] == text[s.Start] {
		return trim(text, Span{s.Start + 1, s.End - 1})
	}
	return s
}
