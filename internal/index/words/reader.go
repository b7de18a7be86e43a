package words

import (
	"iter"
	"math/bits"
)

// stretchBytes is how much text gives one batch of words.
const stretchBytes = 31 * blockBytes

// A Reader finds the same words as Next, several times faster in a long text.
// It is not safe for concurrent use.
type Reader struct {
	edges [2048]int32
	batch [1024]Word
}

// Batches yields the words of text, in order. A batch is valid until the next.
func (r *Reader) Batches(text string) iter.Seq[[]Word] {
	return func(yield func([]Word) bool) {
		count := 0 // of edges; odd inside a word
		for from := 0; from < len(text); from += stretchBytes {
			to := min(from+stretchBytes, len(text))
			if count = r.noteEdges(text[from:to], from, count); to == len(text) {
				r.edges[count] = int32(to)
				count += count % 2
			}
			if !yield(r.wordsBetweenEdges(text, count/2)) {
				return
			}
			r.edges[0], count = r.edges[count&^1], count%2
		}
	}
}

func (r *Reader) noteEdges(stretch string, offset, count int) int {
	for from := 0; from < len(stretch); from += blockBytes {
		inWord := blockOf(stretch[from:]).inWord
		for edges := inWord ^ (inWord<<1 | uint64(count%2)); edges != 0; edges &= edges - 1 {
			r.edges[count] = int32(offset + from + bits.TrailingZeros64(edges))
			count++
		}
	}
	return count
}

func (r *Reader) wordsBetweenEdges(text string, count int) []Word {
	batch := r.batch[:count]
	for at := range batch {
		start, end := int(r.edges[2*at]), int(r.edges[2*at+1])
		batch[at] = Word{start, end, hashOf(text, start, end)}
	}
	return batch
}
