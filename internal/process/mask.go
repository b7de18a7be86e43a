package process

import (
	"bytes"
	"io"
)

// A logWriter masks secrets, even one that comes in two writes. It never fails,
// so that a full disk does not break the command's pipe.
type logWriter struct {
	to      io.Writer
	secrets []string
	// held is the end of the output, if a secret starts that way.
	held []byte
	err  error
}

func (w *logWriter) Write(data []byte) (int, error) {
	w.held = append(w.held, data...)
	undecided := 0
	for _, secret := range w.secrets {
		if bytes.Contains(w.held, []byte(secret)) {
			w.held = bytes.ReplaceAll(w.held, []byte(secret), bytes.Repeat([]byte("*"), len(secret)))
		}
		for length := min(len(secret)-1, len(w.held)); length > undecided; length-- {
			if string(w.held[len(w.held)-length:]) == secret[:length] {
				undecided = length
			}
		}
	}
	w.release(len(w.held) - undecided)
	return len(data), nil
}

func (w *logWriter) flush() { w.release(len(w.held)) }

func (w *logWriter) release(count int) {
	if w.err == nil && count > 0 {
		_, w.err = w.to.Write(w.held[:count])
	}
	w.held = append(w.held[:0], w.held[count:]...)
}
