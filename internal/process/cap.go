package process

import (
	"bytes"
	"fmt"
	"io"
)

// logLimits bound a log on disk.
var logLimits = limits{head: 16 << 20, failures: 12 << 20, tail: 4 << 20}

// limits say how many bytes of the start, of the failures after it, and of the
// end of an output are kept.
type limits struct{ head, failures, tail int }

// A cappedWriter passes on the head of an output at once, and holds the tail
// until it is flushed. Of what lies between, it passes on each block that has a
// failure, with the blocks on either side. Those give the failure its context,
// and are the margin that tells whether an excerpt begins inside a secret.
type cappedWriter struct {
	to   io.Writer
	room limits
	held bytes.Buffer

	previous   []byte // the last block, if it was not written
	keepNext   bool
	gap        int64 // bytes left out since the last write
	leftOut    int64
	lineIsOpen bool
}

func (w *cappedWriter) Write(data []byte) (int, error) {
	head := min(len(data), w.room.head)
	w.room.head -= head
	if err := w.keep(data[:head]); err != nil {
		return 0, err
	}
	w.held.Write(data[head:])
	for w.held.Len() >= w.room.tail+2*marginBytes {
		// A block ends with a line, unless the line is very long.
		rest := bytes.IndexByte(w.held.Bytes()[marginBytes:2*marginBytes], '\n') + 1
		if err := w.sift(w.held.Next(marginBytes + rest)); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

func (w *cappedWriter) sift(block []byte) error {
	failed := w.room.failures > 0 && hasFailure(block)
	if !failed && !w.keepNext {
		w.gap += int64(len(w.previous))
		w.previous = append(w.previous[:0], block...)
		return nil
	}
	w.keepNext = failed
	w.room.failures -= len(w.previous) + len(block)
	return w.keepAfterPrevious(block)
}

// flush writes the tail.
func (w *cappedWriter) flush() error { return w.keepAfterPrevious(w.held.Bytes()) }

func (w *cappedWriter) keepAfterPrevious(data []byte) error {
	var lead []byte
	if w.gap > 0 {
		if w.lineIsOpen {
			lead = append(lead, '\n')
		}
		lead = fmt.Appendf(lead, "[… %d bytes of output were not kept]\n", w.gap)
	}
	lead = append(lead, w.previous...)
	w.leftOut += w.gap
	w.previous, w.gap = w.previous[:0], 0
	if err := w.keep(lead); err != nil {
		return err
	}
	return w.keep(data)
}

func (w *cappedWriter) keep(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	w.lineIsOpen = data[len(data)-1] != '\n'
	_, err := w.to.Write(data)
	return err
}

func (l limits) warning(leftOut int64) string {
	return fmt.Sprintf("%d bytes of output are not in the log, which keeps the first %d MiB, the last %d MiB, and up to %d MiB around the failures between them",
		leftOut, l.head>>20, l.tail>>20, l.failures>>20)
}
