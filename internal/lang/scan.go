package lang

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// RegionKind says what a stretch of text is.
type RegionKind uint8

// The kinds of region. Text in no region is code.
const (
	NoRegion RegionKind = iota
	Comment
	String
	Docstring
)

// Region is a comment or a string, with its markers. A string with code in it,
// as in "a ${b} c", is a region on each side of the code.
type Region struct {
	Start, End int
	Kind       RegionKind
}

const (
	// maxMarkerBytes bounds the look for a tag, a prefix or a character's end.
	maxMarkerBytes = 80
	// maxStringDepth bounds strings in code in strings.
	maxStringDepth = 16
	// maxRereads is how many times over a text may be read in search of ends that are not there.
	maxRereads = 32
)

// Scan yields the comments and strings of text, in order. A quote that is never
// closed opens nothing, so one stray apostrophe costs at most its line.
func (s *Syntax) Scan(text string) iter.Seq[Region] {
	return func(yield func(Region) bool) {
		sc := &scanner{Syntax: s, text: text}
		for at := 0; at < len(text); {
			at = sc.step(at)
			for _, region := range sc.found {
				if !yield(region) {
					return
				}
			}
			sc.found = sc.found[:0]
		}
	}
}

type scanner struct {
	*Syntax
	text  string
	found []Region
	depth int
	// heredoc is the tag of one whose text starts on the next line.
	heredoc string
	// reread counts the bytes of the literals that turned out not to be closed.
	reread int
}

// step passes the word, comment, string or sign at an offset.
func (sc *scanner) step(at int) int {
	text := sc.text
	switch c := text[at]; {
	case c == '\n' && sc.heredoc != "":
		return sc.heredocText(at + 1)
	case isPlain[c]:
		for at++; at < len(text) && isPlain[text[at]]; {
			at++
		}
		return at
	}
	if _, _, end := sc.CommentAt(text, at); end > at {
		return sc.add(at, end, Comment)
	}
	if sc.reread > maxRereads*len(text) {
		return at + 1
	}
	if end := sc.regexpEnd(at); end > at {
		return sc.add(at, end, String)
	}
	q, size, closer := sc.quoteAt(text, at)
	switch {
	case q == nil || sc.depth == maxStringDepth:
		return at + 1
	case q.Heredoc:
		sc.heredoc = closer
		return at + size
	}
	before := len(sc.found)
	end, closed := sc.quoted(q, at, at+size, closer)
	if closed {
		return end
	}
	sc.found, sc.reread = sc.found[:before], sc.reread+end-at
	return at + size
}

// isPlain marks the bytes that start no comment or string in any language.
var isPlain = func() (table [256]bool) {
	for c := range table {
		table[c] = isWordByte(byte(c)) || strings.IndexByte(" \t.,:)]}>+&|?^", byte(c)) >= 0
	}
	return table
}()

func (sc *scanner) add(start, end int, kind RegionKind) int {
	if end > start {
		sc.found = append(sc.found, Region{start, end, kind})
	}
	return end
}

// quoted reads on from at, in a string that opened at start.
func (sc *scanner) quoted(q *Quote, start, at int, closer string) (end int, closed bool) {
	text, kind := sc.text, String
	if q.Doc {
		kind = Docstring
	}
	if closer == "" {
		return sc.add(start, at, kind), true
	}
	for ; at < len(text) && (q.Multiline || text[at] != '\n'); at++ {
		switch rest := text[at:]; {
		case rest[0] == closer[0] && strings.HasPrefix(rest, closer):
			return sc.add(start, at+len(strings.TrimSuffix(closer, "\n")), kind), true
		case q.Code == "{" && strings.HasPrefix(rest, "{{"):
			at++
		case q.Code != "" && rest[0] == q.Code[0] && strings.HasPrefix(rest, q.Code):
			at = sc.add(start, at+len(q.Code), kind)
			start = sc.code(at, q.Code[len(q.Code)-1], q.Multiline)
			at = start - 1
		case rest[0] == '\\' && (!q.Raw || !strings.HasPrefix(rest[1:], closer)):
			at++
		}
	}
	return min(at, len(text)), false
}

// code reads the code in a string, and returns the offset of the bracket that ends it.
func (sc *scanner) code(at int, opener byte, multiline bool) int {
	closer := "})"[strings.IndexByte("{(", opener)]
	sc.depth++
	defer func() { sc.depth-- }()
	for open := 1; at < len(sc.text) && (multiline || sc.text[at] != '\n'); {
		switch c := sc.text[at]; {
		case c == opener:
			open++
		case c == closer:
			if open--; open == 0 {
				return at
			}
		case !isPlain[c] && c != '#': // a # here is part of a format, as in {n:#x}
			at = sc.step(at) - 1
		}
		at++
	}
	return at
}

func (sc *scanner) heredocText(start int) int {
	tag, at := sc.heredoc, start
	sc.heredoc = ""
	for line := range strings.Lines(sc.text[start:]) {
		at += len(line)
		if rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), tag); found && (rest == "" || !isWordByte(rest[0])) {
			return sc.add(start-1, at-len(rest), String)
		}
	}
	sc.reread += at - start
	return start // it was a shift, as in 1 << MAX
}

// regexpEnd returns the end of the /literal/ at an offset, if there is one.
func (sc *scanner) regexpEnd(at int) int {
	if !sc.Regexps || sc.text[at] != '/' {
		return at
	}
	before := strings.TrimRight(sc.text[max(0, at-maxMarkerBytes):at], " \t")
	if before != "" && strings.IndexByte("\n(,=:[!&|?{;~>", before[len(before)-1]) < 0 && !strings.HasSuffix(before, "return") {
		return at
	}
	inClass := false
	for end := at + 1; end < len(sc.text) && sc.text[end] != '\n'; end++ {
		switch c := sc.text[end]; {
		case c == '\\':
			end++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return end + 1
		}
	}
	sc.reread += lineEnd(sc.text, at) - at
	return at
}

func isWordByte(c byte) bool {
	return c == '_' || c >= utf8.RuneSelf || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func wordBefore(text string, at int) string {
	start := at
	for start > max(0, at-maxMarkerBytes) && isWordByte(text[start-1]) {
		start--
	}
	return text[start:at]
}

func lineEnd(text string, at int) int {
	if length := strings.IndexByte(text[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(text)
}

// Blank overwrites text with spaces, but for its line breaks.
func Blank(text []byte) {
	for at, c := range text {
		if c != '\n' {
			text[at] = ' '
		}
	}
}
