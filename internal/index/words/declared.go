package words

import "bytes"

// maxHeadBytes bounds the look around a word, so a minified line stays cheap.
const maxHeadBytes = 200

var declaringKeywords = Set(`class def defmacro defmodule defp defprotocol define enum fn fun func function
	interface macro_rules module namespace object protocol record struct trait type typealias union`)

var statementKeywords = Set(`assert await case catch defer elif else for foreach go guard if match new
	raise return select switch throw try unless until when while with yield`)

// Declares reports whether word is a keyword that a new name follows.
func Declares(word string) bool { return declaringKeywords[word] }

// LooksDeclared guesses, without a parser, whether word is being defined where
// it stands. It only has to steer which files get parsed. keywordEnd is where
// the last word that Declares ended.
func LooksDeclared(text []byte, word Word, keywordEnd int) bool {
	if keywordEnd > 0 && word.Start-keywordEnd <= 2 && text[word.Start-1] == ' ' && text[keywordEnd] != ',' {
		return true
	}
	next := word.End
	if next < len(text) && text[next] == ' ' {
		next++
	}
	if next == len(text) || text[next] != '(' && text[next] != '=' && text[next] != '[' && text[next] != '<' {
		return false
	}
	from := max(0, word.Start-maxHeadBytes)
	before := text[from+bytes.LastIndexByte(text[from:word.Start], '\n')+1 : word.Start]
	after, _, _ := bytes.Cut(text[next:min(len(text), next+maxHeadBytes)], []byte("\n"))
	if text[next] == '=' {
		return isNamedValue(before, after)
	}
	return isFunctionHead(before, after)
}

func isIndented(line []byte) bool { return len(line) > 0 && (line[0] == ' ' || line[0] == '\t') }

func isNamedValue(before, after []byte) bool {
	if !isIndented(before) {
		return !bytes.ContainsAny(before, "(=#/")
	}
	return bytes.HasPrefix(after, []byte("= function")) || bytes.HasSuffix(after, []byte("=> {"))
}

func isFunctionHead(before, after []byte) bool {
	opensBody := bytes.HasSuffix(after, []byte("{"))
	first, _ := Next(before, 0)
	switch keyword := before[first.Start:first.End]; {
	case statementKeywords[string(keyword)]:
		return false
	case declaringKeywords[string(keyword)]:
		// A receiver or a table may stand between the keyword and the name.
		return bytes.Count(before, []byte("(")) == bytes.Count(before, []byte(")"))
	case bytes.ContainsAny(before, "(=.\"'#/"):
		return false
	case isIndented(before):
		return opensBody || visibilityKeywords[string(keyword)]
	}
	return !bytes.HasSuffix(after, []byte(";"))
}

var visibilityKeywords = Set("private protected public")
