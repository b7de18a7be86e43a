// Package lend declares the read-only jobs that another agent may call as tools,
// once for MCP and for an editor's own agent.
package lend

import (
	"context"

	"isolate-ls/internal/engine"
)

// A Tool is one job as a model sees it. Every word here sits in the caller's
// context for a whole conversation.
type Tool struct {
	Name, Title, Description string

	parameters []parameter
	// budget bounds the result, in tokens.
	budget int
	run    func(context.Context, *engine.Engine, *Call) (*engine.Result, error)
}

var (
	hints  = parameter{name: "hints", kind: list, about: "Three searches of 2-6 words each, in the identifiers and terms the code itself is likely to use"}
	within = parameter{name: "path", kind: text, about: "Look only in this file or folder"}
	stakes = parameter{name: "stakes", kind: text, choices: []string{"low", "high"}, about: "high: a second model tries to refute each finding"}
)

// Tools is in a fixed order, as a reordered list would break the caller's prompt cache.
var Tools = []Tool{{
	Name: "find", Title: "Find code", budget: engine.FindBudget,
	Description: "Find where something is implemented in this repository. Returns a few ranked definitions with line ranges, in under 300 tokens. " +
		"Use it instead of grep and reading when you do not know the exact name. Always give hints: they make it accurate.",
	parameters: []parameter{
		{name: "query", kind: text, required: true, about: "A question, a name, an error message or a whole bug report"},
		hints, within,
		{name: "depth", kind: text, choices: []string{"auto", "index", "quick", "deep"}, about: "index is instant and asks no model"},
		stakes,
	},
	run: func(ctx context.Context, e *engine.Engine, c *Call) (*engine.Result, error) {
		a := c.arguments
		return e.Find(ctx, engine.FindRequest{Query: a.Query, Hints: a.Hints, In: a.scope(), Depth: a.Depth, Stakes: a.Stakes, Buffers: c.Buffers, Progress: c.Progress})
	},
}, {
	Name: "ask", Title: "Ask about the code",
	Description: "Have a subagent read the repository and return a short answer with located quotes. Use it for what would take more than two reads. " +
		"It sees nothing of your conversation.",
	parameters: []parameter{
		{name: "question", kind: text, required: true, about: "Self-contained"},
		{name: "facts", kind: list, about: "What you know already"},
		{name: "hints", kind: list, about: "Searches in the code's likely words"},
		within, stakes,
	},
	run: func(ctx context.Context, e *engine.Engine, c *Call) (*engine.Result, error) {
		a := c.arguments
		return e.Ask(ctx, engine.AskRequest{Question: a.Question, Facts: a.Facts, Hints: a.Hints, In: a.scope(), Stakes: a.Stakes, Buffers: c.Buffers, Progress: c.Progress})
	},
}, {
	Name: "map", Title: "Map a module",
	Description: "Outline a folder, a source file or a document: its parts and main definitions. Use it before reading unfamiliar code.",
	parameters: []parameter{
		{name: "path", kind: text, about: "Default: the whole repository"},
		{name: "budget", kind: number, about: "Most tokens to return (default 1500)"},
	},
	run: func(ctx context.Context, e *engine.Engine, c *Call) (*engine.Result, error) {
		return e.Map(ctx, engine.MapRequest{Path: c.arguments.Path, Budget: c.arguments.Budget, Buffers: c.Buffers, Progress: c.Progress})
	},
}, {
	Name: "review", Title: "Review code",
	Description: "Have fresh subagents look for bugs in a module or a change. With no arguments, reviews the uncommitted changes.",
	parameters: []parameter{
		{name: "path", kind: text, about: "A file or folder; with diff, narrows the change"},
		{name: "diff", kind: text, about: "As for git diff: HEAD, main...HEAD, or REV^! for one commit"},
	},
	run: func(ctx context.Context, e *engine.Engine, c *Call) (*engine.Result, error) {
		request := engine.ReviewRequest{Paths: c.arguments.scope(), Diff: c.arguments.Diff, Buffers: c.Buffers, Progress: c.Progress}
		if request.Diff == "-" {
			return nil, engine.BadInput("diff takes a revision or a range, not a patch")
		} else if request.Diff == "" && request.Paths == nil {
			request.Diff = "HEAD"
		}
		return e.Review(ctx, request)
	},
}, {
	Name: "check", Title: "Spot-check findings",
	Description: "Show earlier findings as they stand now: whether their code moved or changed, their rivals and their callers. Instant.",
	parameters:  []parameter{{name: "ids", kind: list, about: "From earlier results; default: all that the user confirmed"}},
	run: func(ctx context.Context, e *engine.Engine, c *Call) (*engine.Result, error) {
		return e.Check(ctx, engine.CheckRequest{IDs: c.arguments.IDs, Buffers: c.Buffers})
	},
}}
