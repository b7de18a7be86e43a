// Package tokens cuts code into what a formatter leaves alone, so that two
// versions can be compared regardless of their layout.
//
// Digests are stored with verdicts. A change to what Split returns turns them
// stale, so it needs a new version of the store.
package tokens

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"isolate-ls/internal/index/syntax"
)

// Token is a word, a string or a sign.
type Token struct {
	syntax.Span
	Text string
	// Comment marks a word of a comment. The comment's markers are no tokens.
	Comment bool
	// nesting is 0 unless the token starts a line where that matters.
	nesting int
}

func (t Token) is(texts ...string) bool { return slices.Contains(texts, t.Text) }

// Digest identifies a run of tokens.
func Digest(tokens []Token) string {
	var encoded []byte
	for _, t := range tokens {
		kind := t.nesting << 1
		if t.Comment {
			kind |= 1
		}
		encoded = binary.AppendUvarint(binary.AppendUvarint(encoded, uint64(kind)), uint64(len(t.Text)))
		encoded = append(encoded, t.Text...)
	}
	return Hash(string(encoded))
}

// Hash is a short SHA-256 of some strings.
func Hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:12])
}

// IsWordByte reports whether b can be part of a name or a number.
func IsWordByte(b byte) bool {
	return b == '_' || b >= 0x80 || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

// Letters returns only the word bytes of text. Equal tokens have equal letters.
func Letters[Text string | []byte](text Text) []byte {
	letters := make([]byte, 0, len(text))
	for at := range len(text) {
		if IsWordByte(text[at]) {
			letters = append(letters, text[at])
		}
	}
	return letters
}

// A bracket is one that is open.
type bracket struct {
	commas int
	// tuple is set if a lone trailing comma would change the meaning.
	tuple bool
}

type lexer struct {
	dialect
	text     string // ends where the span does
	at       int
	tokens   []Token
	open     []bracket
	indents  []int
	previous Token // the last that is no comment
	// inDirective and inFence are set where every line break matters.
	inDirective, inFence bool
}

// Split returns the tokens of span in text, which is the content of file.
func Split(language, file, text string, span syntax.Span) []Token {
	l := &lexer{dialect: dialectOf(language, file), text: text[:span.End], at: span.Start}
	l.tokens = make([]Token, 0, (span.End-span.Start)/5)
	for l.at < len(l.text) {
		switch rest := l.text[l.at:]; {
		case isSpace(rest[0]):
			l.at++
		case l.layout >= fields:
			l.add(l.fieldEnd())
		case strings.HasPrefix(rest, "\\\n"):
			l.at++
		default:
			if from, to, end := l.CommentAt(l.text, l.at); end > l.at {
				l.comment(from, to, end)
			} else {
				l.add(l.tokenEnd())
			}
		}
	}
	return l.tokens
}

func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

func (l *lexer) fieldEnd() int {
	end := l.at
	for end < len(l.text) && !isSpace(l.text[end]) {
		end++
	}
	return end
}

// comment adds the words between from and end, and goes on at after.
func (l *lexer) comment(from, end, after int) {
	whole := l.text
	for l.text, l.at = whole[:end], from; l.at < end; l.at++ {
		start := l.at
		l.at = l.fieldEnd()
		if word := whole[start:l.at]; strings.Trim(word, "*/") != "" {
			l.tokens = append(l.tokens, Token{Span: syntax.Span{Start: start, End: l.at}, Text: word, Comment: true})
		}
	}
	l.text, l.at = whole, after
}

func (l *lexer) tokenEnd() int {
	first, end := l.text[l.at], l.at+1
	switch {
	case IsWordByte(first):
		for end < len(l.text) && IsWordByte(l.text[end]) {
			end++
		}
	case first == '"' || first == '\'' || first == '`':
		return l.stringEnd()
	case end < len(l.text) && l.text[end] == first && strings.IndexByte("+-&|*/", first) >= 0:
		end++
	}
	return end
}

// stringEnd takes a quote that is never closed for a sign.
func (l *lexer) stringEnd() int {
	rest := l.text[l.at:]
	isLifetime := l.lifetimes && rest[0] == '\'' && len(rest) > 2 && rest[1] != '\\' && rest[2] != '\''
	if length, closed := l.StringAt(rest, 0); closed && !isLifetime {
		return l.at + length
	}
	return l.at + 1
}

func (l *lexer) add(end int) {
	t := Token{Span: syntax.Span{Start: l.at, End: end}, Text: l.text[l.at:end]}
	if gap := l.text[l.previous.End:t.Start]; l.previous.Text == "" || strings.Contains(gap, "\n") && !strings.Contains(gap, "\\\n") {
		t.nesting = l.startLine(t)
	}
	if l.layout < fields {
		l.trackBrackets(t)
	}
	l.tokens, l.previous, l.at = append(l.tokens, t), t, end
}

// startLine returns the nesting of a token that is the first of its line.
func (l *lexer) startLine(t Token) int {
	afterDirective := l.inDirective
	l.inDirective = l.directives && t.Text == "#"
	switch l.layout {
	case free:
		if afterDirective || l.previous.is("return", "yield", "break", "continue") && t.Text != "}" {
			return 1
		}
	case lines:
		if !t.is(".", ")", "]", "}", "|") && !l.previous.is("", ",", "(", "[", "{", "=", ".", "&", "&&", "|", "||") {
			return 1
		}
	case indented:
		// Scala nests by indentation inside braces too.
		if len(l.open) == 0 || !l.tuples && t.Text != ")" && l.previous.Text != "(" && l.previous.Text != "," {
			return l.depthOf(t)
		}
	case fields:
		return l.depthOf(t)
	case prose:
		l.inFence = l.inFence != strings.HasPrefix(t.Text, "```")
		before := len(l.indents)
		if depth := l.depthOf(t); l.inFence || depth != before {
			return depth
		}
	}
	return 0
}

// depthOf counts levels of indentation, so that their width does not matter.
func (l *lexer) depthOf(t Token) int {
	line := l.text[strings.LastIndexByte(l.text[:t.Start], '\n')+1:]
	width := len(line) - len(strings.TrimLeft(line, " \t"))
	for len(l.indents) > 0 && l.indents[len(l.indents)-1] >= width {
		l.indents = l.indents[:len(l.indents)-1]
	}
	l.indents = append(l.indents, width)
	return len(l.indents)
}

// trackBrackets also drops the trailing comma that formatters add and remove.
func (l *lexer) trackBrackets(t Token) {
	last := len(l.open) - 1
	switch {
	case t.Text == "(" || t.Text == "[" || t.Text == "{":
		attached := l.previous.End == t.Start && l.previous.Text != "" && l.previous.Text != "return" &&
			(IsWordByte(l.previous.Text[0]) || l.previous.is(")", "]", ">", "!"))
		l.open = append(l.open, bracket{tuple: l.tuples && (t.Text == "(" && !attached || t.Text == "[" && attached && l.previous.Text != "!")})
	case last < 0:
	case t.Text == ",":
		l.open[last].commas++
	case t.Text == ")" || t.Text == "]" || t.Text == "}":
		if l.previous.Text == "," && (!l.open[last].tuple || l.open[last].commas > 1) {
			comma := len(l.tokens) - 1
			for l.tokens[comma].Comment {
				comma--
			}
			l.tokens = slices.Delete(l.tokens, comma, comma+1)
		}
		l.open = l.open[:last]
	}
}
