package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"isolate-ls/internal/engine"
)

// Agents lists the agents, warns of the files that were not loaded, and returns the exit status.
func (t Terminal) Agents(ctx context.Context, options Options) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	agents, problems, err := e.Agents(ctx)
	if err != nil {
		return t.Fail(err)
	}
	for _, problem := range problems {
		t.Warn("warning: " + problem)
	}
	if options.Format == JSON {
		return t.print(renderJSON(struct {
			Schema   int                `json:"schema"`
			Agents   []engine.AgentInfo `json:"agents"`
			Problems []string           `json:"problems"`
		}{engine.Schema, agents, append([]string{}, problems...)}), ExitFound)
	}
	s := t.newSheet(e.Workspace().Root())
	for _, agent := range agents {
		s.line(s.paint(bold, agent.Name), "  ", plain(agent.Description))
		source := plain(agent.Source)
		if filepath.Ext(source) != "" && !filepath.IsAbs(source) {
			source = t.clickable(s.root, agent.Source)
		}
		parts := []string{source, cmp.Or(strings.Join(agent.Tools, ", "), "no tools")}
		if len(agent.Ignored) > 0 {
			parts = append(parts, "ignored: "+shorten(plain(strings.Join(agent.Ignored, ", ")), maxCodeWidth))
		}
		s.line(indent, s.paint(dim, strings.Join(parts, " · ")))
	}
	return t.print(s.out.String(), ExitFound)
}
