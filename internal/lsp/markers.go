package lsp

import (
	"context"
	"maps"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// markers are the diagnostics on show. They belong to the latest find.
type markers struct {
	mu    sync.Mutex // held while publishing, so that the editor ends on the latest
	turn  int
	stop  context.CancelFunc // ends the find whose turn it is; may be nil
	shown []marker
}

type marker struct {
	root       string
	address    uri.URI
	diagnostic protocol.Diagnostic
}

// takeTurn hands the markers to a new find, and stops the one that had them.
func (m *markers) takeTurn(stop context.CancelFunc) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stop != nil {
		m.stop()
	}
	m.turn++
	m.stop = stop
	return m.turn
}

// mark replaces the markers with an answer's, unless its turn is over.
func (s *server) mark(turn int, query string, found *answer) bool {
	var next []marker
	for _, f := range found.Findings {
		location := s.focusOf(found, f, f.Place)
		next = append(next, marker{found.scopes[f.Document].root, location.URI, s.hypothesis(query, found, f, location.Range)})
	}
	s.markers.mu.Lock()
	defer s.markers.mu.Unlock()
	if turn != s.markers.turn {
		return false
	}
	s.publish(next)
	return true
}

// unmarkFolder also stops the running find, which is reading that folder.
func (s *server) unmarkFolder(root string) {
	s.markers.takeTurn(nil)
	s.markers.mu.Lock()
	defer s.markers.mu.Unlock()
	s.publish(slices.DeleteFunc(slices.Clone(s.markers.shown), func(m marker) bool { return m.root == root }))
}

// publish needs the markers' lock.
func (s *server) publish(next []marker) {
	byFile := map[uri.URI][]protocol.Diagnostic{}
	for _, old := range s.markers.shown {
		byFile[old.address] = []protocol.Diagnostic{}
	}
	for _, m := range next {
		byFile[m.address] = append(byFile[m.address], m.diagnostic)
	}
	s.markers.shown = next
	for _, address := range slices.Sorted(maps.Keys(byFile)) {
		s.notify(protocol.MethodTextDocumentPublishDiagnostics,
			&protocol.PublishDiagnosticsParams{URI: address, Diagnostics: byFile[address]})
	}
}
