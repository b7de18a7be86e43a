// Package words turns code and questions into the same search terms: it finds
// words, splits identifiers and stems their parts.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/cespare/xxhash/v2"
)

const (
	// maxWordBytes leaves out base64 and other blobs, which nobody searches for.
	maxWordBytes = 96
	// maxNumberDigits keeps status codes and ports, but not tables of constants.
	maxNumberDigits = 5
)

// Term is the hash of a stem or a folded identifier. The index holds no
// strings, so anything fuzzy is done by looking up variants of the query.
type Term uint64

// TermOf hashes text that is already stemmed or folded.
func TermOf(text string) Term { return Term(xxhash.Sum64String(text)) }

// Word is a run of letters, digits and underscores in a text.
type Word struct {
	Start, End int
	// Hash tells spellings apart, so that each is analysed only once.
	Hash uint64
}

var isWordByte = func() (table [256]bool) {
	for b := range table {
		table[b] = b >= utf8.RuneSelf || b == '_' || unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b))
	}
	return table
}()

// IsWordByte reports whether b can be part of a Word.
func IsWordByte(b byte) bool { return isWordByte[b] }

// Next returns the first word at or after from, without allocating.
func Next[T string | []byte](text T, from int) (Word, bool) {
	const fnvOffset, fnvPrime = 14695981039346656037, 1099511628211
	at := from
	for at < len(text) && !isWordByte[text[at]] {
		at++
	}
	word := Word{Start: at, Hash: fnvOffset}
	for ; at < len(text) && isWordByte[text[at]]; at++ {
		word.Hash = (word.Hash ^ uint64(text[at])) * fnvPrime
	}
	word.End = at
	return word, word.End > word.Start
}

// Split returns the lower-case parts of an identifier or a phrase:
// "parseHTTPRange_v2" gives parse, http, range and v2. Scripts written without
// spaces give overlapping pairs of characters.
func Split(text string) []string {
	var parts []string
	start := -1
	var previous rune
	flush := func(end int) {
		if start >= 0 && end-start <= maxWordBytes {
			parts = append(parts, strings.ToLower(text[start:end]))
		}
		start = -1
	}
	for at, r := range text {
		switch {
		case isUnspaced(r):
			flush(at)
			if isUnspaced(previous) {
				parts = append(parts, string([]rune{previous, r}))
			}
		case !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r):
			flush(at)
		case start < 0:
			start = at
		case startsPart(previous, r, text[at+utf8.RuneLen(r):]):
			flush(at)
			start = at
		}
		previous = r
	}
	flush(len(text))
	return parts
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func startsPart(previous, current rune, rest string) bool {
	if !unicode.IsUpper(current) {
		return false
	}
	if unicode.IsLower(previous) {
		return true
	}
	next, size := utf8.DecodeRuneInString(rest)
	after, _ := utf8.DecodeRuneInString(rest[size:])
	pluralAcronym := next == 's' && !unicode.IsLower(after)
	return unicode.IsLower(next) && !pluralAcronym
}

// Fold removes case and separators, so that every style of a name is equal.
func Fold(name string) string { return strings.Join(Split(name), "") }

// Stem returns the English stem of a lower-case part.
func Stem(part string) string {
	if len(part) <= 3 {
		return part
	}
	env := snowballstem.NewEnv(part)
	english.Stem(env)
	return env.Current()
}

// Analyzer gives the terms of words, remembering the stems it has met. It is
// not safe for concurrent use.
type Analyzer struct{ stems map[string]Term }

// AppendTerms adds the terms under which word is indexed: the stem of each
// part, a part's letters without its trailing digits, and the folded whole.
func (a *Analyzer) AppendTerms(terms []Term, word string) []Term {
	if word == "" || IsNoise(word) {
		return terms
	}
	parts := Split(word)
	for _, part := range parts {
		terms = append(terms, a.stemTerm(part))
		if letters := strings.TrimRight(part, "0123456789"); len(letters) > 2 && letters != part {
			terms = append(terms, a.stemTerm(letters))
		}
	}
	if len(parts) > 1 {
		terms = append(terms, TermOf(strings.Join(parts, "")))
	}
	return terms
}

func (a *Analyzer) stemTerm(part string) Term {
	term, known := a.stems[part]
	if !known {
		if a.stems == nil {
			a.stems = map[string]Term{}
		}
		term = TermOf(Stem(part))
		a.stems[part] = term
	}
	return term
}

// IsNoise reports whether a word is a long number or a blob, which is not indexed.
func IsNoise[T string | []byte](word T) bool {
	if word[0] >= '0' && word[0] <= '9' {
		return len(word) > maxNumberDigits || len(word) > 2 && word[1] == 'x'
	}
	if len(word) <= maxWordBytes {
		return false
	}
	// A long run with non-ASCII bytes is a sentence in a script without spaces.
	for at := range len(word) {
		if word[at] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
