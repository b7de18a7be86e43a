// Package ask answers any question whose answer is short and whose reading is long.
package ask

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"isolate-ls/internal/config"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/render"
	"isolate-ls/internal/subagent"
)

const (
	maxFields         = 20
	maxFieldNameBytes = 64
)

// agentMention does not take a scoped package such as @types/node for a name.
var agentMention = regexp.MustCompile(`^@([\pL\pN._#+-]+)(?:[\s:,]+|$)`)

// Spec is the job.
var Spec = &job.Spec{
	Name: "ask", Summary: "Ask anything whose answer is short and whose reading is long.", New: func() job.Request { return &Request{} },
	Usage: "TEXT|- [--agent NAME]", Formats: []render.Format{render.Text, render.JSON, render.Vimgrep}, AsksModel: true, Saves: true,
	Commands: []job.Command{
		{Name: "ask", Title: "Ask a question", Argument: "question", Prompt: "Start with @NAME to choose an agent."},
		{
			Name: "trace", Title: "Trace a flow", Argument: "question", Prompt: "Such as: from a request to the database.",
			New: func() job.Request { return &Request{Agent: "trace"} },
		},
	},
	Tool: &job.Tool{
		Title: "Ask about the code",
		Description: "Have a subagent read the repository and return a short answer with located quotes. Use it for what would take more than two reads. " +
			"It sees nothing of your conversation.",
	},
}

// Request is a question. Its Query may start with @NAME, unless Agent names the agent.
type Request struct {
	find.Brief
	Agent string
	// Sufficient says what would be a whole answer.
	Sufficient string
	// Fields names the values that are wanted back, and Files those to start from.
	Fields, Files []string

	// These say that neither the request nor the settings give that limit.
	topIsUnset, wordsAreUnset bool
}

// Params implements job.Request.
func (r *Request) Params() []job.Param {
	params := append([]job.Param{
		{Value: &r.Query, Name: "question", Required: true, Tool: "Self-contained"},
		{Value: &r.Agent, Name: "agent", Flag: "agent", Help: "have the agent `NAME` answer, as does a question that starts with @NAME"},
		{Value: &r.Sufficient, Name: "sufficient", Flag: "sufficient", Help: "`TEXT` that says what would be a whole answer"},
		{Value: &r.Fields, Name: "fields", Flag: "field", Help: "a value wanted back under `NAME`; repeatable"},
		{Value: &r.Files, Name: "files", Flag: "file", Help: "a `FILE` to start from; repeatable"},
	}, r.Brief.Params(map[string]string{"facts": "What you know already", "hints": "Searches in the code's likely words"})...)
	usual := map[string]int{"top": subagent.Asker.Usual.Findings, "max-words": subagent.Asker.Usual.Words}
	for at, p := range params {
		if help, _, _ := strings.Cut(p.Help, " (default"); usual[p.Flag] > 0 {
			params[at].Help = fmt.Sprintf("%s (default %d)", help, usual[p.Flag])
		}
	}
	return params
}

// SetArgs implements job.Request.
func (r *Request) SetArgs(words []string) error {
	switch {
	case len(words) == 0:
		return job.BadInput("ask needs a question, or - to read one from stdin (see isolate-ls ask --help)")
	case len(words) == 2 && len(words[0]) > 1 && words[0][0] == '@' && r.Agent == "":
		r.Agent, words = words[0][1:], words[1:]
	case len(words) > 1:
		return job.BadInput("unexpected argument %q: put a question of several words in quotes", words[1])
	}
	r.Query = words[0]
	return nil
}

// Describe implements job.Request.
func (r *Request) Describe() (subject, title string, err error) {
	if subject = strings.TrimSpace(r.Query); subject == "" {
		err = job.BadInput("the question is empty: say what you want to know")
	}
	return subject, "Asking " + render.Quoted(subject), err
}

// complete checks a request, and fills in what it leaves to the settings.
func (r *Request) complete(settings config.Settings) (err error) {
	r.Query = strings.TrimSpace(r.Query)
	if match := agentMention.FindStringSubmatch(r.Query); match != nil && r.Agent == "" {
		r.Agent, r.Query = match[1], r.Query[len(match[0]):]
	}
	if r.Fields, err = fieldNames(r.Fields); err != nil {
		return err
	}
	r.topIsUnset, r.wordsAreUnset = r.Top == 0 && settings.IsDefault("top"), r.MaxWords == 0 && settings.IsDefault("max_words")
	_, _, err = r.Describe()
	return cmp.Or(err, job.CheckBriefSize([]string{r.Query, r.Sufficient}, r.Hints, r.Facts, r.Files), r.Complete(settings))
}

func fieldNames(written []string) (names []string, err error) {
	for _, name := range written {
		switch name = strings.TrimSpace(name); {
		case name == "" || len(name) > maxFieldNameBytes || strings.ContainsFunc(name, unicode.IsControl):
			return nil, job.BadInput("a field's name must be one line of 1 to %d bytes, not %q", maxFieldNameBytes, render.Headline(name))
		case slices.Contains(names, name):
		case len(names) == maxFields:
			return nil, job.BadInput("at most %d fields can be asked for", maxFields)
		default:
			names = append(names, name)
		}
	}
	return names, nil
}
