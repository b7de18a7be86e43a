package cli

import (
	"context"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/subagent"
)

// Find answers a query, which is read from stdin if it is "-", and returns the exit status.
func (t Terminal) Find(ctx context.Context, options Options, request engine.FindRequest) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	if request.Query, err = t.readText(request.Query); err != nil {
		return t.Fail(err)
	}
	request.In = t.pathsIn(e, request.In)
	result, err := t.runJob(options, "Searching", func(progress func(string), trace *subagent.Trace) (*engine.Result, error) {
		request.Progress, request.Trace = progress, trace
		return e.Find(ctx, request)
	})
	if err != nil {
		return t.Fail(err)
	}
	status := t.deliver(e, options, request.Query, result, t.render(result, e.Workspace().Root(), options.Format), statusOfFind(result))
	if result.WantsModel {
		t.Warn(engine.ModelAdvice)
	}
	return status
}

func statusOfFind(result *engine.Result) int {
	switch {
	case result.Status == engine.NotFound:
		return ExitNotFound
	case len(result.Findings) == 0:
		return ExitError
	}
	return ExitFound
}
