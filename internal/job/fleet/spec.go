// Package fleet asks many questions side by side, each in a context of its own,
// over one snapshot and within one budget.
package fleet

import (
	"fmt"

	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/render"
)

// A fleet's limits.
const (
	maxBytes      = 4 << 20
	maxBriefs     = 500
	maxParallel   = 32
	usualParallel = 4
)

// Spec is the job.
var Spec = &job.Spec{
	Name: "fleet", Summary: "Ask one brief a line, side by side.", New: func() job.Request { return &Request{} },
	Usage: "FILE|-", Formats: []render.Format{render.Text, render.JSON, render.Vimgrep}, AsksModel: true, Saves: true,
	Slash: "FILE|BRIEFS", Commands: []job.Command{{Name: "fleet", Title: "Ask each line as a question"}}, StoredAs: store.AskJob,
}

// Request is many briefs.
type Request struct {
	// Lines has one brief a line, as text or as a JSON object. Load reads it from file.
	Lines, file string
	// Parallel is how many run at once; 0 means four.
	Parallel int
	// In confines every brief to these paths.
	In []string
	// limits holds for each brief that sets none of its own.
	limits find.Brief
}

// Params implements job.Request.
func (r *Request) Params() []job.Param {
	return append([]job.Param{
		{Value: &r.Lines, Name: "lines"},
		{Value: &r.Parallel, Name: "parallel", Flag: "parallel", Help: "run `N` briefs at once (default 4)"},
		job.In(&r.In),
	}, r.limits.Limits()...)
}

// SetArgs implements job.Request.
func (r *Request) SetArgs(words []string) error {
	if len(words) != 1 {
		return job.BadInput("fleet needs one file of briefs, or - to read them from stdin (see isolate-ls fleet --help)")
	}
	r.file = words[0]
	return nil
}

// ParseLine takes one word for a file, and anything longer for the briefs.
func (r *Request) ParseLine(line string) error {
	if words, _ := job.SplitCommand(line); len(words) == 1 && line[0] != '{' {
		r.file = words[0]
	} else {
		r.Lines = line
	}
	return nil
}

// Load implements job.Loader.
func (r *Request) Load(env job.Env) (err error) {
	if r.file == "" {
		return nil
	}
	if r.Lines, err = env.ReadFile(r.file, maxBytes); err != nil {
		return fmt.Errorf("cannot read the briefs: %w", err)
	}
	return nil
}

// Describe implements job.Request.
func (r *Request) Describe() (subject, title string, err error) {
	_, err = splitBriefs(r.Lines)
	return "One question a line", "Asking each line", err
}
