package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/workspace"
)

// Options are what every command that works on a workspace takes.
type Options struct {
	// Root is the workspace; if empty, the one around the working folder.
	Root   string
	Format Format
	// Settings holds the flags that are settings, by their TOML names.
	Settings map[string]any
	// TraceFile, if set, is where the subagents' transcripts are written.
	TraceFile string
	// Save, if set, is the note that takes the result. Overwrite lets it replace a file.
	Save      string
	Overwrite bool
}

func (t Terminal) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(t.Dir, path)
}

// pathsIn reads each path from the working folder, as a shell completes it, if
// that names something in the workspace. Otherwise it is taken from the root.
func (t Terminal) pathsIn(e *engine.Engine, paths []string) []string {
	resolved := make([]string, len(paths))
	for at, path := range paths {
		resolved[at] = path
		if _, err := os.Lstat(t.absolute(path)); err == nil && workspace.IsWithin(t.Dir, e.Workspace().Root()) {
			resolved[at] = t.absolute(path)
		}
	}
	return resolved
}

// readText returns text, or what is on stdin if text is "-".
func (t Terminal) readText(text string) (string, error) {
	if text != "-" {
		return text, nil
	}
	// UTF-32 is the widest that the limit can be saved in.
	return readDecoded(t.In, "standard input", 4*engine.MaxBriefBytes+8, fmt.Errorf("the query is over the limit of %d KiB", engine.MaxBriefBytes>>10))
}

// readDecoded reads text as people save it. Past limit bytes it returns tooLarge, never a part.
func readDecoded(in io.Reader, name string, limit int, tooLarge error) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(in, int64(limit)+1))
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", name, err)
	}
	if len(raw) > limit {
		return "", tooLarge
	}
	decoded, isText := workspace.Decode(raw)
	if !isText {
		return "", fmt.Errorf("%s is binary data, not text", name)
	}
	return decoded, nil
}

// A jobFunc runs one of the engine's jobs.
type jobFunc func(progress func(string), trace *subagent.Trace) (*engine.Result, error)

// runJob surrounds a job with its progress line, its trace and its warnings.
func (t Terminal) runJob(options Options, firstStep string, job jobFunc) (*engine.Result, error) {
	var trace *subagent.Trace
	if options.TraceFile != "" {
		file, err := os.OpenFile(t.absolute(options.TraceFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return nil, fmt.Errorf("cannot write the trace: %w", err)
		}
		trace = subagent.NewTrace(file)
		defer func() {
			if err := errors.Join(trace.Err(), file.Close()); err != nil {
				t.Warn("the trace is incomplete: " + err.Error())
			}
		}()
	}
	progress := t.startProgress(firstStep)
	result, err := job(progress.tell, trace)
	progress.stop()
	if errors.Is(err, context.Canceled) {
		return nil, errors.New("interrupted")
	} else if err != nil {
		return nil, err
	}
	for _, warning := range result.Warnings {
		t.Warn("warning: " + warning)
	}
	return result, nil
}
