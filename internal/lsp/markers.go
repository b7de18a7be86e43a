package lsp

import (
	"context"
	"slices"
	"sync"

	"go.lsp.dev/uri"

	"isolate-ls/internal/finding"
)

// markers are the findings on show: those of the last job of each kind,
// and all that were confirmed.
type markers struct {
	// changing is held from a change to the end of its publication, so that the
	// editor ends on the latest. It guards all but shown.
	changing sync.Mutex
	turns    map[string]*turn // by job
	// cleared are confirmed findings that the user has put away.
	cleared map[markerKey]bool
	// fromChat are those of the chat's last turn, whatever jobs it ran for them.
	fromChat map[markerKey]bool
	// revision tells whether there was a change while markers were being followed.
	revision  int
	published publication

	// mu is never held while writing to the editor, so menus do not wait.
	mu    sync.Mutex
	shown []marker // newest first; replaced, never modified
}

// A turn is a job's right to the markers of its kind.
type turn struct {
	job  string
	stop context.CancelFunc // may be nil
}

// takeTurn hands the markers to a new job, and stops the one that had them.
func (m *markers) takeTurn(job string, stop context.CancelFunc) *turn {
	m.changing.Lock()
	defer m.changing.Unlock()
	if last := m.turns[job]; last != nil && last.stop != nil {
		last.stop()
	}
	m.turns[job] = &turn{job: job, stop: stop}
	return m.turns[job]
}

func (m *markers) all() []marker {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.shown
}

// in lists the markers of one file.
func (m *markers) in(address uri.URI) []marker {
	return slices.DeleteFunc(slices.Clone(m.all()), func(each marker) bool {
		return each.Location.URI != address || each.Document == nil
	})
}

// changeMarkers gives change a copy of the markers, and shows what it returns.
func (s *server) changeMarkers(change func(shown []marker) []marker) {
	m := &s.markers
	m.changing.Lock()
	defer m.changing.Unlock()
	next := slices.DeleteFunc(change(slices.Clone(m.all())), func(each marker) bool {
		return each.State == finding.Rejected || m.cleared[each.key()]
	})
	m.mu.Lock()
	m.shown = next
	m.mu.Unlock()
	m.revision++
	s.publish(next)
}

// mark puts a job's markers in place of the last one's, unless its turn is over.
func (s *server) mark(mine *turn, found []marker) (marked bool) {
	s.changeMarkers(func(shown []marker) []marker {
		if marked = s.markers.turns[mine.job] == mine; !marked {
			return shown
		}
		var next []marker
		for _, m := range found {
			m.latest = true
			delete(s.markers.cleared, m.key())
			next = append(next, m)
		}
		for _, m := range shown {
			replaced := m.latest && s.markers.kindOf(m) == markedAs(mine.job)
			m.latest = m.latest && !replaced
			if indexOfMarker(next, m.key()) < 0 && (!replaced || m.State == finding.Confirmed) {
				next = append(next, m)
			}
		}
		s.markers.credit(mine.job, found)
		return next
	})
	// The code may have changed while the job ran.
	s.followSoon()
	return marked
}

// kindOf returns the kind of job whose next run replaces a marker.
func (m *markers) kindOf(shown marker) string {
	if m.fromChat[shown.key()] {
		return jobChat
	}
	return shown.Job
}

func (m *markers) credit(kind string, found []marker) {
	if kind == jobChat {
		m.fromChat = map[markerKey]bool{}
	}
	for _, each := range found {
		if delete(m.fromChat, each.key()); kind == jobChat {
			m.fromChat[each.key()] = true
		}
	}
}

// remark shows a finding as a verdict or a spot-check has just left it.
func (s *server) remark(changed marker) {
	s.changeMarkers(func(shown []marker) []marker {
		delete(s.markers.cleared, changed.key())
		at := indexOfMarker(shown, changed.key())
		if at < 0 {
			changed.latest = changed.State != finding.Confirmed
			return slices.Insert(shown, 0, changed)
		}
		changed.latest = shown[at].latest
		shown[at] = changed
		return shown
	})
	s.followSoon()
}

// clearMarkers is the command. Verdicts stay, and running jobs go on.
func (s *server) clearMarkers(*struct{}) error {
	s.changeMarkers(func(shown []marker) []marker {
		for _, m := range shown {
			if !m.latest || m.State != finding.Hypothesis {
				s.markers.cleared[m.key()] = true
			}
		}
		return nil
	})
	return nil
}

// unmarkFolder also stops the running jobs, which may be reading that folder.
func (s *server) unmarkFolder(root string) {
	for _, kind := range []string{jobFind, jobReview, jobAsk, jobFleet, jobMap, jobRun, jobChat} {
		s.markers.takeTurn(kind, nil)
	}
	s.changeMarkers(func(shown []marker) []marker {
		return slices.DeleteFunc(shown, func(m marker) bool { return m.root == root })
	})
}

func indexOfMarker(list []marker, key markerKey) int {
	return slices.IndexFunc(list, func(m marker) bool { return m.key() == key })
}
