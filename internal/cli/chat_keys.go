package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"

	"isolate-ls/internal/chat"
	"isolate-ls/internal/render"
)

const (
	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"
	ctrlC                = "\x03"
	altEnter             = "\x1b\r"
	// clearLine is Ctrl-E, then Ctrl-U.
	clearLine = "\x05\x15"
	// newlineMark stands for a line break within the one line that is edited.
	newlineMark = "↵"
	// maxInlineBytes is the longest paste that is edited as text.
	maxInlineBytes = 1000
)

// keys stands between the keyboard and the line editor, which would send each
// line of a paste as a message, drop its tabs, and quit on Ctrl-C.
type keys struct {
	in      *bufio.Reader
	pending bytes.Buffer
	// folded pairs each label in a line with the text that it stands for.
	folded []string
}

func newKeys(in io.Reader) *keys { return &keys{in: bufio.NewReader(in)} }

func (k *keys) Read(into []byte) (int, error) {
	for k.pending.Len() == 0 {
		key, err := k.next()
		switch key {
		case ctrlC:
			key = clearLine
		case altEnter:
			key = newlineMark
		case pasteStart:
			key, err = k.paste()
			key = k.fold(key)
		}
		if err != nil {
			return 0, err
		}
		k.pending.WriteString(key)
	}
	return k.pending.Read(into)
}

// next returns a byte, or as many as belong to one of our sequences.
func (k *keys) next() (string, error) {
	for key := []byte{}; ; {
		b, err := k.in.ReadByte()
		if key = append(key, b); err != nil || string(key) == pasteStart || !strings.HasPrefix(pasteStart, string(key)) {
			return string(key), err
		}
	}
}

func (k *keys) paste() (string, error) {
	var text strings.Builder
	for !strings.HasSuffix(text.String(), pasteEnd) {
		part, err := k.in.ReadString(pasteEnd[len(pasteEnd)-1])
		if text.WriteString(part); err != nil {
			return "", err
		}
	}
	// A terminal sends each line end as a carriage return.
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimSuffix(text.String(), pasteEnd)), nil
}

// fold returns text, or a label for what cannot be edited on one line.
func (k *keys) fold(text string) string {
	if line := strings.TrimSuffix(text, "\n"); len(line) <= maxInlineBytes && render.Inert(line) == line && !strings.Contains(line, newlineMark) {
		return line
	}
	label := fmt.Sprintf("[paste %d, %d lines]", len(k.folded)/2+1, strings.Count(strings.Trim(text, "\n"), "\n")+1)
	k.folded = append(k.folded, label, text)
	return label
}

// recalled returns an earlier message as a line of the history, with any command still in front.
func (k *keys) recalled(text string) string {
	if first, rest, isLong := strings.Cut(text, "\n"); isLong {
		return k.fold(first) + newlineMark + k.fold(rest)
	}
	return k.fold(text)
}

// input unfolds a line. One that starts with pasted lines is a message, even if they start with @ or /.
func (k *keys) input(line string) chat.Input {
	line = strings.TrimSpace(line)
	unfold := strings.NewReplacer(append([]string{newlineMark, "\n"}, k.folded...)...)
	return chat.Input{Text: unfold.Replace(line), Literal: strings.HasPrefix(line, "[paste ")}
}
