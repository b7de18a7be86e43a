package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/term"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/process"
	"isolate-ls/internal/subagent"
)

// Run runs a command in the working folder, and returns the command's own status.
func (t Terminal) Run(ctx context.Context, options Options, command []string) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	request := engine.RunRequest{Command: command, Dir: t.Dir, Stdin: t.In}
	if file, isFile := t.In.(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
		request.Stdin = nil // nobody would see a prompt
	}
	ctx, stop := passingSignals(ctx)
	defer stop()
	line := engine.CommandLine(command)
	result, err := t.runJob(options, "Running "+line, func(progress func(string), _ *subagent.Trace) (*engine.Result, error) {
		request.Progress = progress
		return e.Run(ctx, request)
	})
	if err != nil {
		return t.Fail(err)
	}
	root := e.Workspace().Root()
	rendered := t.renderRun(result, root, options.Format)
	status := t.deliver(e, options, line, result, rendered, ExitFound)
	if result.Run.ExitCode != 0 {
		return result.Run.ExitCode
	}
	return status
}

// passingSignals returns a context that ends with the signal for its cause.
// From here on it stands in for the program's, which does not say which came.
func passingSignals(program context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(context.WithoutCancel(program))
	signals := make(chan os.Signal, 1)
	for _, each := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(each) { // as under nohup
			signal.Notify(signals, each)
		}
	}
	if program.Err() != nil {
		cancel(nil)
	}
	go func() {
		select {
		case received := <-signals:
			cancel(process.Interrupt{Signal: received})
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		cancel(nil)
	}
}

func (t Terminal) renderRun(result *engine.Result, root string, format Format) string {
	s := t.newSheet(root)
	switch {
	case format == JSON:
		return renderJSON(result)
	case format == Vimgrep:
		if result.Run.ExitCode != 0 && len(result.Findings) == 0 {
			t.Warn(fmt.Sprintf("%s (log: %s)", result.Answer, result.Run.Log))
		}
		return t.renderVimgrep(result, root)
	case result.Run.ExitCode == 0:
		s.line(s.paint(green, plain(result.Answer)), s.paint(dim, " · log: "+plain(result.Run.Log)))
		if result.Text != "" {
			s.line(shorten(plain(result.Text), maxCodeWidth))
		}
		return s.out.String()
	}
	if result.Text != "" { // the engine has made it plain
		s.out.WriteString(strings.TrimRight(result.Text, "\n") + "\n\n")
	}
	s.line(s.paint(red, plain(result.Answer)))
	for _, f := range result.Findings {
		s.line(indent, strings.TrimRight(s.place(f.Place), " "), "  ", shorten(plain(f.Why), maxCodeWidth), s.paint(dim, " · "+f.ID))
	}
	s.line("Log: ", plain(result.Run.Log))
	s.line(s.paint(dim, plain(result.Receipt.String())))
	return s.out.String()
}
