package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/subagent"
)

// Fleet runs the briefs in file, or on stdin if that is "-", and returns the exit status.
func (t Terminal) Fleet(ctx context.Context, options Options, file string, request engine.FleetRequest) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	if request.Lines, err = t.readBriefs(e, file); err != nil {
		return t.Fail(fmt.Errorf("cannot read the briefs: %w", err))
	}
	request.In = t.pathsIn(e, request.In)
	result, err := t.runJob(options, "Reading", func(progress func(string), trace *subagent.Trace) (*engine.Result, error) {
		request.Progress, request.Trace = progress, trace
		return e.Fleet(ctx, request)
	})
	if err != nil {
		return t.Fail(err)
	}
	status := t.deliver(e, options, "Fleet", result, t.renderFleet(result, e.Workspace().Root(), options.Format), statusOfAsk(result))
	for _, each := range result.Results {
		if each.Error != "" {
			t.Warn(each.Error)
		}
	}
	if result.WantsModel {
		t.Warn(engine.ModelAdvice)
	}
	return status
}

func (t Terminal) readBriefs(e *engine.Engine, name string) (string, error) {
	in := t.In
	if name != "-" {
		if err := e.RefuseLinks(t.absolute(name)); err != nil {
			return "", err
		}
		file, err := os.Open(t.absolute(name))
		if err != nil {
			return "", err
		}
		defer func() { _ = file.Close() }() // it was only read
		in = file
	}
	return readDecoded(in, name, engine.MaxFleetBytes, fmt.Errorf("they are over the limit of %d MiB", engine.MaxFleetBytes>>20))
}

func (t Terminal) renderFleet(result *engine.Result, root string, format Format) string {
	switch format {
	case JSON:
		return renderJSON(result)
	case Vimgrep:
		var out strings.Builder
		for _, each := range result.Results {
			out.WriteString(t.renderVimgrep(each, root))
		}
		return out.String()
	}
	s := t.newSheet(root)
	for _, each := range result.Results {
		s.line(s.paint(bold, fmt.Sprintf("[%d] %s", each.Line, plain(each.Question))))
		if each.Error != "" {
			s.line(s.paint(red, "Failed. "), plain(each.Error))
		} else {
			s.answer(each)
		}
		s.line()
	}
	s.line(s.paint(bold, result.Answer))
	s.line(s.paint(dim, plain(result.Receipt.String())))
	return s.out.String()
}
