// Package find answers "where is this implemented". Prepare asks the index, and
// Refine asks a subagent if the index is not sure.
package find

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"isolate-ls/internal/config"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// Spec is the job. On the command line it has no subcommand, but --query.
var Spec = &job.Spec{
	Name: "find", Summary: "Find where something is implemented.", New: func() job.Request { return &Request{} },
	Formats: []render.Format{render.Text, render.JSON, render.Vimgrep}, AsksModel: true, Saves: true, Slash: "QUERY",
	Commands: []job.Command{{Name: "find", Title: "Find where something is implemented", Argument: "query"}},
	Tool: &job.Tool{
		Title: "Find code",
		Description: "Find where something is implemented in this repository. Returns a few ranked definitions with line ranges, in under 300 tokens. " +
			"Use it instead of grep and reading when you do not know the exact name. Always give hints: they make it accurate.",
	},
}

// A Brief is what a find and an ask both take.
type Brief struct {
	Query string
	// Hints are searches in the code's likely words, and Facts what is known already.
	Hints, Facts []string
	// In confines the search to these paths.
	In []string
	// Left zero, these follow the settings.
	Depth         result.Depth
	Top, MaxWords int
	// Stakes "high" has a second subagent try to refute each finding.
	Stakes  finding.Level
	NoCache bool
	// Semantic has the workspace embedded first. Only a person can set it, as it may start a download.
	Semantic bool
}

// Request asks where something is implemented.
type Request struct {
	Brief
	// At is PATH:LINE:COL. With it, or an editor's position, the name there is
	// resolved, and Query is not searched for.
	At       string
	position *job.Position
	// Explain asks for each signal's share of the index's scores.
	Explain bool
	// Preview is for results shown as the user types: they are not remembered.
	Preview bool
}

// Params are those of a brief but its query. tools describes to a model those
// that the jobs explain differently, by name.
func (b *Brief) Params(tools map[string]string) []job.Param {
	params := []job.Param{
		job.In(&b.In),
		{Value: &b.Facts, Name: "facts", Flag: "fact", Help: "`TEXT` that the subagent may take as known; repeatable"},
		{Value: &b.Hints, Name: "hints", Flag: "hint", Help: "a search in the `WORDS` that the code may use; repeatable"},
		job.Path(&b.In, "Look only in this file or folder"),
	}
	params = append(params, b.Limits()...)
	params = append(params, job.Param{Value: &b.Semantic, Flag: "semantic", Help: "first embed the code, to search by meaning; downloads the model if it is missing"})
	params = append(params, job.Param{
		Value: (*string)(&b.Stakes), Name: "stakes", Flag: "stakes", Choices: []string{string(finding.Low), string(finding.High)},
		Help: "high has a second subagent try to refute each finding", Tool: "high: a second model tries to refute each finding",
	})
	for at, p := range params {
		params[at].Tool = cmp.Or(tools[p.Name], p.Tool)
	}
	return params
}

// Limits are the parameters that bound the work and the answer.
func (b *Brief) Limits() []job.Param {
	return []job.Param{
		job.Top(&b.Top),
		{Value: &b.MaxWords, Flag: "max-words", Setting: "max_words", Help: "allow `N` words in all the model's prose (default 120)"},
		job.Depth(&b.Depth, "index asks no model, quick makes two calls, deep explores (default auto)"),
		job.NoCache(&b.NoCache),
	}
}

// Load reads a query of "-" from standard input.
func (b *Brief) Load(env job.Env) (err error) {
	b.Query, err = job.ReadBrief(b.Query, env.Stdin)
	return err
}

// Complete checks a brief, and fills in what it leaves to the settings.
func (b *Brief) Complete(settings config.Settings) error {
	b.Depth = cmp.Or(b.Depth, result.Depth(settings.Depth))
	b.Top, b.MaxWords = cmp.Or(b.Top, settings.Top), cmp.Or(b.MaxWords, settings.MaxWords)
	if b.Top < 1 || b.MaxWords < 1 {
		return job.BadInput("top and max_words must be at least 1")
	}
	if b.Stakes != "" && b.Stakes != finding.Low && b.Stakes != finding.High {
		return job.BadInput("stakes must be low or high, not %q", b.Stakes)
	}
	if err := cmp.Or(job.CheckDepth(b.Depth), job.CheckBriefSize([]string{b.Query}, b.Hints, b.Facts)); err != nil {
		return err
	}
	// The index repeats a query's words, in forms that redaction would no longer know.
	b.Query, b.Facts = redact.Text(strings.TrimSpace(b.Query)), slices.Clone(b.Facts)
	b.Hints = slices.DeleteFunc(slices.Clone(b.Hints), func(hint string) bool { return strings.TrimSpace(hint) == "" })
	for at, hint := range b.Hints {
		b.Hints[at] = redact.Text(hint)
	}
	return nil
}

// Params implements job.Request.
func (r *Request) Params() []job.Param {
	query := job.Param{
		Value: &r.Query, Name: "query", Flag: "query",
		Help: "a question, keywords, a name or an error message as `TEXT`; - reads stdin", Tool: "A question, a name, an error message or a whole bug report",
	}
	at := job.Param{
		Value: job.NonEmpty(&r.At, "a place"), Name: "at", Flag: "at",
		Help: "find what the name at `PATH:LINE:COL` means", Tool: "In place of query: PATH:LINE:COL of a name, to resolve it",
	}
	return slices.Concat([]job.Param{query}, r.Brief.Params(map[string]string{
		"hints": "Three searches of 2-6 words each, in the identifiers and terms the code itself is likely to use",
		"depth": "index is instant and asks no model",
	}), []job.Param{at, {Value: &r.Explain, Flag: "explain", Help: "show each signal's share of the index's scores"}})
}

// SetArgs implements job.Request.
func (r *Request) SetArgs(words []string) error {
	if len(words) > 0 {
		return job.BadInput("unexpected argument %q: put a query of several words in quotes", words[0])
	}
	return nil
}

// ParseLine takes all of it for the query, or after --at for the place.
func (r *Request) ParseLine(line string) error {
	if place, isPlace := strings.CutPrefix(line, "--at "); isPlace {
		r.At = strings.Trim(place, ` "'`)
	} else {
		r.Query = line
	}
	return nil
}

// UseCursor implements job.CursorUser.
func (r *Request) UseCursor(at *job.Cursor) error {
	r.position = at.Position
	return nil
}

// HasPlace reports whether the request is about the name at a place.
func (r Request) HasPlace() bool { return r.At != "" || r.position != nil }

// WithoutPlace returns the request as a search for its query.
func (r Request) WithoutPlace() Request {
	r.At, r.position = "", nil
	return r
}

// Describe implements job.Request.
func (r *Request) Describe() (subject, title string, err error) {
	switch subject = cmp.Or(strings.TrimSpace(r.Query), r.At); {
	case r.At != "" && subject != r.At:
		err = job.BadInput("give either a query or a place, not both")
	case subject == "" && r.position != nil:
		subject = fmt.Sprintf("%s:%d", filepath.Base(r.position.File), r.position.Line)
	case subject == "":
		err = job.BadInput("the query is empty: say what to find")
	}
	return subject, "Finding " + render.Quoted(subject), err
}
