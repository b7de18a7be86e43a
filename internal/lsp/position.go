package lsp

import (
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/index/syntax"
)

// This file alone converts between byte offsets and the protocol's positions,
// whose columns count UTF-16 units and whose lines end at \n, \r\n or \r.

const byteOrderMark = "\uFEFF"

// cutLine splits off the first line. ended is false for a last line that has
// no line end.
func cutLine(text string) (line, rest string, ended bool) {
	end := strings.IndexAny(text, "\r\n")
	switch {
	case end < 0:
		return text, "", false
	case strings.HasPrefix(text[end:], "\r\n"):
		return text[:end], text[end+2:], true
	default:
		return text[:end], text[end+1:], true
	}
}

// offsetAt clamps a position beyond its line to the line's end, and one beyond
// the text to the text's end, as the protocol asks.
func offsetAt(text string, position protocol.Position) int {
	rest := text
	for skipped := uint32(0); skipped < position.Line && rest != ""; skipped++ {
		_, rest, _ = cutLine(rest)
	}
	start := len(text) - len(rest)
	line, _, _ := cutLine(rest)
	column := uint32(0)
	for offset, r := range line {
		if column += uint32(utf16.RuneLen(r)); column > position.Character {
			return start + offset
		}
	}
	return start + len(line)
}

func positionAt(text string, offset int) protocol.Position {
	var position protocol.Position
	line, rest, ended := cutLine(text[:max(0, min(offset, len(text)))])
	for ended {
		position.Line++
		line, rest, ended = cutLine(rest)
	}
	for _, r := range line {
		position.Character += uint32(utf16.RuneLen(r))
	}
	return position
}

func spanAt(text string, r protocol.Range) syntax.Span {
	start, end := offsetAt(text, r.Start), offsetAt(text, r.End)
	return syntax.Span{Start: min(start, end), End: max(start, end)}
}

func rangeAt(text string, span syntax.Span) protocol.Range {
	return protocol.Range{Start: positionAt(text, span.Start), End: positionAt(text, span.End)}
}

// rangeInBuffer places a span of the text that a job saw in the editor's buffer,
// which may have a byte order mark, and may have been edited while the job ran.
// The range moves to the nearest line that still reads like its first.
func rangeInBuffer(seen string, span syntax.Span, buffer string) protocol.Range {
	r := rangeAt(seen, span)
	wanted, _, _ := cutLine(seen[offsetAt(seen, protocol.Position{Line: r.Start.Line}):])
	rest, hasMark := strings.CutPrefix(buffer, byteOrderMark)
	if line, ok := nearestLine(rest, wanted, r.Start.Line); ok {
		r.Start.Line, r.End.Line = line, line+r.End.Line-r.Start.Line
	}
	for _, position := range []*protocol.Position{&r.Start, &r.End} {
		if hasMark && position.Line == 0 {
			position.Character++
		}
	}
	return r
}

func nearestLine(text, wanted string, near uint32) (nearest uint32, found bool) {
	distance := func(line uint32) uint32 { return max(line, near) - min(line, near) }
	for number, more := uint32(0), true; more; number++ {
		var line string
		line, text, more = cutLine(text)
		if line == wanted && (!found || distance(number) < distance(nearest)) {
			nearest, found = number, true
		}
	}
	return nearest, found
}

// lineEndOf returns the line end that a text uses first.
func lineEndOf(text string) string {
	if line, rest, ended := cutLine(text); ended {
		return text[len(line) : len(text)-len(rest)]
	}
	return "\n"
}

// linesOf leaves out a last line that a range only reaches the start of.
func linesOf(r protocol.Range) (first, last uint32) {
	if r.End.Character == 0 && r.End.Line > r.Start.Line {
		r.End.Line--
	}
	return min(r.Start.Line, r.End.Line), max(r.Start.Line, r.End.Line)
}

func shareLines(a, b protocol.Range) bool {
	firstA, lastA := linesOf(a)
	firstB, lastB := linesOf(b)
	return firstA <= lastB && firstB <= lastA
}

// holds counts the end of a range as a part of it.
func holds(r protocol.Range, at protocol.Position) bool {
	before := func(a, b protocol.Position) bool {
		return a.Line < b.Line || a.Line == b.Line && a.Character < b.Character
	}
	return !before(at, r.Start) && !before(r.End, at)
}
