package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/ask"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// Agents lists the agents, warns of the files that were not loaded, and returns the exit status.
func (t Terminal) Agents(ctx context.Context, options Options) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	agents, problems, err := ask.ListAgents(ctx, e.Workspace())
	if err != nil {
		return t.Fail(err)
	}
	for _, problem := range problems {
		t.Warn("warning: " + problem)
	}
	if options.Format == render.JSON {
		return t.print(render.AsJSON(struct {
			Schema   int             `json:"schema"`
			Agents   []ask.AgentInfo `json:"agents"`
			Problems []string        `json:"problems"`
		}{result.Schema, agents, problems}), job.ExitFound)
	}
	var out strings.Builder
	screen := t.screenOf(t.Out)
	for _, agent := range agents {
		fmt.Fprintln(&out, strings.TrimRight(screen.Paint(render.Bold, agent.Name)+"  "+render.Inert(agent.Description), " "))
		source := render.Inert(agent.Source)
		if filepath.Ext(source) != "" && !filepath.IsAbs(source) {
			source = screen.Path(e.Workspace().Root(), agent.Source)
		}
		parts := []string{source, cmp.Or(strings.Join(agent.Tools, ", "), "no tools")}
		if len(agent.Ignored) > 0 {
			parts = append(parts, "ignored: "+render.Inert(render.Headline(strings.Join(agent.Ignored, ", "))))
		}
		fmt.Fprintln(&out, indent+screen.Paint(render.Dim, strings.Join(parts, " · ")))
	}
	return t.print(out.String(), job.ExitFound)
}
