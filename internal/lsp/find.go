package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/engine"
)

func (s *server) findJob(params *findParams) (*job, error) {
	l, err := s.newLookup(params)
	if err != nil {
		return nil, err
	}
	run := func(ctx context.Context, step func(string), candidates func(*answer)) (*answer, error) {
		l.request.Progress = step
		return s.look(ctx, l, candidates)
	}
	return &job{kind: jobFind, title: "Finding " + quoted(l.request.Query), root: l.roots[0], editor: l.editor, run: run}, nil
}

func (s *server) findAndWait(params *findParams) (any, error) {
	if !params.Preview {
		j, err := s.findJob(params)
		if err != nil {
			return nil, err
		}
		return s.awaitJob(j, params.WorkDoneToken), nil
	}
	l, err := s.newLookup(params)
	if err != nil {
		return nil, err
	}
	return deferred(func(ctx context.Context) (any, error) {
		found, err := s.preview(ctx, l)
		if err != nil {
			return nil, err
		}
		return wire{s.outcomeOf(found)}, nil
	}), nil
}

// preview answers from the index alone and leaves no trace, because editors ask
// for it at each keystroke.
func (s *server) preview(ctx context.Context, l *lookup) (*answer, error) {
	l.request.Depth, l.request.Stakes, l.request.Preview = engine.DepthIndex, "", true
	found, err := s.look(ctx, l, nil)
	if err != nil {
		return nil, err
	}
	for _, warning := range found.Warnings {
		s.sayOnce(protocol.MessageTypeWarning, warning)
	}
	return found, nil
}
