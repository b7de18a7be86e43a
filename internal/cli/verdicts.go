package cli

import (
	"context"
	"slices"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/subagent"
)

// exitStale is check's status when a finding no longer stands.
const exitStale = 1

// Check spot-checks findings, or all that were confirmed, and returns the exit status.
func (t Terminal) Check(ctx context.Context, options Options, ids []string) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	result, err := t.runJob(options, "Checking", func(func(string), *subagent.Trace) (*engine.Result, error) {
		return e.Check(ctx, engine.CheckRequest{IDs: ids})
	})
	if err != nil {
		return t.Fail(err)
	}
	status := ExitFound
	if slices.ContainsFunc(result.Findings, func(f finding.Finding) bool { return f.State == finding.Stale }) {
		status = exitStale
	}
	if options.Format != Text {
		return t.print(t.render(result, e.Workspace().Root(), options.Format), status)
	}
	s := t.newSheet(e.Workspace().Root())
	s.margin = spotCheckMargin
	for _, f := range result.Findings {
		s.heading(f)
		// A script that checks everything wants to read only about what broke.
		if len(ids) > 0 || f.State == finding.Stale {
			s.details(f)
			s.line()
		}
	}
	s.line(s.paint(dim, result.Answer))
	return t.print(s.out.String(), status)
}

// Judge confirms or rejects a finding, and returns the exit status.
func (t Terminal) Judge(ctx context.Context, options Options, id string, verdict finding.State) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	f, err := e.Judge(ctx, id, verdict, nil)
	if err != nil {
		return t.Fail(err)
	}
	result := engine.ResultOfVerdict(f, verdict)
	if options.Format == JSON {
		return t.print(renderJSON(result), ExitFound)
	}
	s := t.newSheet(e.Workspace().Root())
	s.heading(f)
	s.line(indent, plain(result.Answer))
	return t.print(s.out.String(), ExitFound)
}
