package search

import (
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

// A phraseQuery is the query word for word, to find a message seen at run time in
// the format string that printed it.
type phraseQuery struct {
	// numbers gives each distinct lower-case word a number from 1.
	numbers map[string]int32
	// pairs maps two words in a row to where the second first stands.
	pairs map[[2]int32]int
	// fields counts what spaces separate, so that a path or a URL is one.
	fields int
}

func phraseQueryOf(text string) phraseQuery {
	w := phraseQuery{numbers: map[string]int32{}, pairs: map[[2]int32]int{}, fields: len(strings.Fields(text))}
	var previous int32
	for word, ok := words.Next(text, 0); ok; word, ok = words.Next(text, word.End) {
		lower := strings.ToLower(text[word.Start:word.End])
		if w.numbers[lower] == 0 {
			w.numbers[lower] = int32(len(w.numbers) + 1)
		}
		pair := [2]int32{previous, w.numbers[lower]}
		if _, seen := w.pairs[pair]; !seen && previous != 0 {
			w.pairs[pair] = word.Start
		}
		previous = pair[1]
	}
	return w
}

// A phraseMatch is a stretch of a file that repeats the query's words in order.
type phraseMatch struct {
	syntax.Span
	// words counts those repeated, and run the most with no gap between them.
	words, run int
}

const (
	// maxPlaceholderBytes is how long a gap in a phrase match may be: a placeholder,
	// or the break where a long string goes on in the next line.
	maxPlaceholderBytes = 48
	minPhraseRun        = 3
)

// A phraseMatcher is fed a file's words and collects the phrase matches.
type phraseMatcher struct {
	phrase  *phraseQuery
	phrases []phraseMatch

	previous, ordinal int32
	previousStart     int
	current           phraseMatch
	run, position     int
}

// feed takes a word that the query has, its number there, and which word of the file it is.
func (f *phraseMatcher) feed(word words.Word, number, ordinal int32) {
	previous, previousStart, follows := f.previous, f.previousStart, ordinal == f.ordinal+1
	f.previous, f.previousStart, f.ordinal = number, word.Start, ordinal
	if previous == 0 || !follows {
		return
	}
	position, paired := f.phrase.pairs[[2]int32{previous, number}]
	switch {
	case !paired:
		return
	case f.current.End > previousStart:
		f.run++
		f.current.words++
	case f.current.words > 0 && position > f.position && previousStart-f.current.End <= maxPlaceholderBytes:
		f.run = 2
		f.current.words += 2
	default:
		f.flush()
		f.run, f.current = 2, phraseMatch{Span: syntax.Span{Start: previousStart}, words: 2}
	}
	f.position, f.current.End, f.current.run = position, word.End, max(f.current.run, f.run)
}

func (f *phraseMatcher) flush() {
	if f.current.run >= minPhraseRun {
		f.phrases = append(f.phrases, f.current)
	}
	f.current = phraseMatch{}
}
