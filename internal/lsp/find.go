package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/engine"
)

const methodFind = "isolate/find"

// startFind is the command: it returns at once, and the findings follow as
// markers and a jump or an offer.
func (s *server) startFind(params *findParams) error {
	l, err := s.newLookup(params)
	if err != nil {
		return err
	}
	asked := time.Now()
	ctx, cancel := context.WithCancel(s.work)
	turn := s.markers.takeTurn(cancel)
	s.background(func() {
		defer cancel()
		token := s.newToken(ctx)
		l.candidates = func(candidates *answer) {
			if s.mark(turn, l.request.Query, candidates) && token == nil {
				s.show(protocol.MessageTypeInfo, "asking the model about "+quoted(l.request.Query))
			}
		}
		found, err := s.lookWithProgress(ctx, l, token)
		switch {
		case errors.Is(err, context.Canceled):
		case err != nil:
			s.showError(err)
		case s.mark(turn, l.request.Query, found):
			undisturbed := time.Since(asked) < s.timing.prompt && !s.documents.editedSince(l.editor)
			s.showNotices(found)
			s.reveal(l.request.Query, found, undisturbed)
		}
	})
	return nil
}

// findResponse is the result of isolate/find.
type findResponse struct {
	// Locations has one entry for each finding, in the same order.
	Locations []protocol.Location `json:"locations"`
	// Result is encoded as the command line encodes it.
	Result protocol.LSPAny `json:"result"`
}

// findAndWait is the request. Its caller decides where the cursor goes, and is
// owed an answer even if a later find takes over the markers.
func (s *server) findAndWait(params *findParams) (any, error) {
	l, err := s.newLookup(params)
	if err != nil {
		return nil, err
	}
	turn := s.markers.takeTurn(nil)
	l.candidates = func(candidates *answer) { s.mark(turn, l.request.Query, candidates) }
	return deferred(func(ctx context.Context) (any, error) {
		found, err := s.lookWithProgress(ctx, l, params.WorkDoneToken)
		if err != nil {
			return nil, err
		}
		s.mark(turn, l.request.Query, found)
		s.showNotices(found)

		response := &findResponse{Locations: []protocol.Location{}}
		for _, f := range found.Findings {
			response.Locations = append(response.Locations, s.focusOf(found, f, f.Place))
		}
		response.Result, err = json.Marshal(found.Result)
		return response, err
	}), nil
}

func (s *server) lookWithProgress(ctx context.Context, l *lookup, token protocol.ProgressToken) (*answer, error) {
	ctx, progress := s.beginProgress(ctx, token, "Finding "+quoted(l.request.Query))
	outcome := "Failed"
	defer func() { progress.end(outcome) }()

	l.request.Progress = progress.report
	found, err := s.look(ctx, l)
	if err == nil {
		outcome = found.Receipt.String()
	} else if errors.Is(err, context.Canceled) {
		outcome = "Cancelled"
	}
	return found, err
}

func (s *server) showNotices(found *answer) {
	for _, warning := range found.Warnings {
		s.show(protocol.MessageTypeWarning, warning)
	}
	if found.WantsModel {
		s.sayOnce(protocol.MessageTypeInfo, engine.ModelAdvice)
	}
}

func quoted(query string) string {
	return `"` + clip(query, titleSubjectLength) + `"`
}
