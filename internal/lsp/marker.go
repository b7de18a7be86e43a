package lsp

import (
	"encoding/json"
	"slices"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
)

// The kinds of job.
const (
	jobFind   = engine.FindJob
	jobReview = engine.ReviewJob
	jobAsk    = engine.AskJob
	jobRun    = engine.RunJob
	jobFleet  = "fleet"
	jobMap    = "map"
	jobChat   = "chat"
)

// markedAs is the job that a kind's findings are remembered under.
func markedAs(kind string) string {
	if kind == jobFleet {
		return jobAsk
	}
	return kind
}

// A marker is a finding placed in the editor. Its JSON is what plugins get.
type marker struct {
	finding.Finding
	Location protocol.Location `json:"location"`
	// Cursor is where a jump should land.
	Cursor  protocol.Location `json:"focus"`
	Rivals  []relative        `json:"rivals"`
	Callers []relative        `json:"callers"`

	root string
	// latest is set while the job that found it is the last of its kind. Any
	// other marker is on show because it was confirmed.
	latest bool
}

// A relative is a rival or a caller of a finding.
type relative struct {
	finding.Place
	Relation string            `json:"relation,omitempty"`
	Location protocol.Location `json:"location"`
}

// A markerKey tells apart equal findings in two folders.
type markerKey struct{ root, id string }

func (m marker) key() markerKey { return markerKey{m.root, m.ID} }

func (s *server) newMarker(in *scope, f finding.Finding) marker {
	m := marker{
		Finding: f, root: in.root, Rivals: []relative{}, Callers: []relative{},
		Location: s.locate(in, f.Place, f.Range), Cursor: s.locate(in, f.Place, f.Focus),
	}
	for _, rival := range f.Rivals {
		m.Rivals = append(m.Rivals, relative{rival.Place, rival.Relation, s.locate(in, rival.Place, rival.Focus)})
	}
	for _, caller := range f.Callers {
		m.Callers = append(m.Callers, relative{Place: caller, Location: s.locate(in, caller, caller.Focus)})
	}
	return m
}

// passedOver is the relation of an index's match that the model left out.
const passedOver = "passed_over"

// markersOf places an answer's findings, in their order. The first one lists
// what the model passed over, so that a wrong answer does not hide the index's.
func (s *server) markersOf(found *answer) []marker {
	placed := []marker{}
	for _, f := range found.allFindings() {
		if len(placed) == 0 {
			f.Rivals = slices.Clone(f.Rivals)
			for _, place := range found.PassedOver {
				if !slices.ContainsFunc(f.Rivals, func(r finding.Rival) bool { return r.Path == place.Path && r.Range == place.Range }) {
					f.Rivals = append(f.Rivals, finding.Rival{Place: place, Relation: passedOver})
				}
			}
		}
		placed = append(placed, s.newMarker(found.scopes[f.Document], f))
	}
	return placed
}

// isFault tells a marker that reports a fault from one that answers a question.
func (m marker) isFault() bool { return m.Job == jobReview || m.Job == jobRun }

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
		return []string{commandReject}
	}
	return []string{commandConfirm, commandReject}
}

// wire encodes a value as the command line would. The protocol's encoder reads
// the engine's struct tags differently.
type wire struct{ value any }

func (w wire) MarshalJSON() ([]byte, error) { return json.Marshal(w.value) }
