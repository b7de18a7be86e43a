package words

import (
	"iter"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// A Sieve tells from three letters that a word has none of a query's terms,
// which is far quicker than splitting and stemming it. It rests on the stemmer
// keeping a word's first three letters, but for y becoming i and a final e.
type Sieve [symbolCount * symbolCount]uint32

// The symbols that a sieve sees, beside the letters from 1 to 26.
const (
	wordEnd = 0
	digit   = iota + 26
	underscore
	foreign
	symbolCount = 32
)

var symbols = func() (symbols [256]uint8) {
	for b := range symbols {
		switch lower := b | 0x20; {
		case b >= utf8.RuneSelf:
			symbols[b] = foreign
		case b == '_':
			symbols[b] = underscore
		case '0' <= b && b <= '9':
			symbols[b] = digit
		case 'a' <= lower && lower <= 'z':
			symbols[b] = uint8(b % 32)
		}
	}
	symbols['y'], symbols['Y'] = symbols['i'], symbols['i']
	return symbols
}()

func symbolAt[T string | []byte](text T, at int) uint {
	if at < len(text) {
		return uint(symbols[text[at]])
	}
	return wordEnd
}

// NewSieve returns one that lets through only words with letters beyond ASCII.
func NewSieve() *Sieve {
	s := &Sieve{}
	for pair := range s {
		if s[pair] = 1 << foreign; pair/symbolCount == foreign || pair%symbolCount == foreign {
			s[pair] = everySymbol
		}
	}
	return s
}

const everySymbol = 1<<symbolCount - 1

// AddTerm lets through the words that have a part that stems to term, or that fold to it.
func (s *Sieve) AddTerm(term string) {
	if len(term) <= 3 && term != "e" {
		term = strings.TrimSuffix(term, "e")
	}
	row := s[symbolAt(term, 0)*symbolCount:][:symbolCount]
	switch len(term) {
	case 1:
		for second := range row {
			row[second] = everySymbol
		}
	case 2:
		row[symbolAt(term, 1)] = everySymbol
	default:
		row[symbolAt(term, 1)] |= 1<<symbolAt(term, 2) | 1<<underscore
	}
	row[underscore] = everySymbol
}

// AddWord lets through a whole word, in any case.
func (s *Sieve) AddWord(word string) {
	pair := &s[symbolAt(word, 0)*symbolCount+symbolAt(word, 1)]
	if *pair |= 1 << symbolAt(word, 2); len(word) == 1 {
		*pair = everySymbol
	}
}

// passing is 1 if the text at an offset passes, and else 0.
func passing[T string | []byte](s *Sieve, text T, at int) int {
	return int(s[(symbolAt(text, at)*symbolCount+symbolAt(text, at+1))%uint(len(s))] >> (symbolAt(text, at+2) % symbolCount) & 1)
}

func (s *Sieve) passes(folded []byte) bool { return s == nil || passing(s, folded, 0) == 1 }

// Words yields the words of text that pass, each with its number among all of them.
func (s *Sieve) Words(text string) iter.Seq2[int, Word] {
	return func(yield func(int, Word) bool) {
		var before block
		count, done := 0, 0 // the words begun in earlier blocks, and the end of the last one yielded
		for from := 0; from < len(text); from += blockBytes {
			b := blockOf(text[from:])
			wordStarts, partStarts := b.starts(before)
			for hits := s.sift(partStarts, text[from:]); hits != 0; hits &= hits - 1 {
				if at := from + bits.TrailingZeros64(hits); at >= done {
					word := wordAround(text, at)
					if done = word.End; !yield(count+bits.OnesCount64(wordStarts&(hits^(hits-1))), word) {
						return
					}
				}
			}
			before, count = b, count+bits.OnesCount64(wordStarts)
		}
	}
}

// sift returns the bits of starts at whose offsets text passes.
func (s *Sieve) sift(starts uint64, text string) (hits uint64) {
	for ; starts != 0; starts &= starts - 1 {
		at := bits.TrailingZeros64(starts)
		hits |= uint64(passing(s, text, at)) << at
	}
	return hits
}

func wordAround(text string, at int) Word {
	for at > 0 && IsWordByte(text[at-1]) {
		at--
	}
	word, _ := Next(text, at)
	return word
}
