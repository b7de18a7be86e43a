package cli

import (
	"context"
	"maps"
	"slices"
	"strings"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/subagent"
)

// Ask answers a question, which is read from stdin if it is "-", and returns the exit status.
func (t Terminal) Ask(ctx context.Context, options Options, request engine.AskRequest) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	if request.Question, err = t.readText(request.Question); err != nil {
		return t.Fail(err)
	}
	request.In, request.Files = t.pathsIn(e, request.In), t.pathsIn(e, request.Files)
	result, err := t.runJob(options, "Reading", func(progress func(string), trace *subagent.Trace) (*engine.Result, error) {
		request.Progress, request.Trace = progress, trace
		return e.Ask(ctx, request)
	})
	if err != nil {
		return t.Fail(err)
	}
	root := e.Workspace().Root()
	rendered := t.render(result, root, options.Format)
	if options.Format == Text {
		rendered = t.renderAnswer(result, root)
	}
	status := t.deliver(e, options, request.Question, result, rendered, statusOfAsk(result))
	if options.Format == Vimgrep {
		t.Warn(result.Answer)
	}
	if result.WantsModel {
		t.Warn(engine.ModelAdvice)
	}
	return status
}

// statusOfAsk counts an answer as found, with findings or without.
func statusOfAsk(result *engine.Result) int {
	if result.Status == engine.Found {
		return ExitFound
	}
	return statusOfFind(result)
}

func (t Terminal) renderAnswer(result *engine.Result, root string) string {
	s := t.newSheet(root)
	s.answer(result)
	return s.out.String()
}

var statusLabels = map[engine.Status]string{engine.NotFound: "Not found. ", engine.Partial: "Cut short. "}

func (s *sheet) answer(result *engine.Result) {
	if label := statusLabels[result.Status]; label+result.Answer != "" {
		s.line(s.paint(bold, label), plain(result.Answer))
	}
	for _, name := range slices.Sorted(maps.Keys(result.Fields)) {
		s.line(indent, s.paint(bold, plain(name)+": "), plain(result.Fields[name]))
	}
	if len(result.Findings) > 0 {
		s.line()
	}
	if result.Text == "" {
		s.findings(result)
		return
	}
	for line := range strings.Lines(result.Text) {
		s.line(indent, plain(strings.ReplaceAll(line, "\t", "    ")))
	}
	s.line("\n", s.paint(dim, plain(result.Receipt.String())))
}
