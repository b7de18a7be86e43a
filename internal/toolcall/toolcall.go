// Package toolcall offers the jobs as tools to another agent, once for MCP and
// for an editor's own agent.
package toolcall

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobs"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent/tools"
)

// What a model is told when only the index could answer it.
const (
	hintAdvice  = "The index matches words only: call again with hints."
	modelAdvice = "The user has named no model for isolate-ls, so read the code yourself."
	// adviceTokens is kept free in a budget for hintAdvice.
	adviceTokens  = 23
	maxErrorRunes = 600
)

// schedulingArgument is added to every tool by Gemini CLI, for its own use, and passed on.
const schedulingArgument = "wait_for_previous"

// Tools lists the jobs that another agent may call. All of them only read.
func Tools() []*job.Spec {
	return slices.DeleteFunc(slices.Clone(jobs.All), func(spec *job.Spec) bool { return spec.Tool == nil })
}

func paramsOf(request job.Request) []job.Param {
	return slices.DeleteFunc(request.Params(), func(p job.Param) bool { return p.Tool == "" })
}

// Schema returns the JSON Schema of a tool's arguments, in the subset that every provider takes.
func Schema(spec *job.Spec) map[string]any {
	properties := map[string]any{}
	schema := map[string]any{"type": "object", "properties": properties}
	for _, p := range paramsOf(spec.New()) {
		kind, _ := p.Type()
		property := map[string]any{"type": kind, "description": p.Tool}
		if kind == "array" {
			property["items"] = map[string]any{"type": "string"}
		}
		if p.Choices != nil {
			property["enum"] = p.Choices
		}
		if properties[p.Name] = property; p.Required {
			schema["required"] = []string{p.Name}
		}
	}
	return schema
}

// A Call is a tool with its arguments, ready to run.
type Call struct {
	*job.Spec
	request job.Request
}

// New reads a tool's arguments from JSON. Its error is a *job.InputError, worded
// for a model that will try again.
func New(name string, arguments []byte) (*Call, error) {
	at := slices.IndexFunc(Tools(), func(spec *job.Spec) bool { return spec.Name == name })
	if at < 0 {
		return nil, job.BadInput("there is no tool %.60q", name)
	}
	var given map[string]json.RawMessage
	if len(bytes.TrimSpace(arguments)) > 0 && json.Unmarshal(arguments, &given) != nil {
		return nil, job.BadInput("the arguments must be an object")
	}
	delete(given, schedulingArgument)
	call := &Call{Tools()[at], Tools()[at].New()}
	params := paramsOf(call.request)
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
	}
	for _, argument := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(names, argument) {
			return nil, job.BadInput("%s has no argument %.60q; it takes %s", name, argument, strings.Join(names, ", "))
		}
	}
	return call, job.Decode(params, given)
}

// Key is the same for calls that ask the same, however their JSON was written.
func (c *Call) Key() string { return fmt.Sprintf("%#v", c.request) }

// Run returns the result, for the person, and its text for the model that called.
func (c *Call) Run(ctx context.Context, env job.Env) (res *result.Result, text string, err error) {
	if err = job.Load(c.request, env); err != nil {
		return nil, "", err
	}
	if res, err = c.request.Run(ctx, env); err != nil {
		return nil, "", err
	}
	budget, advice := render.BudgetOf(res), ""
	switch search, isFind := c.request.(*find.Request); {
	case res.WantsModel && !isFind:
		advice = "\n" + modelAdvice
	case res.WantsModel && len(search.Hints) == 0 && !search.HasPlace():
		budget, advice = budget-adviceTokens, "\n"+hintAdvice
	}
	return res, render.ForModel(res, budget) + advice, nil
}

// ErrorForModel returns an error's text, short and redacted.
func ErrorForModel(err error) string {
	return tools.Shorten(redact.Text(err.Error()), maxErrorRunes)
}
