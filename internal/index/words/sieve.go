package words

import (
	"iter"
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

// What a byte says about where parts of words may begin.
const (
	inWord = 1 << iota
	beginsPart
	endsPart
)

var symbols, traits = func() (symbols, traits [256]uint8) {
	for b := range 256 {
		switch lower := b | 0x20; {
		case b >= utf8.RuneSelf:
			symbols[b], traits[b] = foreign, inWord|beginsPart|endsPart
		case b == '_':
			symbols[b], traits[b] = underscore, inWord|endsPart
		case '0' <= b && b <= '9':
			symbols[b], traits[b] = digit, inWord
		case lower < 'a' || lower > 'z':
			traits[b] = endsPart
		case b == lower:
			symbols[b], traits[b] = uint8(b%32), inWord
		default:
			symbols[b], traits[b] = uint8(b%32), inWord|beginsPart
		}
	}
	symbols['y'], symbols['Y'] = symbols['i'], symbols['i']
	return symbols, traits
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

// A partStart is where a part may begin in a stretch of text, and in which of its words.
type partStart struct{ offset, word uint16 }

// Words yields the words of text that pass, each with its number among all of them.
func (s *Sieve) Words(text string) iter.Seq2[int, Word] {
	return func(yield func(int, Word) bool) {
		var starts [2048]partStart
		before, done := 0, 0 // the words of earlier stretches, and the end of the last one yielded
		for from := 0; from < len(text); from += stretchBytes {
			previous := uint8(endsPart)
			if from > 0 {
				previous = traits[text[from-1]]
			}
			count, begun := notePartStarts(&starts, text[from:min(from+stretchBytes, len(text))], previous)
			for _, start := range s.sift(starts[:count], text[from:]) {
				if at := from + int(start.offset); at >= done {
					word := wordAround(text, at)
					if done = word.End; !yield(before+int(start.word), word) {
						return
					}
				}
			}
			before += begun
		}
	}
}

// notePartStarts, like sift, has no branch that depends on the text.
func notePartStarts(starts *[2048]partStart, stretch string, previous uint8) (count, begun int) {
	for at := range len(stretch) {
		now := traits[stretch[at]]
		begun += int(now &^ previous & inWord)
		starts[count&(len(starts)-1)] = partStart{uint16(at), uint16(begun)}
		count += int(now & (now/beginsPart | previous/endsPart) & inWord)
		previous = now
	}
	return count, begun
}

func (s *Sieve) sift(starts []partStart, text string) []partStart {
	kept := 0
	for _, start := range starts {
		starts[kept] = start
		kept += passing(s, text, int(start.offset))
	}
	return starts[:kept]
}

func wordAround(text string, at int) Word {
	for at > 0 && IsWordByte(text[at-1]) {
		at--
	}
	word, _ := Next(text, at)
	return word
}
