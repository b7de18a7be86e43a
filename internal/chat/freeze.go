package chat

import (
	"context"
	"crypto/rand"
	_ "embed" // for the prompts
	"encoding/json"
	"slices"
	"strings"

	"isolate-ls/internal/history"
	"isolate-ls/internal/subagent/tools"
)

var (
	//go:embed prompts/chat.md
	chatPrompt string
	//go:embed prompts/delegating.md
	delegatingPrompt string
)

var delegateTool = frozenTool{
	Name:        "delegate",
	Description: "Have a subagent read the code and return a short hypothesis. It sees only these arguments.",
	Schema: json.RawMessage(`{"type":"object","properties":{` +
		`"goal":{"type":"string","description":"The whole question, and what would answer it."},` +
		`"facts":{"type":"array","items":{"type":"string"},"description":"What is known already."},` +
		`"files":{"type":"array","items":{"type":"string"},"description":"Files to start from."},` +
		`"hints":{"type":"array","items":{"type":"string"},"description":"Searches in the code's likely words."},` +
		`"agent":{"type":"string","description":"One of the agents; ask if left out."},` +
		`"stakes":{"type":"string","enum":["low","high"],"description":"high has a second subagent try to refute the result."},` +
		`"max_words":{"type":"integer"}},"required":["goal"]}`),
}

// smallLookups are the tools that the chat has beside delegate.
var smallLookups = []string{"search", "read", "refs"}

// freeze fixes all that comes before the messages, for the conversation's life.
func (x *exchange) freeze(ctx context.Context) error {
	f := &frozen{CacheKey: "isolate-chat-" + rand.Text(), ReplyTokens: x.replyTokens()}
	parts, told := []string{chatPrompt}, map[string]string{}
	switch {
	case !x.profile.CallsTools:
		x.notify("%s cannot call tools, so it knows only the code that you bring in with /find, /map or @agent.", x.model.Name())
	case !x.c.inline:
		f.Tools = append(f.Tools, delegateTool)
		agents := x.agents()
		parts, told[agents.key] = append(parts, delegatingPrompt, agents.text+"\n"), agents.value
	}
	for _, tool := range tools.Declarations() {
		if x.profile.CallsTools && (x.c.inline || slices.Contains(smallLookups, tool.Name)) {
			f.Tools = append(f.Tools, frozenTool(tool))
		}
	}
	conventions := x.conventions(ctx)
	if ctx.Err() != nil {
		return ctx.Err() // they may be missing
	}
	if conventions.value != "" {
		parts, told[conventions.key] = append(parts, conventions.text), conventions.value
	}
	f.System = strings.TrimSpace(strings.Join(parts, "\n"))
	return x.c.add(record{Frozen: f, Told: told})
}

// box returns the read tools. Their page has at most these bytes, and so many for each token of the window.
func (x *exchange) box(bytes int, perToken float64) *tools.Box {
	const leastBytes = 800
	if window := x.profile.ContextTokens; window > 0 {
		bytes = min(bytes, max(leastBytes, int(float64(window)*perToken)))
	}
	return &tools.Box{View: x.reader.View, MaxBytes: bytes, History: history.NewReader(x.engine.Workspace())}
}
