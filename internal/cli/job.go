package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/term"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
)

// Options are what every command that works on a workspace takes.
type Options struct {
	// Root is the workspace; if empty, the one around the working folder.
	Root   string
	Format render.Format
	// Settings holds the flags that are settings, by their TOML names.
	Settings map[string]any
	// TraceFile, if set, is where the subagents' transcripts are written.
	TraceFile string
	// Save, if set, is the note that takes the result. Overwrite lets it replace a file.
	Save      string
	Overwrite bool
	// Semantic has index make the vectors too.
	Semantic bool
}

func (t Terminal) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(t.Dir, path)
}

// RunJob runs any job, prints its result, and returns the exit status.
func (t Terminal) RunJob(ctx context.Context, options Options, spec *job.Spec, request job.Request) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	env := job.Env{Engine: e, Dir: t.Dir, Stdin: t.In, Format: options.Format}
	env.ReadFile = func(name string, limit int) (string, error) { return t.readFile(e, name, limit) }
	if spec.RunsCommand {
		if file, isFile := t.In.(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
			env.Stdin = nil // nobody would see a prompt
		}
		var stop func()
		ctx, stop = passingSignals(ctx)
		defer stop()
	}
	if err := t.checkOutputs(e, options); err != nil {
		return t.Fail(err)
	}
	if err := job.Load(request, env); err != nil {
		return t.Fail(err)
	}
	subject, title, err := request.Describe()
	if err != nil {
		return t.Fail(err)
	}
	res, err := t.run(ctx, options, title, request, env)
	if err != nil {
		return t.Fail(err)
	}
	status := job.ExitStatus(request, res)
	if !t.deliver(e, options, subject, res) && (!spec.RunsCommand || status == 0) {
		status = job.ExitError
	}
	for _, line := range render.Asides(res, options.Format) {
		t.Warn(line)
	}
	return status
}

func (t Terminal) readFile(e *engine.Engine, name string, limit int) (string, error) {
	in := t.In
	if name != "-" {
		if err := job.RefuseLinks(e.Workspace(), t.absolute(name)); err != nil {
			return "", err
		}
		file, err := os.Open(t.absolute(name))
		if err != nil {
			return "", err
		}
		defer func() { _ = file.Close() }() // it was only read
		in = file
	}
	return job.ReadText(in, name, limit, fmt.Errorf("it is over the limit of %d MiB", limit>>20))
}

// run surrounds a job with its progress line, its trace and its warnings.
func (t Terminal) run(ctx context.Context, options Options, title string, request job.Request, env job.Env) (*result.Result, error) {
	if options.TraceFile != "" {
		file, err := os.OpenFile(t.absolute(options.TraceFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return nil, fmt.Errorf("cannot write the trace: %w", err)
		}
		env.Trace = subagent.NewTrace(file)
		defer func() {
			if err := errors.Join(env.Trace.Err(), file.Close()); err != nil {
				t.Warn("the trace is incomplete: " + err.Error())
			}
		}()
	}
	progress := t.startProgress(redact.Text(title))
	env.Progress = progress.tell
	res, err := request.Run(ctx, env)
	progress.stop()
	if errors.Is(err, context.Canceled) {
		return nil, errors.New("interrupted")
	} else if err != nil {
		return nil, err
	}
	for _, warning := range res.Warnings {
		t.Warn("warning: " + warning)
	}
	return res, nil
}
