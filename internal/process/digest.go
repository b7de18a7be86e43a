package process

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"isolate-ls/internal/redact"
)

const (
	// FullBytes is the most output that is returned whole.
	FullBytes = 32 << 10

	failureBytes, tailBytes = 20 << 10, 8 << 10
	linesBefore, linesAfter = 6, 12
	// maxMessageGap is how many other lines in a row end a message.
	maxMessageGap = 2
	// lineBytes is how much of a longer line is looked at and shown.
	lineBytes = 1 << 10
	// marginBytes are read around an excerpt, to know a secret that it cuts through.
	marginBytes = 16 << 10
)

// A Log is a command's output, to be read at any place.
type Log struct{ *io.SectionReader }

// A stretch is a range of a log, from the start of its line number line.
type stretch struct {
	start, end int64
	line       int
}

// LastLine returns the last line that says something, plain and redacted.
func (l Log) LastLine() (string, error) {
	text, err := l.excerpt(max(0, l.Size()-lineBytes), l.Size())
	text = strings.TrimSpace(text)
	return strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:]), err
}

// Failure returns the output, plain and redacted: whole up to FullBytes, and
// else the first failures among their neighbours, and the tail.
func (l Log) Failure(ctx context.Context) (string, error) {
	if l.Size() <= FullBytes {
		return l.excerpt(0, l.Size())
	}
	stretches, err := l.worthReading(ctx)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	var shown int64
	for _, s := range stretches {
		if s.start > shown {
			fmt.Fprintf(&text, "[… %d bytes left out; the log goes on at line %d]\n", s.start-shown, s.line)
		}
		excerpt, err := l.excerpt(s.start, s.end)
		if err != nil {
			return "", err
		}
		text.WriteString(strings.TrimSuffix(excerpt, "\n") + "\n")
		shown = s.end
	}
	return text.String(), nil
}

// worthReading reads the log once, in constant memory.
func (l Log) worthReading(ctx context.Context) ([]stretch, error) {
	const gapBytes = 64 // what the note of a gap costs
	var chosen []stretch
	var recent recentLines
	inMessage, awaitsTrace := false, false
	room, following, tailStart := int64(failureBytes), 0, l.Size()-tailBytes
	choose := func(s stretch) {
		room -= s.end - s.start
		if last := len(chosen) - 1; last >= 0 && chosen[last].end >= s.start {
			chosen[last].end = s.end
		} else {
			chosen, room = append(chosen, s), room-gapBytes
		}
	}
	// The tail starts with a whole line, unless that would lose most of it.
	tail := stretch{start: tailStart, end: l.Size()}
	err := l.eachLine(ctx, func(line stretch, next int64, text []byte) bool {
		if tail.line = line.line; next > tailStart {
			if next-tailStart < lineBytes {
				tail.start, tail.line = next, line.line+1
			} else {
				return false
			}
		}
		switch {
		case room <= 0:
		case hasFailure(text):
			for _, s := range append(recent.within(room), line) {
				choose(s)
			}
			recent, following, inMessage = recentLines{}, linesAfter, true
		case following > 0:
			// The lines that follow are counted from the end of the failure's message.
			choose(line)
			// dotnet test does not indent a message, but says where it starts and ends.
			awaitsTrace = (awaitsTrace || bytes.HasSuffix(bytes.TrimSpace(text), []byte("Error Message:"))) && inMessage && !bytes.Contains(text, []byte("Stack Trace:"))
			if inMessage = inMessage && !otherTest.Match(text); inMessage && (awaitsTrace || continuesMessage(text)) {
				following = linesAfter
			} else {
				following--
			}
		default:
			recent.add(line, continuesMessage(text))
		}
		return next <= tailStart
	})
	if len(chosen) == 0 { // with no failure to go by, the start is the best guess
		choose(stretch{end: tailBytes, line: 1})
	}
	choose(tail)
	return chosen, err
}

// recentLines holds what would go before a failure: a few lines, and all of a
// message that ends among them, as go test -v prints one before its verdict.
type recentLines struct {
	lines []stretch
	// sinceMessage counts the lines since the last that was part of a message.
	sinceMessage int
	inMessage    bool
}

func (r *recentLines) add(line stretch, isMessage bool) {
	if r.sinceMessage++; isMessage {
		r.sinceMessage, r.inMessage = 0, true
	}
	if r.inMessage = r.inMessage && r.sinceMessage < maxMessageGap; !r.inMessage {
		r.lines = r.lines[max(0, len(r.lines)+1-linesBefore):]
	}
	r.lines = append(r.within(failureBytes), line)
}

// within returns the last of the lines that fit so many bytes.
func (r *recentLines) within(room int64) []stretch {
	lines := r.lines
	for len(lines) > 0 && lines[len(lines)-1].end-lines[0].start > room {
		lines = lines[1:]
	}
	return lines
}

// eachLine visits the first lineBytes of each line, until visit returns false.
// next is where the following line starts.
func (l Log) eachLine(ctx context.Context, visit func(line stretch, next int64, text []byte) bool) error {
	reader := bufio.NewReaderSize(io.NewSectionReader(l, 0, l.Size()), 64<<10)
	var text []byte
	for line := (stretch{line: 1}); line.start < l.Size(); line.line++ {
		piece, err := reader.ReadSlice('\n')
		text = append(text[:0], piece[:min(len(piece), lineBytes)]...)
		next := line.start + int64(len(piece))
		for errors.Is(err, bufio.ErrBufferFull) {
			piece, err = reader.ReadSlice('\n')
			next += int64(len(piece))
		}
		if err != nil && (!errors.Is(err, io.EOF) || next < l.Size()) {
			return err
		}
		line.end = line.start + int64(len(text))
		if ctx.Err() != nil || !visit(line, next, text) {
			break
		}
		line.start = next
	}
	return ctx.Err()
}

// excerpt cleans before it redacts, as a colour may stand inside a secret.
func (l Log) excerpt(start, end int64) (string, error) {
	from := max(0, start-marginBytes)
	raw := make([]byte, min(l.Size(), end+marginBytes)-from)
	if _, err := io.ReadFull(io.NewSectionReader(l, from, int64(len(raw))), raw); err != nil {
		return "", err
	}
	before, text, after := clean(raw[:start-from]), clean(raw[start-from:end-from]), clean(raw[end-from:])
	return redact.Text(before + text + after)[len(before):][:len(text)], nil
}
