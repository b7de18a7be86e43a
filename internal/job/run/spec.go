// Package run runs a build or a test that the user typed, and keeps its output short.
package run

import (
	"slices"
	"strings"

	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// Spec is the job. It has no tool: only a user starts a command.
var Spec = &job.Spec{
	Name: "run", Summary: "Run a build or a test: short on success, the failure in full.", New: func() job.Request { return &Request{} },
	Usage: "-- COMMAND…", Formats: []render.Format{render.Text, render.JSON, render.Vimgrep}, Saves: true, RunsCommand: true, Slash: "COMMAND",
	Commands: []job.Command{{Name: "run", Title: "Run a command", Argument: "line", Prompt: "It runs in the workspace folder, with no shell."}},
}

// Request is a command to run, as its words or as the line that was typed.
type Request struct {
	Command []string
	Line    string
}

// Params implements job.Request.
func (r *Request) Params() []job.Param {
	return []job.Param{{Value: &r.Command, Name: "command"}, {Value: &r.Line, Name: "line"}}
}

// SetArgs implements job.Request.
func (r *Request) SetArgs(words []string) error {
	r.Command = words
	return nil
}

// ParseLine implements job.LineParser.
func (r *Request) ParseLine(line string) error {
	if r.Line = strings.TrimPrefix(line, "-- "); strings.Contains(line, "\n") {
		return job.BadInput("/run takes one line")
	}
	return nil
}

// Describe implements job.Request.
func (r *Request) Describe() (subject, title string, err error) {
	command, err := r.command()
	subject = commandLine(command)
	return subject, "Running " + render.Clip(subject, render.TitleLength), err
}

// ExitStatus is the command's own.
func (*Request) ExitStatus(res *result.Result) int { return res.Run.ExitCode }

func (r Request) command() ([]string, error) {
	typed, err := job.SplitCommand(r.Line)
	switch command := slices.Concat(typed, r.Command); {
	case err != nil:
		return nil, err
	case len(typed) > 0 && len(r.Command) > 0:
		return nil, job.BadInput("give either command or line, not both")
	case len(command) == 0 || command[0] == "":
		return nil, job.BadInput("the command is empty: say what to run")
	default:
		return command, nil
	}
}
