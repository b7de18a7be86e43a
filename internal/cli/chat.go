package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/term"

	"isolate-ls/internal/chat"
	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/workspace"
)

// A talk is a chat session on a terminal.
type talk struct {
	Terminal
	open    func(root string) (*engine.Engine, error)
	engine  *engine.Engine // as of the latest turn
	session *chat.Session
}

// Chat sends the message, if there is one, and else each that is typed or piped
// in. It returns the exit status.
func (t Terminal) Chat(ctx context.Context, options Options, chosen chat.Options, message []string) int {
	open, release := t.KeepEngine(options)
	defer release()
	e, err := open("")
	if err != nil {
		return t.Fail(err)
	}
	if chosen.From != "" {
		chosen.From = t.absolute(chosen.From)
	}
	session, err := chat.Open(e, chosen)
	if err != nil {
		return t.Fail(err)
	}
	defer func() { _ = session.Close() }() // the lock ends with the process anyway
	k := &talk{Terminal: t, open: open, engine: e, session: session}
	switch keyboard, isFile := t.In.(*os.File); {
	case len(message) > 0:
		text, err := job.ReadBrief(message[0], t.In)
		if err != nil {
			return t.Fail(err)
		}
		// What is piped in whole may be anybody's text, and must not /run anything.
		return k.send(ctx, chat.Input{Text: text, Literal: message[0] == "-"})
	case isFile && term.IsTerminal(int(keyboard.Fd())):
		return k.converse(ctx, keyboard)
	}
	return k.script(ctx)
}

// send runs one turn, which a signal ends.
func (k *talk) send(ctx context.Context, input chat.Input) int {
	e, err := k.open("")
	if err != nil {
		return k.Fail(err)
	}
	k.engine = e
	ctx, stop := passingSignals(ctx)
	defer stop()
	s := k.newScreen()
	s.wait("Thinking")
	err = k.session.Send(ctx, k.engine, input, s.show)
	switch status := s.finish(); {
	case err != nil && ctx.Err() != nil:
		return k.Fail(errors.New("interrupted"))
	case err != nil:
		return k.Fail(err)
	default:
		return status
	}
}

// script sends each line of stdin, and goes on after one that fails, as a shell does.
func (k *talk) script(ctx context.Context) int {
	status, next := job.ExitFound, plainLines(k.In)
	for {
		input, err := await(ctx, next)
		switch {
		case errors.Is(err, io.EOF) || err == nil && isFarewell(input):
			return status
		case err != nil:
			return k.Fail(err)
		case input.Text != "":
			status = max(status, k.send(ctx, input))
		}
	}
}

// converse lets Ctrl-C end a turn. Only Ctrl-D, /quit or another signal ends the chat.
func (k *talk) converse(program context.Context, keyboard *os.File) int {
	ctx, stop := signal.NotifyContext(context.WithoutCancel(program), syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	unheeded := make(chan os.Signal, 1)
	signal.Notify(unheeded, os.Interrupt)
	defer signal.Stop(unheeded)

	lines := plainLines(keyboard)
	next := func() (chat.Input, error) { _, _ = fmt.Fprint(k.Err, prompt); return lines() }
	if k.widthOf(k.Err) > 0 {
		editor, err := newLineEditor(k.Terminal, keyboard, chat.Recent(k.engine))
		if err != nil {
			return k.Fail(err)
		}
		defer editor.close()
		next = editor.read
	}
	k.newScreen().recap()
	for {
		input, err := await(ctx, next)
		switch {
		case errors.Is(err, io.EOF) || err == nil && isFarewell(input):
			if events, _ := chat.History(k.engine, k.session.Name()); len(events) > 0 {
				k.newScreen().remark("To go on: isolate-ls chat --name " + k.session.Name())
			}
			return job.ExitFound
		case err != nil:
			return k.Fail(err)
		case input.Text != "":
			k.send(ctx, input)
			_, _ = fmt.Fprintln(k.Err)
		}
	}
}

func isFarewell(input chat.Input) bool { return input.Text == "/quit" || input.Text == "/exit" }

// await gives up on a read, which nothing can cancel, once the program is to end.
func await(ctx context.Context, read func() (chat.Input, error)) (chat.Input, error) {
	var input chat.Input
	done := make(chan error, 1)
	if ctx.Err() == nil {
		go func() {
			var err error
			input, err = read()
			done <- err
		}()
	}
	select {
	case err := <-done:
		return input, err
	case <-ctx.Done():
		return chat.Input{}, errors.New("interrupted")
	}
}

func plainLines(in io.Reader) func() (chat.Input, error) {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, 4*job.MaxBriefBytes)
	return func() (chat.Input, error) {
		if !lines.Scan() {
			if err := lines.Err(); err != nil {
				return chat.Input{}, fmt.Errorf("cannot read standard input: %w", err)
			}
			return chat.Input{}, io.EOF
		}
		// Lines of UTF-16 cannot be told apart by a byte.
		text, isText := workspace.Decode(lines.Bytes())
		if !isText || strings.Contains(lines.Text(), "\x00") {
			return chat.Input{}, errors.New("standard input is not lines of UTF-8: to send it as one message, give - for MESSAGE")
		}
		return chat.Input{Text: strings.TrimSpace(text)}, nil
	}
}

// ListChats prints the workspace's conversations, and returns the exit status.
func (t Terminal) ListChats(options Options) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	all, err := chat.List(e)
	if err != nil {
		return t.Fail(err)
	}
	return t.print(workspace.Printable(chat.Table(all)), job.ExitFound)
}

// DeleteChat deletes a conversation, and returns the exit status.
func (t Terminal) DeleteChat(options Options, name string) int {
	e, err := t.openEngine(options)
	if err == nil {
		err = chat.Delete(e, name)
	}
	if err != nil {
		return t.Fail(err)
	}
	return job.ExitFound
}
