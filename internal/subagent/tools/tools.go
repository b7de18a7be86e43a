// Package tools is all that a model can do: read one snapshot, through the
// index. Output is redacted, compact and bounded, and says when it was cut.
package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/model"
)

// DefaultBytes is the most that one call returns, about 2,500 tokens.
const DefaultBytes = 9000

// Box holds the tools for one run. It is safe for concurrent use.
type Box struct {
	View  *index.View
	Scope index.Scope
	// MaxBytes bounds each call's output; 0 means DefaultBytes.
	MaxBytes int
	// Withheld names the tools that may not be called.
	Withheld []string
	// Counts has grep count all its matches, which takes reading every file that has one.
	Counts bool
	// ShowsBodies has search show the code of its best results, unless Briefed,
	// the page that the run began with, has it already.
	ShowsBodies bool
	Briefed     *Page
	// History is nil if the job has none to offer.
	History History
	// Before holds the old side of each file in a change under review, by both of
	// its paths. A new file's is nil.
	Before map[string]*index.Source
}

type tool struct {
	name, description string
	parameters        []parameter
	run               func(*Box, context.Context, arguments, *Page) error
}

type parameter struct {
	name, kind, description string
	required                bool
}

var (
	within = parameter{"path", "string", "Only this file or folder.", false}
	// beforeChange is declared only in a review.
	beforeChange = parameter{"before", "boolean", "As it was before the change.", false}
)

// all is in a fixed order, which providers' prompt caches depend on.
var all = []tool{
	{"search", "Rank definitions and document sections by a few words that the code may use, a name or an error message.",
		[]parameter{{"query", "string", "", true}, within}, (*Box).search},
	{"grep", "Find lines by regular expression (RE2; ignores case if all lower case), grouped by enclosing definition.",
		[]parameter{{"pattern", "string", "", true}, within, {"context", "integer", "Lines around each match.", false},
			{"files_only", "boolean", "", false}, {"tests", "boolean", "false leaves tests out.", false}}, (*Box).grep},
	{"list", "List files with their lines and bytes, and the totals.",
		[]parameter{within, {"glob", "string", "Such as *.go or cmd/**/*.ts", false},
			{"sort", "string", "path, lines or size", false}, {"limit", "integer", "", false}}, (*Box).list},
	{"outline", "A file's signatures or headings, with their lines.",
		[]parameter{{"path", "string", "", true}}, (*Box).outline},
	{"read", "Numbered lines of a file: one definition by name, or a range.",
		[]parameter{{"path", "string", "", true}, {"symbol", "string", "", false},
			{"start_line", "integer", "", false}, {"end_line", "integer", "", false}, beforeChange}, (*Box).read},
	{"refs", "A name's definitions, callers, implementers and other uses.",
		[]parameter{{"symbol", "string", "Such as redial or Pool.redial", true}, {"path", "string", "Where it is defined.", false},
			{"callees", "boolean", "List what it calls instead.", false}, {"to", "string", "Show the chain of calls to this name instead.", false}}, (*Box).refs},
	{"history", "The commits that changed a definition or a file, with their messages and changes.",
		[]parameter{{"path", "string", "", true}, {"symbol", "string", "", false}, {"commit", "string", "Only this one, in full.", false}}, (*Box).history},
}

// Names returns the names of all the tools.
func Names() []string {
	names := make([]string, len(all))
	for at, t := range all {
		names[at] = t.name
	}
	return names
}

// Declarations describes the tools to a model.
func Declarations() []model.Tool { return declarations(false) }

// ReviewDeclarations describes the tools as a review has them.
func ReviewDeclarations() []model.Tool { return declarations(true) }

func declarations(inReview bool) []model.Tool {
	declarations := make([]model.Tool, len(all))
	for at, t := range all {
		if !inReview {
			t.parameters = t.usualParameters()
		}
		declarations[at] = model.Tool{Name: t.name, Description: t.description, Schema: t.schema()}
	}
	return declarations
}

func (t tool) usualParameters() []parameter {
	return slices.DeleteFunc(slices.Clone(t.parameters), func(p parameter) bool { return p == beforeChange })
}

func (t tool) schema() json.RawMessage {
	var properties, required []string
	for _, p := range t.parameters {
		property := fmt.Sprintf(`%q:{"type":%q`, p.name, p.kind)
		if p.description != "" {
			property += fmt.Sprintf(`,"description":%q`, p.description)
		}
		properties = append(properties, property+"}")
		if p.required {
			required = append(required, strconv.Quote(p.name))
		}
	}
	return fmt.Appendf(nil, `{"type":"object","properties":{%s},"required":[%s]}`,
		strings.Join(properties, ","), strings.Join(required, ","))
}

func (t tool) usage() string {
	names := make([]string, len(t.usualParameters()))
	for at, p := range t.usualParameters() {
		if names[at] = p.name; !p.required {
			names[at] += "?"
		}
	}
	return fmt.Sprintf("%s(%s)", t.name, strings.Join(names, ", "))
}

// Call runs a tool. A call that is wrong is answered with how to mend it, so
// the only error is ctx's.
func (b *Box) Call(ctx context.Context, call model.ToolCall) (*Page, error) {
	page := b.NewPage()
	if err := b.dispatch(ctx, call, page); err != nil {
		page = b.NewPage()
		page.Failed = true
		page.Note("Error: %s", Shorten(err.Error(), maxErrorRunes))
	}
	return page, ctx.Err()
}

const maxErrorRunes = 600

func (b *Box) dispatch(ctx context.Context, call model.ToolCall, page *Page) error {
	at := slices.IndexFunc(all, func(t tool) bool { return t.name == call.Name })
	if at < 0 || slices.Contains(b.Withheld, call.Name) {
		var usages []string
		for _, t := range all {
			if !slices.Contains(b.Withheld, t.name) {
				usages = append(usages, t.usage())
			}
		}
		if len(usages) == 0 {
			return errors.New("your only tool is report")
		}
		return fmt.Errorf("there is no tool %q. You can only read, with %s, and end with report",
			Shorten(call.Name, 40), strings.Join(usages, ", "))
	}
	args, err := all[at].parse(call.Arguments)
	if err != nil {
		return fmt.Errorf("%w. Call it as %s", err, all[at].usage())
	}
	return all[at].run(b, ctx, args, page)
}

// IsSearch says whether a call looks through the workspace, and not into one file.
func IsSearch(call model.ToolCall) bool {
	return slices.Contains([]string{"search", "grep", "refs"}, call.Name)
}

// Describe names a call for a progress line, such as: read net/pool.go redial.
func Describe(call model.ToolCall) string {
	parts := []string{call.Name}
	if at := slices.IndexFunc(all, func(t tool) bool { return t.name == call.Name }); at >= 0 {
		args, _ := all[at].parse(call.Arguments) // a bad call is named alone
		for _, p := range all[at].parameters {
			if value := args[p.name]; p.name == "query" || p.name == "pattern" {
				parts = append(parts, strconv.Quote(value))
			} else if value != "" && (p.kind == "boolean" || p.name == "context" || p.name == "to") {
				parts = append(parts, p.name+"="+value)
			} else if value != "" {
				parts = append(parts, value)
			}
		}
	}
	return Shorten(strings.Join(strings.Fields(strings.Join(parts, " ")), " "), 100)
}
