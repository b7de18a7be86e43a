package syntax

import (
	"strings"
	"unicode/utf8"
)

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

func isWordByte(c byte) bool {
	return isLower(c) || isUpper(c) || isDigit(c) || c == '_' || c == '$' || c >= utf8.RuneSelf
}

// isShouted reports whether word is written like MAX_SIZE.
func isShouted(word string) bool {
	capitals := 0
	for i := range len(word) {
		if c := word[i]; isUpper(c) {
			capitals++
		} else if c != '_' && !isDigit(c) {
			return false
		}
	}
	return capitals > 1
}

func skipSpace(text string, at int) int {
	for at < len(text) && isSpace(text[at]) {
		at++
	}
	return at
}

func skipSpaceBack(text string, at int) int {
	for at > 0 && isSpace(text[at-1]) {
		at--
	}
	return at
}

func skipWord(text string, at int) int {
	for at < len(text) && isWordByte(text[at]) {
		at++
	}
	return at
}

// skipPast returns the offset after the next closer, or the end of text.
func skipPast(text string, at int, closer string) int {
	if i := strings.Index(text[at:], closer); i >= 0 {
		return at + i + len(closer)
	}
	return len(text)
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

func lineEnd(text string, at int) int {
	if i := strings.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i
	}
	return len(text)
}

// startsLine reports whether only indentation comes before at on its line.
func startsLine(text string, at int) bool {
	for at > 0 && (text[at-1] == ' ' || text[at-1] == '\t') {
		at--
	}
	return at == 0 || text[at-1] == '\n'
}

// runeStart moves at back to the first byte of its character.
func runeStart(text string, at int) int {
	for i := at; i > 0 && i > at-utf8.UTFMax; i-- {
		if i == len(text) || utf8.RuneStart(text[i]) {
			return i
		}
	}
	return at
}

func trim(text string, s Span) Span {
	s.Start = skipSpace(text[:s.End], s.Start)
	s.End = s.Start + skipSpaceBack(s.of(text), s.End-s.Start)
	return s
}

func hasWordPrefix(text, prefix string) bool {
	return strings.HasPrefix(text, prefix) && (len(text) == len(prefix) || !isWordByte(text[len(prefix)]))
}

// oneLine joins continued lines and squeezes white space.
func oneLine(text string) string {
	return strings.Clone(strings.Join(strings.Fields(strings.ReplaceAll(text, "\\\n", " ")), " "))
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

func skipWordBack(text string, at int) int {
	for at > 0 && isWordByte(text[at-1]) {
		at--
	}
	return at
}
