package session

import (
	"context"
	"slices"
	"sync"

	"isolate-ls/internal/finding"
)

// Chat is the kind of job that a chat's turn counts as, whatever it ran.
const Chat = "chat"

// A Marker is a finding on show.
type Marker struct {
	finding.Finding
	Folder *Folder
	// latest is set while the job that found it is the last of its kind. Any
	// other marker is on show because it was confirmed.
	latest bool
}

// File returns the editor's path for the marked file.
func (m Marker) File() string { return m.Folder.File(m.Path) }

// A markerKey tells apart equal findings in two folders.
type markerKey struct{ root, id string }

func (m Marker) key() markerKey { return markerKey{m.Folder.Root, m.ID} }

// markers are the findings on show: those of the last job of each kind,
// and all that were confirmed.
type markers struct {
	// changing is held from a change to the end of its publication, so that the
	// editor ends on the latest. It guards all but shown.
	changing sync.Mutex
	turns    map[string]*Turn // by job
	// cleared are confirmed findings that the user has put away.
	cleared map[markerKey]bool
	// fromChat are those of the chat's last turn, whatever jobs it ran for them.
	fromChat map[markerKey]bool
	// revision tells whether there was a change while markers were being followed.
	revision int

	// mu is never held while writing to the editor, so menus do not wait.
	mu    sync.Mutex
	shown []Marker // newest first; replaced, never modified
}

// A Turn is a job's right to the markers of its kind.
type Turn struct {
	// replaces is the job whose markers give way to this one's.
	job, replaces string
	stop          context.CancelFunc // may be nil
}

// TakeTurn hands the markers of a kind to a new job, and stops the one that had them.
func (s *Session) TakeTurn(kind string, stop context.CancelFunc) *Turn {
	return s.markers.takeTurn(&Turn{job: kind, replaces: kind, stop: stop})
}

func (m *markers) takeTurn(next *Turn) *Turn {
	m.changing.Lock()
	defer m.changing.Unlock()
	m.turns[next.job].end()
	m.turns[next.job] = next
	return next
}

func (t *Turn) end() {
	if t != nil && t.stop != nil {
		t.stop()
	}
}

func (m *markers) all() []Marker {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.shown
}

// changeMarkers gives change a copy of the markers, and shows what it returns.
func (s *Session) changeMarkers(change func(shown []Marker) []Marker) {
	m := &s.markers
	m.changing.Lock()
	defer m.changing.Unlock()
	next := slices.DeleteFunc(change(slices.Clone(m.all())), func(each Marker) bool {
		return each.State == finding.Rejected || m.cleared[each.key()]
	})
	m.mu.Lock()
	m.shown = next
	m.mu.Unlock()
	m.revision++
	s.client.ShowMarkers(next)
}

// Mark puts a job's markers in place of the last one's, unless its turn is over.
func (s *Session) Mark(mine *Turn, found []Marker) (marked bool) {
	s.changeMarkers(func(shown []Marker) []Marker {
		if marked = s.markers.turns[mine.job] == mine; !marked {
			return shown
		}
		var next []Marker
		for _, m := range found {
			m.latest = true
			delete(s.markers.cleared, m.key())
			if indexOfMarker(next, m.key()) < 0 {
				next = append(next, m)
			}
		}
		for _, m := range shown {
			replaced := m.latest && s.markers.kindOf(m) == mine.replaces
			m.latest = m.latest && !replaced
			if indexOfMarker(next, m.key()) < 0 && (!replaced || m.State == finding.Confirmed) {
				next = append(next, m)
			}
		}
		s.markers.credit(mine.job, found)
		return next
	})
	// The code may have changed while the job ran.
	s.FollowSoon()
	return marked
}

// replacedBy returns the markers that a job's would take the place of.
func (m *markers) replacedBy(mine *Turn) []Marker {
	m.changing.Lock()
	defer m.changing.Unlock()
	return slices.DeleteFunc(slices.Clone(m.all()), func(each Marker) bool { return !each.latest || m.kindOf(each) != mine.replaces })
}

// kindOf returns the kind of job whose next run replaces a marker.
func (m *markers) kindOf(shown Marker) string {
	if m.fromChat[shown.key()] {
		return Chat
	}
	return shown.Job
}

func (m *markers) credit(kind string, found []Marker) {
	if kind == Chat {
		m.fromChat = map[markerKey]bool{}
	}
	for _, each := range found {
		if delete(m.fromChat, each.key()); kind == Chat {
			m.fromChat[each.key()] = true
		}
	}
}

// remark shows a finding as a verdict or a spot-check has just left it.
func (s *Session) remark(changed Marker) {
	s.changeMarkers(func(shown []Marker) []Marker {
		delete(s.markers.cleared, changed.key())
		at := indexOfMarker(shown, changed.key())
		if at < 0 {
			changed.latest = changed.State != finding.Confirmed
			return slices.Insert(shown, 0, changed)
		}
		changed.latest = shown[at].latest || changed.State == finding.Hypothesis
		shown[at] = changed
		return shown
	})
	s.FollowSoon()
}

// ClearMarkers puts them away. Verdicts stay, and running jobs go on.
func (s *Session) ClearMarkers() {
	s.changeMarkers(func(shown []Marker) []Marker {
		for _, m := range shown {
			if !m.latest || m.State != finding.Hypothesis {
				s.markers.cleared[m.key()] = true
			}
		}
		return nil
	})
}

func (s *Session) unmarkFolder(root string) {
	s.changeMarkers(func(shown []Marker) []Marker {
		for _, running := range s.markers.turns {
			running.end()
		}
		clear(s.markers.turns)
		return slices.DeleteFunc(shown, func(m Marker) bool { return m.Folder.Root == root })
	})
}

func indexOfMarker(list []Marker, key markerKey) int {
	return slices.IndexFunc(list, func(m Marker) bool { return m.key() == key })
}
