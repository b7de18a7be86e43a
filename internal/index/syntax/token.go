package syntax

import "strings"

// token is a word, a literal or a sign, for the scanners of C and Lua.
type token struct {
	Span
	text string
	// partner is the index of the token that closes this one, and 0 if none does.
	partner int
	// first marks the first token of a line.
	first bool
}

func (t token) isWord() bool { return t.text != "" && isWordByte(t.text[0]) && !isDigit(t.text[0]) }

func (t token) isString() bool { return t.text != "" && (t.text[0] == '"' || t.text[0] == '\'') }

// tokens can be read past either end, which spares its users the checks.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// after returns the index that follows token i and all that it opens.
func (ts tokens) after(i int) int { return max(i, ts.at(i).partner) + 1 }

// blank overwrites a span with spaces, so that all offsets stay as they are.
func blank(source []byte, s Span) {
	for i := s.Start; i < s.End; i++ {
		source[i] = ' '
	}
}

// wordSet is a set of keywords or signs.
type wordSet map[string]bool

func words(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}
