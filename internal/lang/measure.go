package lang

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// CommentAt measures the comment that starts at an offset. Its words are
// text[from:to], and end is at if there is none. One left open ends with the text.
func (s *Syntax) CommentAt(text string, at int) (from, to, end int) {
	rest := text[at:]
	startsRest := func(marker string) bool { return strings.HasPrefix(rest, marker) }
	for _, block := range s.BlockComments {
		if !startsRest(block.Open) || block.AtMargin && at > 0 && text[at-1] != '\n' {
			continue
		}
		if size, closer := opening(rest, block.Open, block.Close, block.Tagged); size > 0 {
			to = blockEnd(text, at+size, block, closer)
			return at + size, to, min(to+len(closer), len(text))
		}
	}
	marker := slices.IndexFunc(s.LineComments, startsRest)
	if marker < 0 || slices.ContainsFunc(s.NotComments, startsRest) || s.SpacedComments && at > 0 && text[at-1] > ' ' && text[at-1] != ';' {
		return at, at, at
	}
	end = lineEnd(text, at)
	return at + len(s.LineComments[marker]), end, end
}

// opening returns the size of the opener that text starts with, and what closes it.
func opening(text, opener, closer string, tagged *regexp.Regexp) (int, string) {
	if tagged == nil {
		return len(opener), cmp.Or(closer, opener)
	}
	found := tagged.FindStringSubmatch(text[:min(len(text), maxMarkerBytes)])
	if found == nil {
		return 0, ""
	}
	return len(found[0]), strings.Replace(cmp.Or(closer, "$1"), "$1", found[1], 1)
}

func blockEnd(text string, at int, block Block, closer string) int {
	for depth := 1; ; at += len(closer) {
		length := strings.Index(text[at:], closer)
		if length < 0 {
			return len(text)
		}
		if block.Nests {
			depth += strings.Count(text[at:at+length], block.Open)
		}
		if at, depth = at+length, depth-1; depth == 0 {
			return at
		}
	}
}

// StringAt measures the string that starts at an offset; end is at if there is
// none. One that is not closed ends with its line, or with the text if it may span lines.
func (s *Syntax) StringAt(text string, at int) (end int, closed bool) {
	q, size, closer := s.quoteAt(text, at)
	if q == nil || q.Heredoc {
		return at, false
	}
	return (&scanner{Syntax: s, text: text}).quoted(q, at, at+size, closer)
}

func (s *Syntax) quoteAt(text string, at int) (q *Quote, size int, closer string) {
	for number := range s.Quotes {
		if q = &s.Quotes[number]; !strings.HasPrefix(text[at:], q.Open) {
			continue
		}
		before := wordBefore(text, at)
		inNumber := before != "" && before[0] <= '9' // as in 1'000
		if inNumber || q.Prefixes != nil && !slices.Contains(q.Prefixes, before) || q.Char && !isCharacter(text[at+1:]) {
			continue
		}
		if size, closer = opening(text[at:], q.Open, q.Close, q.Tagged); size > 0 {
			return q, size, closer
		}
	}
	return nil, 0, ""
}

func isCharacter(rest string) bool {
	_, size := utf8.DecodeRuneInString(rest)
	return strings.HasPrefix(rest, `\`) || strings.HasPrefix(rest[size:], "'")
}
