// Package tools is all that a model can do: read one snapshot, through the
// index. Output is redacted, compact and bounded, and says when it was cut.
package tools

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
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

var within = parameter{"path", "string", "Only this file or folder.", false}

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
			{"start_line", "integer", "", false}, {"end_line", "integer", "", false}}, (*Box).read},
	{"refs", "A name's definitions, implementers, overrides and callers.",
		[]parameter{{"symbol", "string", "Such as redial or Pool.redial", true}}, (*Box).refs},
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
func Declarations() []model.Tool {
	declarations := make([]model.Tool, len(all))
	for at, t := range all {
		declarations[at] = model.Tool{Name: t.name, Description: t.description, Schema: t.schema()}
	}
	return declarations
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
	names := make([]string, len(t.parameters))
	for at, p := range t.parameters {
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

// arguments are a call's checked values. A number may have come as a string.
type arguments map[string]string

func (a arguments) number(name string) int {
	n, _ := strconv.Atoi(a[name]) // parse has checked it; absent is 0
	return n
}

// flag returns a boolean argument, or usual if it was left out.
func (a arguments) flag(name string, usual bool) bool {
	value, err := strconv.ParseBool(a[name])
	return value || err != nil && usual
}

func (t tool) parse(raw json.RawMessage) (arguments, error) {
	var values map[string]any
	if len(bytes.TrimSpace(raw)) > 0 && json.Unmarshal(raw, &values) != nil {
		return nil, errors.New("the arguments are not a JSON object")
	}
	args := arguments{}
	for _, p := range t.parameters {
		switch value := values[p.name].(type) {
		case nil:
		case string:
			args[p.name] = value
		case bool:
			args[p.name] = strconv.FormatBool(value)
		case float64:
			args[p.name] = strconv.FormatFloat(value, 'f', -1, 64)
		default:
			return nil, fmt.Errorf("%s must be one %s", p.name, p.kind)
		}
		delete(values, p.name)
		if p.required && strings.TrimSpace(args[p.name]) == "" {
			return nil, fmt.Errorf("%s is missing", p.name)
		}
		if _, err := strconv.Atoi(args[p.name]); p.kind == "integer" && args[p.name] != "" && err != nil {
			return nil, fmt.Errorf("%s must be a whole number", p.name)
		}
		if _, err := strconv.ParseBool(args[p.name]); p.kind == "boolean" && args[p.name] != "" && err != nil {
			return nil, fmt.Errorf("%s must be true or false", p.name)
		}
	}
	if len(values) > 0 {
		return nil, fmt.Errorf("there is no argument %q", slices.Min(slices.Collect(maps.Keys(values))))
	}
	return args, nil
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
			} else if value != "" && (p.kind == "boolean" || p.name == "context") {
				parts = append(parts, p.name+"="+value)
			} else if value != "" {
				parts = append(parts, value)
			}
		}
	}
	return Shorten(strings.Join(strings.Fields(strings.Join(parts, " ")), " "), 100)
}
