// Package job is what all jobs have in common. Each job is a package below this
// one with one Spec, from which every front end derives its flags, commands and
// tools. While it runs, a Job holds its snapshot, its budget and its receipt.
package job

import (
	"context"

	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// A Spec declares a job. A front end whose part is left empty does not offer it.
type Spec struct {
	// Name is that of the subcommand, the slash command, the tool and the request isolate/NAME.
	Name string
	// Summary is one sentence, for help.
	Summary string
	// New returns a request with no arguments.
	New func() Request

	// Usage shows the command line's arguments, and Formats are its choices for --format.
	Usage   string
	Formats []render.Format
	// Slash shows the slash command's arguments.
	Slash string
	// Commands are the editors'.
	Commands []Command
	Tool     *Tool

	// AsksModel says that a model may be asked, and Saves that --save is worth having.
	AsksModel, Saves bool
	// RunsCommand says that the arguments are a command, which must come from
	// what the user typed, never from a model, a file or a link.
	RunsCommand bool
	// StoredAs is the job that the findings are remembered under, if not Name.
	StoredAs string
}

// A Command is an entry in an editor's palette.
type Command struct {
	// Name follows "isolate." in LSP and VS Code. Subcommand, by default Name, follows :Isolate in Neovim.
	Name, Subcommand string
	Title            string
	// Argument is the parameter that the user types, after seeing Prompt.
	Argument, Prompt string
	// AtCursor has the editor send its cursor's position, if nothing is typed.
	AtCursor bool
	// New replaces the Spec's.
	New func() Request
}

// A Tool is a job as another agent sees it. Every word of it sits in that
// agent's context for a whole conversation.
type Tool struct{ Title, Description string }

// A Request is a job's arguments.
type Request interface {
	// Params binds the request's fields to flags and JSON members.
	Params() []Param
	// SetArgs takes the command line's words that are not flags.
	SetArgs(words []string) error
	// Describe returns a few words on what is asked, and a title for the
	// progress. Its error is an *InputError, for a request that lacks something.
	Describe() (subject, title string, err error)
	// Run does the job. A failing model gives a partial result; the errors are
	// an *InputError, a workspace that cannot be read, and ctx's.
	Run(context.Context, Env) (*result.Result, error)
}

// These are for the requests that need them.
type (
	// A Loader reads what its arguments only name, such as standard input, before it runs.
	Loader interface{ Load(Env) error }
	// A LineParser reads what follows its slash command by itself, and not as flags and words.
	LineParser interface{ ParseLine(line string) error }
	// A CursorUser takes arguments from where the user is in an editor, or changes that.
	CursorUser interface{ UseCursor(*Cursor) error }
	// An Exiter has an exit status of its own.
	Exiter interface{ ExitStatus(*result.Result) int }
)

// A Cursor is where the user is in an editor. Its paths are absolute.
type Cursor struct {
	// File is the one that the request named, and Current the one last opened or edited.
	File, Current string
	// StartLine and EndLine are the selection, from 1, or 0.
	StartLine, EndLine int
	// Position is nil unless the request named one.
	Position *Position
}

// Exit statuses, as grep has them.
const (
	ExitFound    = 0
	ExitNotFound = 1
	ExitError    = 2
)

// ExitStatus counts a result that was cut short as found, if it holds anything.
func ExitStatus(request Request, res *result.Result) int {
	if own, has := request.(Exiter); has {
		return own.ExitStatus(res)
	}
	switch {
	case res.Status == result.NotFound:
		return ExitNotFound
	case res.Status == result.Partial && len(res.Findings) == 0 && res.Text == "":
		return ExitError
	}
	return ExitFound
}

// Load is the step before Run.
func Load(request Request, env Env) error {
	if loader, is := request.(Loader); is {
		return loader.Load(env)
	}
	return nil
}
