package tokenizer

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
)

func (t *Tokenizer) piece(text string) (int32, bool) {
	id, found := t.pieces.get(xxhash.Sum64String(text))
	return int32(id), found
}

// appendBPE starts from single characters, and merges the pair of the lowest rank until none is left.
func (t *Tokenizer) appendBPE(ids []int32, word string) []int32 {
	if id, found := t.piece(word); found && t.IgnoreMerges {
		return append(ids, id)
	}
	var parts []int32
	for _, character := range word {
		if id, found := t.piece(string(character)); found {
			parts = append(parts, id)
		}
	}
	// A merge has its rank in the high half, and its token in the low.
	merges := make([]uint64, len(parts))
	lookUp := func(at int) {
		if merges[at] = math.MaxUint64; at+1 < len(parts) {
			if merge, found := t.merges.get(pairOf(parts[at], parts[at+1])); found {
				merges[at] = merge
			}
		}
	}
	for at := range parts {
		lookUp(at)
	}
	for len(parts) > 1 {
		first := slices.Min(merges)
		if first == math.MaxUint64 {
			break
		}
		at := slices.Index(merges, first)
		parts, merges = slices.Replace(parts, at, at+2, int32(first)), slices.Delete(merges, at, at+1)
		lookUp(at)
		lookUp(max(0, at-1))
	}
	return append(ids, parts...)
}

// appendWordPiece takes the longest piece again and again.
func (t *Tokenizer) appendWordPiece(ids []int32, word string) []int32 {
	if utf8.RuneCountInString(word) > t.LongestWord {
		return append(ids, t.Unknown)
	}
	before, prefix := len(ids), ""
	for end := len(word); word != ""; end-- {
		if end == 0 {
			return append(ids[:before], t.Unknown)
		}
		if id, found := t.piece(prefix + word[:end]); found {
			ids, word, prefix = append(ids, id), word[end:], t.Continuation
			end = len(word) + 1
		}
	}
	return ids
}

// appendUnigram finds the likeliest division by Viterbi's method.
func (t *Tokenizer) appendUnigram(ids []int32, word string) []int32 {
	type arrival struct {
		score   float64
		from    int
		id      int32
		reached bool
	}
	best := make([]arrival, len(word)+1)
	for start, character := range word {
		for end := start + 1; end <= min(len(word), start+max(t.LongestPiece, utf8.UTFMax)); end++ {
			id, found := t.piece(word[start:end])
			score := t.UnknownScore
			if found {
				score = t.scores[id]
			} else if id = t.Unknown; end-start != utf8.RuneLen(character) {
				continue
			}
			if total := best[start].score + float64(score); !best[end].reached || total > best[end].score {
				best[end] = arrival{total, start, id, true}
			}
		}
	}
	before := len(ids)
	for end := len(word); end > 0; end = best[end].from {
		// Unknown characters in a row are one token.
		if id := best[end].id; id != t.Unknown || len(ids) == before || ids[len(ids)-1] != id {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids[before:])
	return ids
}
