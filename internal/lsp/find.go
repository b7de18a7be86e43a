package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/engine"
)

func (s *server) startFind(params *findParams) error {
	l, err := s.newLookup(params)
	if err != nil {
		return err
	}
	s.startJob(s.findJob(l))
	return nil
}

func (s *server) findAndWait(params *findParams) (any, error) {
	l, err := s.newLookup(params)
	switch {
	case err != nil:
		return nil, err
	case !params.Preview:
		return s.awaitJob(s.findJob(l), params.WorkDoneToken), nil
	}
	return deferred(func(ctx context.Context) (any, error) {
		found, err := s.preview(ctx, l)
		if err != nil {
			return nil, err
		}
		return wire{s.outcomeOf(found)}, nil
	}), nil
}

func (s *server) findJob(l *lookup) *job {
	return &job{
		kind: jobFind, title: "Finding " + quoted(l.request.Query), root: l.roots[0], editor: l.editor,
		run: func(ctx context.Context, step func(string), candidates func(*answer)) (*answer, error) {
			l.request.Progress, l.candidates = step, candidates
			return s.look(ctx, l)
		},
	}
}

// preview answers from the index alone and leaves no trace, because editors ask
// for it at each keystroke.
func (s *server) preview(ctx context.Context, l *lookup) (*answer, error) {
	l.request.Depth, l.request.Stakes, l.request.Preview = engine.DepthIndex, "", true
	found, err := s.look(ctx, l)
	if err != nil {
		return nil, err
	}
	for _, warning := range found.Warnings {
		s.sayOnce(protocol.MessageTypeWarning, warning)
	}
	return found, nil
}

func quoted(query string) string {
	return `"` + clip(query, titleSubjectLength) + `"`
}
