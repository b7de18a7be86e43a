package index

import (
	"bytes"
	"encoding/binary"
	"regexp"
	resyntax "regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Pattern is a regular expression over single lines.
type Pattern struct {
	expression *regexp.Regexp
	// Every match holds one of the literals, which are folded. Looking for
	// them first is many times quicker than the expression.
	literals [][]byte
	// needs rules out most files without a match before they are read.
	needs gramQuery
}

// CompilePattern reads RE2 syntax. A pattern with no capitals ignores case.
func CompilePattern(pattern string) (*Pattern, error) {
	parsed, err := resyntax.Parse(pattern, resyntax.Perl)
	if err != nil {
		return nil, err
	}
	if !strings.ContainsFunc(escapes.ReplaceAllString(pattern, ""), unicode.IsUpper) {
		pattern = "(?i)" + pattern
	}
	expression, err := regexp.Compile(pattern)
	parsed = parsed.Simplify()
	return &Pattern{expression, requiredLiterals(parsed), gramsOf(parsed)}, err
}

var escapes = regexp.MustCompile(`\\.`)

// requiredLiterals returns strings of which any match holds one, or nil.
func requiredLiterals(expression *resyntax.Regexp) (literals [][]byte) {
	shortest := func(literals [][]byte) int {
		if literals == nil {
			return 0
		}
		return len(slices.MinFunc(literals, func(a, b []byte) int { return len(a) - len(b) }))
	}
	switch expression.Op {
	case resyntax.OpLiteral:
		if slices.Max(expression.Rune) < utf8.RuneSelf {
			return [][]byte{appendFolded(nil, []byte(string(expression.Rune)))}
		}
	case resyntax.OpCapture, resyntax.OpPlus:
		return requiredLiterals(expression.Sub[0])
	case resyntax.OpConcat:
		for _, part := range expression.Sub {
			if found := requiredLiterals(part); shortest(found) > shortest(literals) {
				literals = found
			}
		}
	case resyntax.OpAlternate:
		for _, choice := range expression.Sub {
			found := requiredLiterals(choice)
			if found == nil {
				return nil
			}
			literals = append(literals, found...)
		}
	default:
	}
	return literals
}

// Lines returns the offset of the first match in each matching line.
func (p *Pattern) Lines(text string) []int {
	var offsets []int
	p.each([]byte(text), new([]byte), func(offset int) bool {
		offsets = append(offsets, offset)
		return true
	})
	return offsets
}

func (p *Pattern) each(text []byte, folded *[]byte, visit func(offset int) bool) {
	next := make([]int, len(p.literals)) // where each literal next stands
	if p.literals != nil {
		*folded = appendFolded((*folded)[:0], text)
	}
	for at := range next {
		next[at] = -1
	}
	for start := 0; start < len(text); {
		if p.literals != nil {
			for at, literal := range p.literals {
				if next[at] < start {
					next[at] = indexFrom(*folded, literal, start)
				}
			}
			found := slices.Min(next)
			if found == len(text) {
				return
			}
			start += bytes.LastIndexByte(text[start:found], '\n') + 1
		}
		end := indexFrom(text, []byte("\n"), start)
		if match := p.expression.FindIndex(text[start:end]); match != nil && !visit(start+match[0]) {
			return
		}
		start = end + 1
	}
}

// commonBytes are the folded bytes that code has most of, the commonest first.
const commonBytes = " et)ranso0ic,lu*.dpfxmg/1h(bv=\"y2w"

// indexFrom returns len(text) if sought is not there. It leaps from one of
// sought's rarest bytes to the next, where bytes.Index goes by the first.
func indexFrom(text, sought []byte, from int) int {
	rarest, rarity := 0, uint(0)
	for at, b := range sought {
		if rank := uint(strings.IndexByte(commonBytes, b)); rank > rarity {
			rarest, rarity = at, rank
		}
	}
	for from+len(sought) <= len(text) {
		found := bytes.IndexByte(text[from+rarest:], sought[rarest])
		if found < 0 {
			break
		}
		if from += found; bytes.HasPrefix(text[from:], sought) {
			return from
		}
		from++
	}
	return len(text)
}

// appendFolded sets the bit that tells an ASCII letter's case in every byte, so offsets stay the same.
func appendFolded(folded, text []byte) []byte {
	folded = append(folded, text...)
	rest := folded[len(folded)-len(text):]
	for ; len(rest) >= 8; rest = rest[8:] {
		binary.LittleEndian.PutUint64(rest, binary.LittleEndian.Uint64(rest)|0x2020202020202020)
	}
	for at := range rest {
		rest[at] |= 0x20
	}
	return folded
}

func (p *Pattern) matches(text []byte, folded *[]byte) (matches bool) {
	p.each(text, folded, func(int) bool {
		matches = true
		return false
	})
	return matches
}
