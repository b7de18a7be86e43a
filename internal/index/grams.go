package index

import (
	"encoding/binary"
	"math/bits"
	resyntax "regexp/syntax"
	"slices"
	"unicode/utf8"
)

// A file's gram filter has a bit set for each run of four bytes in it, whatever
// their case. Text with a run whose bit is clear is not in the file, so a grep
// reads only a few files. Its size is a power of two, and it holds no text.
const (
	gramBytes      = 4
	minFilterBytes = 8
	maxFilterBytes = 256 << 10
	// maxFilterLoad is the share of set bits up to which a filter is halved.
	maxFilterLoad = 0.35
)

// gramHash sets the bit that tells an ASCII letter's case in every byte.
func gramHash(text []byte) uint32 {
	return uint32(uint64(binary.LittleEndian.Uint32(text)|0x20202020) * 0x9e3779b97f4a7c15 >> 32)
}

func appendGramFilter(filters, text []byte) []byte {
	size := min(max(1<<bits.Len(uint(len(text)/4)), minFilterBytes), maxFilterBytes)
	filters = append(filters, make([]byte, size)...)
	filter := filters[len(filters)-size:]
	for ; len(text) >= gramBytes; text = text[1:] {
		hash := gramHash(text)
		filter[int(hash>>3)&(len(filter)-1)] |= 1 << (hash & 7)
	}
	for len(filter) > minFilterBytes && halve(filter) {
		filter, filters = filter[:len(filter)/2], filters[:len(filters)-len(filter)/2]
	}
	return filters
}

// halve lays a filter's second half over its first, unless that would overload it.
func halve(filter []byte) bool {
	half, set := len(filter)/2, 0
	merged := func(at int) uint64 {
		return binary.LittleEndian.Uint64(filter[at:]) | binary.LittleEndian.Uint64(filter[half+at:])
	}
	for at := 0; at < half; at += 8 {
		set += bits.OnesCount64(merged(at))
	}
	if float64(set) > maxFilterLoad*float64(8*half) {
		return false
	}
	for at := 0; at < half; at += 8 {
		binary.LittleEndian.PutUint64(filter[at:], merged(at))
	}
	return true
}

// A gramQuery is what a file must have to match: all of some grams, and from each
// list of choices one. Any file meets the zero query.
type gramQuery struct {
	grams   []uint32
	choices [][]gramQuery
}

// gramsOfText leaves out the grams with bytes outside ASCII, whose case they cannot ignore.
func gramsOfText(text string) (n gramQuery) {
	for rest := []byte(text); len(rest) >= gramBytes; rest = rest[1:] {
		if slices.Max(rest[:gramBytes]) < utf8.RuneSelf {
			n.grams = append(n.grams, gramHash(rest))
		}
	}
	return n
}

func gramsOf(expression *resyntax.Regexp) (n gramQuery) {
	switch expression.Op {
	case resyntax.OpLiteral:
		return gramsOfText(string(expression.Rune))
	case resyntax.OpCapture, resyntax.OpPlus, resyntax.OpConcat:
		for _, sub := range expression.Sub {
			more := gramsOf(sub)
			n.grams, n.choices = append(n.grams, more.grams...), append(n.choices, more.choices...)
		}
	case resyntax.OpAlternate:
		n.choices = [][]gramQuery{nil}
		for _, sub := range expression.Sub {
			n.choices[0] = append(n.choices[0], gramsOf(sub))
		}
	default:
	}
	return n
}

func (n gramQuery) isMetBy(filter []byte) bool {
	for _, hash := range n.grams {
		if filter[int(hash>>3)&(len(filter)-1)]>>(hash&7)&1 == 0 {
			return false
		}
	}
	for _, choices := range n.choices {
		if !slices.ContainsFunc(choices, func(choice gramQuery) bool { return choice.isMetBy(filter) }) {
			return false
		}
	}
	return true
}

// meets reports whether a file is searchable, and may have what is needed.
func (c *catalog) meets(file int, n gramQuery) (met bool) {
	if c.IsSearchable(file) {
		r := c.records[file]
		r.home.table.Visit(gramsKey, func(filters []byte) { met = n.isMetBy(filters[r.gramsStart:][:r.gramsSize]) })
	}
	return met
}
