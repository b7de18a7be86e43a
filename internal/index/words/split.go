package words

import (
	"unicode"
	"unicode/utf8"
)

// A class is what a character means for splitting.
type class uint8

const (
	separator class = iota
	lower
	upper
	caseless // also a digit or a mark
	unspaced // of a script written without spaces
)

var asciiClasses = func() (classes [utf8.RuneSelf]class) {
	for r := range classes {
		classes[r] = classify(rune(r))
	}
	return classes
}()

func classOf(r rune) class {
	if r < utf8.RuneSelf {
		return asciiClasses[r]
	}
	return classify(r)
}

func classify(r rune) class {
	switch {
	case isUnspaced(r):
		return unspaced
	case unicode.IsLower(r):
		return lower
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
		return caseless
	}
	return separator
}

// appendParts adds the lower-case parts of text to folded, and where each ends to ends.
func appendParts(folded []byte, ends []int, text string) ([]byte, []int) {
	start, kept := -1, len(folded) // of the open part, in text and in folded
	var previous rune
	var before class
	for at := 0; at <= len(text); {
		r, size := ' ', 1
		if at < len(text) {
			if r = rune(text[at]); r >= utf8.RuneSelf {
				r, size = utf8.DecodeRuneInString(text[at:])
			}
		}
		now := classOf(r)
		if start >= 0 && (now == separator || now == unspaced || now == upper && (before == lower || endsAcronym(text[at+size:]))) {
			if at-start <= maxWordBytes {
				ends, kept = append(ends, len(folded)), len(folded)
			}
			folded, start = folded[:kept], -1
		}
		switch {
		case now == unspaced && before == unspaced:
			folded = utf8.AppendRune(utf8.AppendRune(folded, previous), r)
			ends, kept = append(ends, len(folded)), len(folded)
		case now == unspaced && !startsUnspaced(text[at+size:]):
			folded = utf8.AppendRune(folded, r) // it stands alone
			ends, kept = append(ends, len(folded)), len(folded)
		case now != separator && now != unspaced:
			if start < 0 {
				start = at
			}
			if r < utf8.RuneSelf {
				folded = append(folded, byte(r)|0x20)
			} else {
				folded = utf8.AppendRune(folded, unicode.ToLower(r))
			}
		}
		at, previous, before = at+size, r, now
	}
	return folded, ends
}

func startsUnspaced(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return isUnspaced(r)
}

// endsAcronym reports whether the capital before rest begins a word, as R does
// in HTTPRange, and L does not in URLs.
func endsAcronym(rest string) bool {
	next, size := utf8.DecodeRuneInString(rest)
	if classOf(next) != lower {
		return false
	}
	after, _ := utf8.DecodeRuneInString(rest[size:])
	return next != 's' || classOf(after) == lower
}

// Split returns the lower-case parts of an identifier or a phrase:
// "parseHTTPRange_v2" gives parse, http, range and v2. Scripts written without
// spaces give overlapping pairs of characters.
func Split(text string) []string {
	folded, ends := appendParts(make([]byte, 0, maxWordBytes), make([]int, 0, 16), text)
	if len(ends) == 0 {
		return nil
	}
	parts, whole, start := make([]string, len(ends)), string(folded), 0
	for at, end := range ends {
		parts[at], start = whole[start:end], end
	}
	return parts
}

// Fold removes case and separators, so that every style of a name is equal.
func Fold(name string) string {
	folded, _ := appendParts(make([]byte, 0, maxWordBytes), make([]int, 0, 16), name)
	return string(folded)
}
