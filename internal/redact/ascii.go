package redact

import (
	"slices"
	"strings"
)

func isUpper(b byte) bool  { return 'A' <= b && b <= 'Z' }
func isLower(b byte) bool  { return 'a' <= b && b <= 'z' }
func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isLetter(b byte) bool { return (b|' ')-'a' < 26 }
func isAlnum(b byte) bool  { return alnums[b] }

// alnums spares the scanners a branch that cannot be predicted.
var alnums = func() (table [256]bool) {
	for b := range table {
		table[b] = isLetter(byte(b)) || isDigit(byte(b))
	}
	return table
}()

// spanOf returns the length of the longest prefix made of members.
func spanOf(text string, member func(byte) bool) int {
	length := 0
	for length < len(text) && member(text[length]) {
		length++
	}
	return length
}

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

const (
	blanks     = " \t"
	whitespace = " \t\r\n"
	digits     = "0123456789"
	quotes     = "\"'`"
	brackets   = "()[]{}<>"
)

func isWordByte(b byte) bool       { return isAlnum(b) || b == '_' }
func isNameByte(b byte) bool       { return isWordByte(b) || b == '-' || b == '.' }
func isBase64(b byte) bool         { return isAlnum(b) || b == '+' || b == '/' || b == '=' }
func isVisible(b byte) bool        { return b > ' ' }
func isLineEnd(b byte) bool        { return b == '\n' || b == '\r' }
func isContinuation(b byte) bool   { return b&0xC0 == 0x80 }
func isIn(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }

func hasPrefixIn(text, set string) bool { return text != "" && isIn(text[0], set) }
func hasSuffixIn(text, set string) bool { return text != "" && isIn(text[len(text)-1], set) }

func consistsOf(text string, member func(byte) bool) bool { return spanOf(text, member) == len(text) }

// suffixOf returns the longest suffix made of members.
func suffixOf(text string, member func(byte) bool) string {
	start := len(text)
	for start > 0 && member(text[start-1]) {
		start--
	}
	return text[start:]
}

func count(text string, member func(byte) bool) (members int) {
	for i := range len(text) {
		if member(text[i]) {
			members++
		}
	}
	return members
}

// words splits text at signs, digits and changes of case, into lower case.
func words(text string) []string {
	all := make([]string, 0, 8)
	for at := 0; at < len(text); {
		length := spanOf(text[at:], isUpper)
		if small := spanOf(text[at+length:], isLower); length <= 1 || small == 1 && text[at+length] == 's' {
			length += small
		} else if small > 0 {
			length-- // the last capital of APIKey begins the next word
		}
		if length > 0 {
			all = append(all, strings.ToLower(text[at:at+length]))
		}
		at += max(length, 1)
	}
	return all
}

func hasWordIn(text string, vocabulary map[string]bool) bool {
	return slices.ContainsFunc(words(text), func(word string) bool { return vocabulary[word] })
}
