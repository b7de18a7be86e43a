// Package words turns code and questions into the same search terms: it finds
// words, splits identifiers and stems their parts.
package words

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

const (
	// maxWordBytes leaves out base64 and other blobs, which nobody searches for.
	maxWordBytes = 96
	// maxNumberDigits keeps status codes and ports, but not tables of constants.
	maxNumberDigits = 5
)

// Word is a run of letters, digits and underscores in a text.
type Word struct {
	Start, End int
	// Hash tells spellings apart, so that each is analysed only once. It is never 0.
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
	start := from
	for start < len(text) && !IsWordByte(text[start]) {
		start++
	}
	end := start
	for end < len(text) && IsWordByte(text[end]) {
		end++
	}
	return Word{start, end, hashOf(text, start, end)}, end > start
}

// hashOf takes sixteen bytes at a step. Its constants hold spaces, so that no
// word can cancel one.
func hashOf[T string | []byte](text T, start, end int) (hash uint64) {
	for ; start < end; start += 16 {
		var low, high uint64
		if start+16 <= len(text) {
			low, high = eightBytes(text[start:start+8]), eightBytes(text[start+8:start+16])
		} else {
			var last [16]byte
			copy(last[:], text[start:])
			low, high = eightBytes(last[:8]), eightBytes(last[8:])
		}
		mask := &prefixMasks[min(end-start, 16)]
		over, product := bits.Mul64(low&mask[0]^0x9e3779b97f204c15^hash, high&mask[1]^0xd6e8fe206659fd93)
		hash = over ^ product
	}
	return hash | 1
}

func eightBytes[T string | []byte](b T) uint64 {
	_ = b[7]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

// prefixMasks keeps the first so many of sixteen bytes.
var prefixMasks = func() (masks [17][2]uint64) {
	for size := range masks {
		for at := range size {
			masks[size][at/8] |= 0xff << (at % 8 * 8)
		}
	}
	return masks
}()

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
