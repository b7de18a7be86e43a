package lend

import (
	"context"
	"fmt"
	"slices"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/subagent/tools"
	"isolate-ls/internal/workspace"
)

// What a model is told when only the index could answer it.
const (
	hintAdvice  = "The index matches words only: call again with hints."
	modelAdvice = "The user has named no model for isolate-ls, so read the code yourself."
	// adviceTokens is kept free in a budget for hintAdvice.
	adviceTokens  = 23
	maxErrorRunes = 600
)

// A Call is a tool with its arguments, ready to run.
type Call struct {
	*Tool
	// Buffers maps root-relative paths to unsaved text.
	Buffers map[string]string
	// Progress is told each step, from any goroutine.
	Progress func(step string)

	arguments arguments
}

// NewCall reads a tool's arguments from JSON. Its error is an *engine.InputError.
func NewCall(name string, arguments []byte) (call *Call, err error) {
	at := slices.IndexFunc(Tools, func(t Tool) bool { return t.Name == name })
	if at < 0 {
		return nil, engine.BadInput("there is no tool %.60q", name)
	}
	call = &Call{Tool: &Tools[at]}
	call.arguments, err = call.decode(arguments)
	return call, err
}

// Key is the same for calls that ask the same, however their JSON was written.
func (c *Call) Key() string { return fmt.Sprintf("%s %#v", c.Name, c.arguments) }

// Run returns the result, for the person, and its text for the model that called.
func (c *Call) Run(ctx context.Context, e *engine.Engine) (result *engine.Result, text string, err error) {
	if result, err = c.run(ctx, e, c); err != nil {
		return nil, "", err
	}
	budget, advice := c.budget, ""
	switch isFind := budget == engine.FindBudget; {
	case result.WantsModel && !isFind:
		advice = "\n" + modelAdvice
	case result.WantsModel && len(c.arguments.Hints) == 0:
		budget, advice = budget-adviceTokens, "\n"+hintAdvice
	}
	return result, result.ForModel(budget) + advice, nil
}

// ErrorForModel returns an error's text, short and redacted.
func ErrorForModel(err error) string {
	return tools.Shorten(workspace.Redact(err.Error()), maxErrorRunes)
}
