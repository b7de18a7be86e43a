package lsp

import (
	"encoding/json"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/session"
)

// A marker is a finding placed in the editor. Its JSON is what plugins get.
type marker struct {
	finding.Finding
	Location protocol.Location `json:"location"`
	// Cursor is where a jump should land.
	Cursor  protocol.Location `json:"focus"`
	Rivals  []relative        `json:"rivals"`
	Callers []relative        `json:"callers"`
	Related []relatedPlace    `json:"related,omitempty"`
}

// A relatedPlace is a second place of a finding.
type relatedPlace struct {
	finding.Related
	Location protocol.Location `json:"location"`
}

// A relative is a rival or a caller of a finding.
type relative struct {
	finding.Place
	Relation string            `json:"relation,omitempty"`
	Basis    string            `json:"basis,omitempty"`
	Location protocol.Location `json:"location"`
}

// place gives markers their locations, as the editor has their files now.
func (s *server) place(marked []session.Marker) []marker {
	placed := []marker{}
	for _, each := range marked {
		f, in := each.Finding, each.Folder
		m := marker{
			Finding: f, Rivals: []relative{}, Callers: []relative{},
			Location: s.locate(in, f.Place, f.Range), Cursor: s.locate(in, f.Place, f.Focus),
		}
		for _, rival := range f.Rivals {
			m.Rivals = append(m.Rivals, relative{Place: rival.Place, Relation: rival.Relation, Location: s.locate(in, rival.Place, rival.Focus)})
		}
		for _, caller := range f.Callers {
			m.Callers = append(m.Callers, relative{Place: caller.Place, Basis: string(caller.Basis), Location: s.locate(in, caller.Place, caller.Focus)})
		}
		for _, other := range f.Related {
			m.Related = append(m.Related, relatedPlace{other, s.locate(in, other.Place, other.Range)})
		}
		placed = append(placed, m)
	}
	return placed
}

func (s *server) locate(in *session.Folder, place finding.Place, span syntax.Span) protocol.Location {
	switch address, doc, open := s.documents.byFile(in.File(place.Path)); {
	case place.Document == nil: // the file is gone, or the place is from a stored conversation
		at := protocol.Position{Line: uint32(max(0, place.StartLine-1))}
		return protocol.Location{URI: address, Range: protocol.Range{Start: at, End: at}}
	case open:
		return protocol.Location{URI: address, Range: rangeInBuffer(place.Document.Text, span, doc.text)}
	default:
		return protocol.Location{URI: address, Range: rangeAt(place.Document.Text, span)}
	}
}

// isFault tells a marker that reports a fault from one that answers a question.
func (m marker) isFault() bool { return m.Job == store.ReviewJob || m.Job == store.RunJob }

// underlined is the name of what was found, or the lines that are at fault.
func (m marker) underlined() protocol.Range {
	if m.isFault() {
		return m.Location.Range
	}
	return m.Cursor.Range
}

// verdicts are the commands that would change a marker's state.
func (m marker) verdicts() []string {
	if m.State == finding.Confirmed {
		return []string{commandReject, commandForget}
	}
	return []string{commandConfirm, commandReject}
}

// wire encodes a value as the command line would. The protocol's encoder reads
// a result's struct tags differently.
type wire struct{ value any }

func (w wire) MarshalJSON() ([]byte, error) { return json.Marshal(w.value) }
