// Package history is the job that lists the commits that changed a definition.
package history

import (
	"fmt"
	"strings"

	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
)

const usualCommits = 20

// Spec is the job.
var Spec = &job.Spec{
	Name: "history", Summary: "List the commits that changed a definition, through moves and renames.",
	New:   func() job.Request { return &Request{} },
	Usage: "NAME|PATH[:LINE]|ID", Formats: []render.Format{render.Text, render.JSON}, Saves: true, Slash: "NAME|PATH[:LINE]|ID",
	Commands: []job.Command{{Name: "history", Title: "Show this definition's history", AtCursor: true, Argument: "target", Prompt: "A name, or PATH:LINE."}},
	Tool: &job.Tool{
		Title:       "History of a definition",
		Description: "List the commits that changed one definition, through moves and renames. Use it for why code is as it is. Asks no model.",
	},
}

// Request asks for the history of a definition or a file.
type Request struct {
	// Target is a name, a file, a line of a file, or the ID of a finding.
	Target string
	// Commit, if set, is the start of the ID of the one commit to show in full.
	Commit string
	Top    int
}

// Params implements job.Request.
func (r *Request) Params() []job.Param {
	return []job.Param{
		{Value: &r.Target, Name: "target", Required: true, Tool: "A name such as Pool.redial, PATH:LINE, a file, or a finding's id"},
		{
			Value: &r.Commit, Name: "commit", Flag: "commit",
			Help: "show the message of the commit `ID`, and its change to the definition", Tool: "Show this commit's message and change",
		},
		{Value: &r.Top, Name: "top", Flag: "top", Help: fmt.Sprintf("list at most `N` commits (default %d)", usualCommits)},
	}
}

// SetArgs implements job.Request.
func (r *Request) SetArgs(words []string) error {
	if len(words) != 1 {
		return job.BadInput("history takes one name, PATH:LINE or finding's ID")
	}
	r.Target = words[0]
	return nil
}

// UseCursor takes the cursor's line, unless there is a target.
func (r *Request) UseCursor(at *job.Cursor) error {
	if r.Target == "" && at.File != "" {
		if r.Target = at.File; at.Position != nil {
			r.Target += fmt.Sprint(":", at.Position.Line)
		}
	}
	return nil
}

// Describe implements job.Request.
func (r *Request) Describe() (subject, title string, err error) {
	name := strings.TrimSpace(r.Target)
	switch {
	case name == "":
		err = job.BadInput("say whose history: a name, PATH:LINE or a finding's ID")
	case r.Top < 0:
		err = job.BadInput("top must be at least 1")
	}
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	return "History of " + name, "Reading the history of " + render.Quoted(name), err
}
