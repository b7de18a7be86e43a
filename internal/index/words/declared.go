package words

import (
	"strings"

	"isolate-ls/internal/lang"
)

// maxHeadBytes bounds the look around a word, so a minified line stays cheap.
const maxHeadBytes = 200

var statementKeywords = Set(`assert await case catch defer elif else for foreach go guard if match new
	raise return select switch throw try unless until when while with yield`)

// LooksDeclared guesses, without a parser, whether word is being defined where
// it stands. It only has to steer which files get parsed. keywordEnd is where
// the last keyword ended that a name follows.
func LooksDeclared(text string, word Word, keywordEnd int) bool {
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
	before := text[from+strings.LastIndexByte(text[from:word.Start], '\n')+1 : word.Start]
	after, _, _ := strings.Cut(text[next:min(len(text), next+maxHeadBytes)], "\n")
	if text[next] == '=' {
		return isNamedValue(before, after)
	}
	return isFunctionHead(before, after)
}

func isIndented(line string) bool { return len(line) > 0 && (line[0] == ' ' || line[0] == '\t') }

func isNamedValue(before, after string) bool {
	if !isIndented(before) {
		return !strings.ContainsAny(before, "(=#/")
	}
	return strings.HasPrefix(after, "= function") || strings.HasSuffix(after, "=> {")
}

func isFunctionHead(before, after string) bool {
	opensBody := strings.HasSuffix(after, "{")
	first, _ := Next(before, 0)
	keyword := before[first.Start:first.End]
	switch declares, _ := lang.Keyword(keyword); {
	case statementKeywords[keyword]:
		return false
	case declares:
		// A receiver or a table may stand between the keyword and the name.
		return strings.Count(before, "(") == strings.Count(before, ")")
	case strings.ContainsAny(before, "(=.\"'#/"):
		return false
	case isIndented(before):
		return opensBody || visibilityKeywords[keyword]
	}
	return !strings.HasSuffix(after, ";")
}

var visibilityKeywords = Set("private protected public")
