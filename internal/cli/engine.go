package cli

import "isolate-ls/internal/engine"

// Engines returns a way for a server to open the workspace as a command would.
func (t Terminal) Engines(options Options) func() (*engine.Engine, error) {
	return func() (*engine.Engine, error) { return t.openEngine(options) }
}
