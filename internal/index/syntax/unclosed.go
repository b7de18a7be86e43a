package syntax

import (
	"slices"
	"strings"

	"isolate-ls/internal/lang"
)

// unclosed finds the first line that opens a parenthesis or a square bracket which
// nothing closes, as one does while it is typed. It returns what closes that line, and where.
func unclosed(l *lang.Language, text string) (at int, closers string) {
	const openers, partners = "([{", ")]}"
	code := []byte(text)
	for region := range l.Scan(text) {
		if blank(code, Span{region.Start, region.End}); region.Kind == lang.String {
			code[region.End-1] = '0' // a string is code, so the line goes on to here
		}
	}
	var open []int
	for offset, sign := range code {
		kind := strings.IndexByte(partners, sign)
		if strings.IndexByte(openers, sign) >= 0 {
			open = append(open, offset)
		} else if last := len(open) - 1; kind >= 0 && last >= 0 && code[open[last]] == openers[kind] {
			open = open[:last]
		} else if sign == '}' && last >= 0 {
			break
		}
	}
	// Only those since the last brace can be the ones left open.
	first := len(open)
	for first > 0 && code[open[first-1]] != '{' {
		first--
	}
	if first == len(open) {
		return 0, ""
	}
	line, _, _ := strings.Cut(string(code[open[first]:]), "\n")
	at = open[first] + len(strings.TrimRight(line, " \t\r"))
	if strings.Contains(line, `"`) { // the scanner leaves a quote that nothing ends
		closers = `"`
	}
	for _, offset := range slices.Backward(open[first:]) {
		if offset < at {
			closers += string(partners[strings.IndexByte(openers, code[offset])])
		}
	}
	return at, closers
}

// unreadBytes is how much of a tree the parser could make nothing of.
func (n *Node) unreadBytes() (count int) {
	if n.Is("ERROR") {
		return n.End - n.Start
	}
	for _, child := range n.Children {
		count += child.unreadBytes()
	}
	return count
}

// forget takes back from the spans an insertion of size bytes.
func (n *Node) forget(at, size int) {
	for _, offset := range [...]*int{&n.Start, &n.End} {
		*offset = max(min(*offset, at), *offset-size)
	}
	for _, child := range n.Children {
		child.forget(at, size)
	}
}
