package syntax

import "strings"

const (
	windowLines = 50
	windowSlack = 10 // a blank line this close to a window's end ends it early
	windowBytes = 8 << 10
)

// windows cuts text into pieces that cover all but the white space between them.
func windows(text string) []Symbol {
	var symbols []Symbol
	for at := skipSpace(text, 0); at < len(text); at = skipSpace(text, at) {
		end := windowEnd(text, at)
		span := trim(text, Span{at, end})
		symbols = append(symbols, Symbol{Kind: Window, Range: span, Parent: -1})
		at = end
	}
	return symbols
}

func windowEnd(text string, start int) int {
	limit := runeStart(text, min(start+windowBytes, len(text)))
	end := start
	for line := 1; line <= windowLines; line++ {
		length := strings.IndexByte(text[end:limit], '\n')
		if length < 0 {
			if limit == len(text) {
				return limit
			}
			break
		}
		end += length + 1
		if length == 0 && line > windowLines-windowSlack {
			break
		}
	}
	if end > start {
		return end
	}
	// One line is longer than a window: cut it between words where it has any.
	if i := strings.LastIndexAny(text[start:limit], " \t,;"); i > windowBytes/2 {
		return start + i + 1
	}
	return limit
}
