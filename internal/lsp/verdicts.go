package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
)

// findingParams names a finding, for a spot-check or a verdict.
type findingParams struct {
	ID string `json:"id"`
	// URI picks the folder, should two of them know the ID.
	URI uri.URI `json:"uri,omitzero"`
}

// A reference is a finding's ID, with the editor as it stood when it was named.
type reference struct {
	id     string
	editor editorState
	roots  []string // the likeliest first
}

func (s *server) newReference(params *findingParams) (*reference, error) {
	if strings.TrimSpace(params.ID) == "" {
		return nil, invalidParams("the id is empty: name a finding")
	}
	r := &reference{id: params.ID, editor: s.documents.state()}
	for _, m := range s.markers.all() {
		if m.ID == params.ID {
			r.roots = append(r.roots, m.root)
		}
	}
	if len(r.roots) > 0 {
		r.roots = closestFirst(r.roots, params.URI)
		return r, nil
	}
	var err error
	r.roots, err = s.folders.rootsFor(r.editor.fileOr(params.URI))
	return r, err
}

// resolve applies act in the first root that knows the finding, and shows the outcome.
func (s *server) resolve(r *reference, act func(*scope) (finding.Finding, error)) (marker, error) {
	scopes, err := s.scopesOf(r.roots, r.editor)
	if err != nil {
		return marker{}, err
	}
	var refusals []error
	for _, in := range scopes {
		f, err := act(in)
		if err == nil {
			m := s.newMarker(in, f)
			s.remark(m)
			return m, nil
		}
		if _, refused := errors.AsType[*engine.InputError](err); !refused {
			return marker{}, err
		}
		refusals = append(refusals, err)
	}
	return marker{}, refusals[0]
}

// judging makes the command for a verdict. Verdicts are recorded in the order
// given, and one that was given is recorded even if the editor then quits.
func judging(verdict finding.State) func(*server, *findingParams) error {
	return func(s *server, params *findingParams) error {
		r, err := s.newReference(params)
		if err != nil {
			return err
		}
		earlier, recorded := s.lastVerdict, make(chan struct{})
		s.lastVerdict = recorded
		s.background(func() {
			defer close(recorded)
			if earlier != nil {
				<-earlier
			}
			_, err := s.resolve(r, func(in *scope) (finding.Finding, error) {
				return in.engine.Judge(context.WithoutCancel(s.work), r.id, verdict, in.unsaved)
			})
			if err != nil {
				s.showError(err)
			}
		})
		return nil
	}
}

// spotCheck is the result of isolate/check and the params of isolate/showCheck.
type spotCheck struct {
	Marker marker `json:"marker"`
	Text   string `json:"text"`
}

func (s *server) check(ctx context.Context, r *reference) (spotCheck, error) {
	m, err := s.resolve(r, func(in *scope) (finding.Finding, error) {
		result, err := in.engine.Check(ctx, engine.CheckRequest{IDs: []string{r.id}, Buffers: in.unsaved})
		if err != nil {
			return finding.Finding{}, err
		}
		s.showNotices(result)
		return result.Findings[0], nil
	})
	if err != nil {
		return spotCheck{}, err
	}
	return spotCheck{Marker: m, Text: m.explain(true)}, nil
}

func (s *server) checkAndWait(params *findingParams) (any, error) {
	r, err := s.newReference(params)
	if err != nil {
		return nil, err
	}
	return deferred(func(ctx context.Context) (any, error) {
		checked, err := s.check(ctx, r)
		return wire{checked}, err
	}), nil
}

// startCheck is the command. With no plugin, a message has the gist and leads
// to the other places, and the marker's hover gains the callers.
func (s *server) startCheck(params *findingParams) error {
	r, err := s.newReference(params)
	if err != nil {
		return err
	}
	s.background(func() {
		checked, err := s.check(s.work, r)
		switch {
		case errors.Is(err, context.Canceled):
		case err != nil:
			s.showError(err)
		case s.client.plugin:
			s.notify(methodShowCheck, wire{checked})
		default:
			s.offerCheck(checked.Marker)
		}
	})
	return nil
}

func (s *server) offerCheck(m marker) {
	parts := []string{fmt.Sprintf("%s, %s", describe(m.Place), m.State), m.Note, m.Signature, "quote: " + clip(m.Quote, answerLength), m.Check}
	var places []destination
	for _, other := range m.relatives() {
		parts = append(parts, other.line())
		places = append(places, destination{other.Place, other.Location})
	}
	text := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
	if len(places) == 0 {
		s.show(protocol.MessageTypeInfo, text+" · no rivals or callers found")
		return
	}
	s.offer(text, places)
}
