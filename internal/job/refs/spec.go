// Package refs lists what refers to a definition, what it calls, or how it reaches another.
package refs

import (
	"fmt"
	"path/filepath"
	"strings"

	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

const usualTop = 30

// Spec is the job.
var Spec = &job.Spec{
	Name: "refs", Summary: "List a definition's callers, implementations and other uses.", New: func() job.Request { return &Request{} },
	Usage: "NAME|PATH:LINE:COL|ID", Formats: []render.Format{render.Text, render.JSON, render.Vimgrep}, Saves: true,
	Slash:    "NAME|PATH:LINE:COL|ID [--callees] [--to NAME]",
	Commands: []job.Command{{Name: "refs", Title: "List callers and other uses", Argument: "target", Prompt: "A name, such as Pool.redial.", AtCursor: true}},
	Tool: &job.Tool{
		Title:       "Callers and uses",
		Description: "List a definition's true callers, implementations and uses, resolved by imports and types. Use it instead of grep for a name. Instant.",
	},
}

// Request asks for the references of a definition.
type Request struct {
	// Target is a name, a place or a finding's ID. An editor may give a position instead.
	Target   string
	position *job.Position
	// Callees asks what the definition calls, and To for the shortest chain of calls to another.
	Callees bool
	To      string
	// In confines the references to these paths.
	In  []string
	Top int
	// Depth is taken as for a find. No depth asks a model.
	Depth result.Depth
}

// Params implements job.Request.
func (r *Request) Params() []job.Param {
	return []job.Param{
		{Value: &r.Target, Name: "target", Required: true, Tool: "A name such as Pool.redial, PATH:LINE:COL, or a finding's id"},
		{Value: &r.Callees, Name: "callees", Flag: "callees", Help: "list what it calls", Tool: "List what it calls instead"},
		{
			Value: job.NonEmpty(&r.To, "a definition"), Name: "to", Flag: "to",
			Help: "list the shortest chain of calls from it to `NAME`", Tool: "List the shortest chain of calls to this name instead",
		},
		job.In(&r.In),
		job.Path(&r.In, "Only references in this file or folder"),
		{Value: &r.Top, Name: "top", Flag: "top", Help: fmt.Sprintf("list at most `N` references (default %d)", usualTop)},
		job.Depth(&r.Depth, "no depth asks a model here"),
	}
}

// SetArgs implements job.Request.
func (r *Request) SetArgs(words []string) error {
	if len(words) != 1 {
		return job.BadInput("refs takes one name, PATH:LINE:COL or finding's ID")
	}
	r.Target = words[0]
	return nil
}

// UseCursor takes the position, unless there is a target.
func (r *Request) UseCursor(at *job.Cursor) error {
	if r.Target == "" {
		r.position = at.Position
	}
	return nil
}

// Describe implements job.Request.
func (r *Request) Describe() (subject, title string, err error) {
	name := strings.TrimSpace(r.Target)
	if r.position != nil {
		name = fmt.Sprintf("%s:%d", filepath.Base(r.position.File), r.position.Line)
	}
	switch {
	case name == "":
		err = job.BadInput("say whose references: a name, PATH:LINE:COL or a finding's ID")
	case r.Callees && r.To != "":
		err = job.BadInput("callees and to do not go together")
	case r.Top < 0:
		err = job.BadInput("top must be at least 1")
	}
	return "References of " + name, "Finding references of " + render.Quoted(name), err
}
