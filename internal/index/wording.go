package index

import (
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

// A wording is the query word for word, to find a message seen at run time in
// the format string that printed it.
type wording struct {
	// numbers gives each distinct lower-case word a number from 1.
	numbers map[string]int32
	// pairs maps two words in a row to where the second first stands.
	pairs map[[2]int32]int
	// fields counts what spaces separate, so that a path or a URL is one.
	fields int
}

func wordingOf(text string) wording {
	w := wording{numbers: map[string]int32{}, pairs: map[[2]int32]int{}, fields: len(strings.Fields(text))}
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

// An echo is a stretch of a file that repeats the query's words in order.
type echo struct {
	syntax.Span
	// words counts those repeated, and run the most with no gap between them.
	words, run int
}

const (
	// maxPlaceholderBytes is how long a gap in an echo may be: a placeholder,
	// or the break where a long string goes on in the next line.
	maxPlaceholderBytes = 48
	minEchoRun          = 3
)

// An echoFinder is fed a file's words and collects the echoes in its strings.
type echoFinder struct {
	wording *wording
	text    string
	echoes  []echo

	previous, ordinal int32
	previousStart     int
	current           echo
	run, position     int
}

// feed takes a word that the query has, its number there, and which word of the file it is.
func (f *echoFinder) feed(word words.Word, number, ordinal int32) {
	previous, previousStart, follows := f.previous, f.previousStart, ordinal == f.ordinal+1
	f.previous, f.previousStart, f.ordinal = number, word.Start, ordinal
	if previous == 0 || !follows {
		return
	}
	position, paired := f.wording.pairs[[2]int32{previous, number}]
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
		f.run, f.current = 2, echo{Span: syntax.Span{Start: previousStart}, words: 2}
	}
	f.position, f.current.End, f.current.run = position, word.End, max(f.current.run, f.run)
}

func (f *echoFinder) flush() {
	if f.current.run >= minEchoRun && isInString(f.text, f.current.Start) {
		f.echoes = append(f.echoes, f.current)
	}
	f.current = echo{}
}

// maxStringLookBack bounds the search for a line's start in minified text.
const maxStringLookBack = 400

// isInString judges by the quotes earlier on the line. A docstring's triple
// quotes, and a comment, do not count.
func isInString(text string, offset int) bool {
	from := max(0, offset-maxStringLookBack)
	line := text[from+strings.LastIndexByte(text[from:offset], '\n')+1 : offset]
	if isCommentLine(line) || strings.Contains(line, `"""`) {
		return false
	}
	var open byte
	for at := 0; at < len(line); at++ {
		switch b := line[at]; {
		case b == '\\':
			at++
		case b == open:
			open = 0
		case open == 0 && (b == '"' || b == '`' || b == '\'' && !isLifetime(line, at)):
			open = b
		}
	}
	return open != 0
}

func isLifetime(line string, quote int) bool {
	return quote > 0 && (line[quote-1] == '&' || line[quote-1] == '<')
}

func isCommentLine(line string) bool {
	line = strings.TrimLeft(line, " \t")
	for _, leader := range [...]string{"//", "/*", "* ", "# ", "--"} {
		if strings.HasPrefix(line, leader) {
			return true
		}
	}
	return false
}
