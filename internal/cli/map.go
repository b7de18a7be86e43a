package cli

import (
	"context"
	"strings"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/subagent"
)

// Map outlines a folder or a file, and returns the exit status.
func (t Terminal) Map(ctx context.Context, options Options, request engine.MapRequest) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	question := strings.TrimSpace("map " + request.Path)
	if request.Path != "" {
		whole := t.pathsIn(e, []string{request.Path})[0]
		if path, suffix := engine.SplitMapPath(request.Path); whole == request.Path {
			whole = t.pathsIn(e, []string{path})[0] + suffix
		}
		request.Path = whole
	}
	result, err := t.runJob(options, "Mapping", func(progress func(string), trace *subagent.Trace) (*engine.Result, error) {
		request.Progress, request.Trace = progress, trace
		return e.Map(ctx, request)
	})
	if err != nil {
		return t.Fail(err)
	}
	status, rendered := ExitFound, t.renderMap(result)
	if result.Status == engine.NotFound {
		status = ExitNotFound
	}
	if options.Format == JSON {
		rendered = renderJSON(result)
	}
	return t.deliver(e, options, question, result, rendered, status)
}

// renderMap leaves paths relative to the root, as the budget was counted.
func (t Terminal) renderMap(result *engine.Result) string {
	s := t.newSheet("")
	if result.Status == engine.NotFound {
		s.line(s.paint(bold, "Not found. "), plain(result.Answer))
	}
	for line := range strings.Lines(result.Text) {
		line = strings.TrimSuffix(line, "\n")
		if name, rest, isPart := strings.Cut(line, indent); isPart && name != "" {
			s.line(s.paint(magenta, plain(name)), indent, plain(rest))
		} else {
			s.line(plain(line))
		}
	}
	s.line("\n", s.paint(dim, plain(result.Receipt.String())))
	return s.out.String()
}
