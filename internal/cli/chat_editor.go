package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"isolate-ls/internal/chat"
)

const (
	prompt = "> "
	// Asked to, a terminal marks where a paste starts and ends.
	markPastes, stopMarkingPastes = "\x1b[?2004h", "\x1b[?2004l"
)

// A lineEditor reads messages from a terminal, which is raw only meanwhile, so
// that during a turn Ctrl-C is a signal.
type lineEditor struct {
	Terminal
	keyboard int
	cooked   *term.State
	keys     *keys
	lines    *term.Terminal
}

func newLineEditor(t Terminal, keyboard *os.File, recent []string) (*lineEditor, error) {
	e := &lineEditor{Terminal: t, keyboard: int(keyboard.Fd()), keys: newKeys(keyboard)}
	var err error
	if e.cooked, err = term.GetState(e.keyboard); err != nil {
		return nil, fmt.Errorf("cannot use the terminal: %w", err)
	}
	e.lines = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{e.keys, t.Err}, prompt)
	e.lines.AutoCompleteCallback = completeCommand
	for _, text := range recent {
		e.lines.History.Add(e.keys.recalled(text))
	}
	_, _ = io.WriteString(t.Err, markPastes)
	return e, nil
}

func (e *lineEditor) close() {
	_ = term.Restore(e.keyboard, e.cooked) // the terminal may be gone
	_, _ = io.WriteString(e.Err, stopMarkingPastes)
}

func (e *lineEditor) read() (chat.Input, error) {
	if _, err := term.MakeRaw(e.keyboard); err != nil {
		return chat.Input{}, fmt.Errorf("cannot use the terminal: %w", err)
	}
	defer func() { _ = term.Restore(e.keyboard, e.cooked) }()
	const anyHeight = 24
	_ = e.lines.SetSize(e.widthOf(e.Err), anyHeight) // a failed write shows in the read
	line, err := e.lines.ReadLine()
	if err != nil {
		_, _ = io.WriteString(e.Err, "\r\n")
	}
	return e.keys.input(line), err
}

// completeCommand has Tab extend a slash command as far as it is certain.
func completeCommand(line string, at int, key rune) (string, int, bool) {
	if key != '\t' || at != len(line) {
		return "", 0, false
	}
	common := ""
	for _, command := range append(chat.Commands(), chat.Command{Name: "quit"}) {
		if name := "/" + command.Name + " "; line != "" && strings.HasPrefix(name, line) {
			if common == "" {
				common = name
			}
			for !strings.HasPrefix(name, common) {
				common = common[:len(common)-1]
			}
		}
	}
	return common, len(common), common != ""
}
