package syntax

import (
	"slices"
	"strings"

	"isolate-ls/internal/lang"
)

// A mask is a file as a reader without a grammar needs it.
type mask struct {
	// code has no comments. In bare, each string is also a run of quotes, so that one that spans lines is on one.
	code, bare string
	comments   []Span
	strings    []Span
	// brackets holds the pairs, in the order that they open.
	brackets []Span
	// outer holds for each pair the number of the one around it, or -1.
	outer []int32
}

func maskOf(syntax *lang.Syntax, text string) *mask {
	m := &mask{}
	code, bare := []byte(text), []byte(text)
	for region := range syntax.Scan(text) {
		span := Span{region.Start, region.End}
		if region.Kind != lang.String {
			m.comments = append(m.comments, span)
			lang.Blank(code[span.Start:span.End])
			lang.Blank(bare[span.Start:span.End])
			continue
		}
		m.strings = append(m.strings, span)
		for at := span.Start; at < span.End; at++ {
			bare[at] = '"'
		}
	}
	m.code, m.bare = string(code), string(bare)
	m.pairBrackets()
	return m
}

// pairBrackets leaves out one that is never closed. A brace closes whatever else is open inside it.
func (m *mask) pairBrackets() {
	open := []int32{-1}
	for at := range len(m.bare) {
		switch c := m.bare[at]; c {
		case '(', '[', '{':
			m.outer = append(m.outer, open[len(open)-1])
			open, m.brackets = append(open, int32(len(m.brackets))), append(m.brackets, Span{Start: at})
		case ')', ']', '}':
			opener := "([{"[strings.IndexByte(")]}", c)]
			for c == '}' && len(open) > 1 && m.bare[m.brackets[open[len(open)-1]].Start] != opener {
				open = open[:len(open)-1]
			}
			if last := len(open) - 1; last > 0 && m.bare[m.brackets[open[last]].Start] == opener {
				m.brackets[open[last]].End, open = at+1, open[:last]
			}
		}
	}
}

// after returns the offset after the byte at an offset, and after all that it opens.
func (m *mask) after(at int) int {
	if c := m.bare[at]; c != '(' && c != '[' && c != '{' {
		return at + 1
	}
	pair, _ := slices.BinarySearchFunc(m.brackets, at, func(pair Span, at int) int { return pair.Start - at })
	return max(m.brackets[pair].End, at+1)
}

// around returns the innermost pair that opens with a sign before an offset and closes after it.
func (m *mask) around(at int, sign byte) (Span, bool) {
	pair, _ := slices.BinarySearchFunc(m.brackets, at, func(pair Span, at int) int { return pair.Start - at })
	for pair--; pair >= 0; pair = int(m.outer[pair]) {
		if found := m.brackets[pair]; found.End > at && m.bare[found.Start] == sign {
			return found, true
		}
	}
	return Span{0, len(m.bare)}, false
}

// indentAt returns the indentation of the line that holds an offset.
func (m *mask) indentAt(at int) int {
	start := lineStart(m.bare, at)
	return skipSpace(m.bare[:at], start) - start
}
