// Package subagent runs a model in a context that is thrown away. A brief goes
// in and a checked report comes out; the transcript never leaves.
package subagent

import _ "embed"

// Agent is a kind of subagent. Its prompt is the same for every run, so that
// providers can cache it; all that varies is in the brief.
type Agent struct {
	Name   string
	Prompt string
}

var (
	//go:embed agents/find.md
	findPrompt string
	//go:embed agents/searches.md
	searchesPrompt string
	//go:embed agents/pick.md
	pickPrompt string
)

// Finder looks for where something is implemented.
var Finder = Agent{Name: "find", Prompt: findPrompt}
