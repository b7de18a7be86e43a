package overview

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// Spec is the job.
var Spec = &job.Spec{
	Name: "map", Summary: "Outline the workspace, a module or a document.", New: func() job.Request { return &Request{} },
	Usage: "[PATH]", Formats: []render.Format{render.Text, render.JSON, render.Mermaid}, AsksModel: true, Saves: true, Slash: "[PATH]",
	Commands: []job.Command{{Name: "map", Title: "Map this module (folder)"}},
	Tool: &job.Tool{
		Title:       "Map a module",
		Description: "Outline a folder, a source file or a document: its parts and main definitions. Use it before reading unfamiliar code.",
	},
}

// Request asks for an outline.
type Request struct {
	// Path, if empty, is the root. It may be a part's name as a map prints it:
	// "folder/*", or "guide.md:120" for a section.
	Path string
	// Budget is the most tokens that the outline may take; 0 is the default.
	Budget int
	// Depth index asks no model for summaries. Left empty, it follows the settings.
	Depth   result.Depth
	NoCache bool
}

// Params implements job.Request.
func (r *Request) Params() []job.Param {
	return []job.Param{
		{Value: &r.Path, Name: "path", Tool: "Default: the whole repository"},
		{
			Value: &r.Budget, Name: "budget", Flag: "budget",
			Help: fmt.Sprintf("write at most `N` tokens (default %d)", defaultBudget), Tool: fmt.Sprintf("Most tokens to return (default %d)", defaultBudget),
		},
		job.Depth(&r.Depth, "index asks no model for summaries"),
		job.NoCache(&r.NoCache),
	}
}

// SetArgs implements job.Request.
func (r *Request) SetArgs(paths []string) error {
	if len(paths) > 1 {
		return job.BadInput("map takes one path, not %d: quote a name that has spaces or ends in *", len(paths))
	}
	r.Path = strings.Join(paths, "")
	return nil
}

// ParseLine takes all of it for the path.
func (r *Request) ParseLine(line string) error { return r.SetArgs([]string{strings.Trim(line, `"'`)}) }

// UseCursor has an absolute path pick the workspace folder.
func (r *Request) UseCursor(at *job.Cursor) error {
	if filepath.IsAbs(r.Path) {
		at.File = cmp.Or(at.File, r.Path)
	}
	return nil
}

// Describe implements job.Request.
func (r *Request) Describe() (subject, title string, err error) {
	name := filepath.Base(r.Path)
	if name == "." {
		name = "the workspace"
	}
	return "Map of " + name, "Mapping " + name, nil
}
