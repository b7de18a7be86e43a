package lsp

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/session"
)

// markers are the session's, placed in the editor.
type markers struct {
	// publishing is held from a change to the end of its publication.
	publishing sync.Mutex
	published  publication
	// shown is never locked, so menus do not wait for a write to the editor.
	shown atomic.Pointer[[]marker]
}

func (m *markers) all() []marker { return orZero(m.shown.Load()) }

// in lists the markers of one file.
func (m *markers) in(address uri.URI) []marker {
	return slices.DeleteFunc(slices.Clone(m.all()), func(each marker) bool {
		return each.Location.URI != address || each.Document == nil
	})
}

// A publication is what the editor was last told about the markers.
type publication struct {
	// summary is their JSON, and empty if there were none.
	summary string
	files   []uri.URI
	edits   int
}

// ShowMarkers tells the editor of the markers if they have changed. After an edit it
// repeats the diagnostics anyway, since editors shift those by their own rules.
func (s *server) ShowMarkers(marked []session.Marker) {
	s.markers.publishing.Lock()
	defer s.markers.publishing.Unlock()
	shown := s.place(marked)
	s.markers.shown.Store(&shown)
	last, next := s.markers.published, publication{edits: s.documents.editCount()}
	if len(shown) > 0 {
		summary, _ := json.Marshal(shown) // markers hold nothing that JSON cannot
		next.summary = string(summary)
	}
	changed := next.summary != last.summary
	if !changed && next.edits == last.edits {
		return
	}
	next.files = s.publishDiagnostics(shown, last.files)
	s.markers.published = next
	if changed && s.client.plugin {
		s.notify(methodDidChangeHypotheses, wire{hypothesesOf(shown)})
	}
	if changed && s.client.lensRefresh {
		s.background(s.refreshLenses)
	}
}

// publishDiagnostics returns the files that have some now.
func (s *server) publishDiagnostics(shown []marker, before []uri.URI) []uri.URI {
	byFile := map[uri.URI][]protocol.Diagnostic{}
	for _, m := range shown {
		if m.Document != nil {
			byFile[m.Location.URI] = append(byFile[m.Location.URI], s.diagnostic(m))
		}
	}
	marked := slices.Collect(maps.Keys(byFile))
	for _, address := range before {
		if byFile[address] == nil {
			byFile[address] = []protocol.Diagnostic{}
		}
	}
	for _, address := range slices.Sorted(maps.Keys(byFile)) {
		s.notify(protocol.MethodTextDocumentPublishDiagnostics,
			&protocol.PublishDiagnosticsParams{URI: address, Diagnostics: byFile[address]})
	}
	return marked
}
