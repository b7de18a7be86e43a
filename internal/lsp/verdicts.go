package lsp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/render"
	"isolate-ls/internal/session"
)

// findingParams names a finding, for a spot-check or a verdict.
type findingParams struct {
	ID string `json:"id"`
	// URI picks the folder, should two of them know the ID.
	URI uri.URI `json:"uri,omitzero"`
}

func judging(verdict finding.State) func(*server, *findingParams) error {
	return func(s *server, params *findingParams) error {
		target, err := s.session.Target(params.ID, pathOf(params.URI))
		if err != nil {
			return err
		}
		target.Judge(verdict, func(m session.Marker) {
			// A rejected finding leaves the screen, so this is the way back to it.
			if verdict == finding.Rejected {
				undo := newCommand("Undo", commandUndo, findingParams{ID: m.ID})
				s.show(protocol.MessageTypeInfo, "rejected "+render.NameAt(m.Place)+".", undo)
			}
		})
		return nil
	}
}

func (s *server) startForget(params *findingParams) error {
	target, err := s.session.Target(params.ID, pathOf(params.URI))
	if err == nil {
		target.Forget(s.showTakenBack)
	}
	return err
}

func (s *server) startUndo(params *findingParams) error {
	s.session.Undo(params.ID, s.showTakenBack)
	return nil
}

func (s *server) showTakenBack(m session.Marker) {
	now := map[finding.State]string{finding.Hypothesis: "a hypothesis again", finding.Stale: "stale: its code has changed"}[m.State]
	s.show(protocol.MessageTypeInfo, fmt.Sprintf("%s is %s.", render.NameAt(m.Place), cmp.Or(now, string(m.State)+" again")))
}

func (s *server) listRejected([]byte) (any, error) {
	editor := s.Editor()
	return deferred(func(ctx context.Context) (any, error) {
		rejected, err := s.session.Rejected(ctx, editor)
		return wire{hypothesesOf(s.place(rejected))}, err
	}), nil
}

// spotCheck is the result of isolate/check and the params of isolate/showCheck.
type spotCheck struct {
	Marker marker `json:"marker"`
	Text   string `json:"text"`
}

func (s *server) check(ctx context.Context, target *session.Target) (spotCheck, error) {
	m, res, err := target.Check(ctx)
	if err != nil {
		return spotCheck{}, err
	}
	s.showNotices(res, nil)
	return spotCheck{Marker: s.place([]session.Marker{m})[0], Text: render.Explain(m.Finding, true)}, nil
}

func (s *server) checkAndWait(params *findingParams) (any, error) {
	target, err := s.session.Target(params.ID, pathOf(params.URI))
	if err != nil {
		return nil, err
	}
	return deferred(func(ctx context.Context) (any, error) {
		checked, err := s.check(ctx, target)
		return wire{checked}, err
	}), nil
}

// startCheck is the command. With no plugin, a message has the gist and leads
// to the other places, and the marker's hover gains the callers.
func (s *server) startCheck(params *findingParams) error {
	target, err := s.session.Target(params.ID, pathOf(params.URI))
	if err != nil {
		return err
	}
	s.Go(func() error {
		checked, err := s.check(s.work, target)
		switch {
		case err != nil:
		case s.client.plugin:
			s.notify(methodShowCheck, wire{checked})
		default:
			s.offerCheck(checked.Marker)
		}
		return err
	})
	return nil
}

func (s *server) offerCheck(m marker) {
	parts := []string{fmt.Sprintf("%s, %s", render.NameAt(m.Place), m.State), m.Note, m.Signature, "quote: " + render.Clip(m.Quote, render.AnswerLength), m.Check}
	var places []destination
	for _, other := range m.relatives() {
		places = append(places, destination{other.Place, other.Location})
	}
	text := strings.Join(slices.DeleteFunc(append(parts, render.Relatives(m.Finding)...), func(part string) bool { return part == "" }), " · ")
	if len(places) == 0 {
		s.show(protocol.MessageTypeInfo, text+" · no alternatives or callers found")
		return
	}
	s.offer(text, places)
}
