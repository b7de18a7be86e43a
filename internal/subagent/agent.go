// Package subagent runs a model in a context that is thrown away. A brief goes
// in and a checked report comes out; the transcript never leaves.
package subagent

import _ "embed"

// Agent is a kind of subagent. Its prompt is the same for every run, so that
// providers can cache it; all that varies is in the brief.
type Agent struct {
	Name   string
	Prompt string
	// Reviews says that its findings are faults, placed at their quoted lines.
	Reviews bool
}

var (
	//go:embed agents/find.md
	findPrompt string
	//go:embed agents/searches.md
	searchesPrompt string
	//go:embed agents/pick.md
	pickPrompt string
	//go:embed agents/review.md
	reviewPrompt string
)

// Finder looks for where something is implemented.
var Finder = Agent{Name: "find", Prompt: findPrompt}

// Reviewer looks for faults in the material of its brief.
var Reviewer = Agent{Name: "review", Prompt: reviewPrompt, Reviews: true}
