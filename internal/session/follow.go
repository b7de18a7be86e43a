package session

import (
	"slices"
	"sync"
	"time"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job/verdict"
	"isolate-ls/internal/parallel"
)

// follower paces the following of markers: one pass at a time, each after a
// pause in whatever calls for it.
type follower struct {
	pause time.Duration

	mu      sync.Mutex
	running bool
	due     time.Time // zero if no pass is owed
}

// FollowSoon has the markers brought up to date with the code and the verdicts.
func (s *Session) FollowSoon() {
	f := &s.follower
	f.mu.Lock()
	defer f.mu.Unlock()
	f.due = time.Now().Add(s.follower.pause)
	if f.running {
		return
	}
	f.running = true
	s.client.Go(func() error {
		for s.awaitPause() {
			if err := parallel.Catch(func() error { s.follow(); return nil }); err != nil {
				s.client.Notify(Error, err.Error())
			}
		}
		return nil
	})
}

// awaitPause reports whether a pass is owed, once it is due.
func (s *Session) awaitPause() bool {
	f := &s.follower
	f.mu.Lock()
	defer f.mu.Unlock()
	for time.Now().Before(f.due) && s.work.Err() == nil {
		paused := time.After(time.Until(f.due))
		f.mu.Unlock()
		select {
		case <-paused:
		case <-s.work.Done():
		}
		f.mu.Lock()
	}
	f.running = !f.due.IsZero() && s.work.Err() == nil
	f.due = time.Time{}
	return f.running
}

// Edited spares a pass over the workspace when an edit cannot move a marker.
// Code that a stale marker has lost may turn up in any file.
func (s *Session) Edited(file string) {
	if slices.ContainsFunc(s.markers.all(), func(m Marker) bool {
		isEdited := func(rival finding.Rival) bool { return m.Folder.File(rival.Path) == file }
		return m.File() == file || m.State == finding.Stale || slices.ContainsFunc(m.Rivals, isEdited)
	}) {
		s.FollowSoon()
	} else {
		s.followAgainIfRunning()
	}
}

// followAgainIfRunning covers markers that the pass under way is about to bring.
func (s *Session) followAgainIfRunning() {
	s.follower.mu.Lock()
	defer s.follower.mu.Unlock()
	if s.follower.running {
		s.follower.due = time.Now().Add(s.follower.pause)
	}
}

func (s *Session) follow() {
	s.markers.changing.Lock()
	revision, shown := s.markers.revision, s.markers.all()
	s.markers.changing.Unlock()

	editor := s.client.Editor()
	var followed []Marker
	var verdictFiles []string
	roots := s.followedRoots(shown, editor)
	// With no folders, each repository that the user looks into gets an engine.
	s.Engines.Forget(func(root string) bool { return !slices.Contains(roots, root) && !editor.hasOpenIn(root) })
	for _, root := range roots {
		e, err := s.Engines.Get(root)
		if err != nil {
			continue // the next job there says why
		}
		// Watching starts before reading, so that no verdict falls between the two.
		s.watchVerdicts(e.VerdictsFile())
		verdictFiles = append(verdictFiles, e.VerdictsFile())
		followed = append(followed, s.followIn(newFolder(root, e, editor), shown)...)
	}
	s.changeMarkers(func(current []Marker) []Marker {
		if s.markers.revision != revision {
			s.FollowSoon()
			return current
		}
		return withFollowed(current, followed, s.client.Editor())
	})
	s.watchOnly(verdictFiles, s.markers.all())
}

// followedRoots are where a find would look, and wherever markers are.
func (s *Session) followedRoots(shown []Marker, editor Editor) []string {
	roots, _ := s.Roots(editor.Current) // with nothing open there is nothing to follow
	for _, m := range shown {
		if !slices.Contains(roots, m.Folder.Root) {
			roots = append(roots, m.Folder.Root)
		}
	}
	return roots
}

// followIn returns one root's markers as they stand now.
func (s *Session) followIn(in *Folder, shown []Marker) []Marker {
	var ids []string
	for _, m := range shown {
		if m.Folder.Root == in.Root && m.latest {
			ids = append(ids, m.ID)
		}
	}
	findings, err := verdict.Follow(s.work, in.Env, ids)
	if err != nil && s.work.Err() == nil {
		s.client.Notify(Warning, "findings cannot be followed in "+in.Root+": "+err.Error())
	}
	var followed []Marker
	for _, f := range findings {
		followed = append(followed, Marker{Finding: f, Folder: in})
	}
	return followed
}

// withFollowed keeps the order of the markers, and adds newly confirmed ones at
// the end. One that could not be followed stays only until its file is edited.
func withFollowed(shown, followed []Marker, editor Editor) []Marker {
	var next []Marker
	for _, old := range shown {
		at := indexOfMarker(followed, old.key())
		switch {
		case at >= 0:
			m := followed[at].succeeding(old)
			for _, rival := range old.Rivals {
				if rival.Relation == passedOver && editor.agreesWith(old.Folder.File(rival.Path), rival.Document) {
					m.Rivals = append(m.Rivals, rival)
				}
			}
			next = append(next, m)
		case old.latest && editor.agreesWith(old.File(), old.Document):
			next = append(next, old)
		}
	}
	for _, m := range followed {
		if indexOfMarker(next, m.key()) < 0 {
			next = append(next, m)
		}
	}
	return next
}

// succeeding gives a followed marker what only the session knows of it.
func (m Marker) succeeding(old Marker) Marker {
	if m.latest, m.Step = old.latest, old.Step; m.State != finding.Stale {
		m.Related, m.Link = old.Related, old.Link
	}
	if m.State != finding.Stale && m.Document != nil && old.Document != nil && m.Document.Hash == old.Document.Hash {
		m.Callers, m.MoreCallers, m.CallersCut = old.Callers, old.MoreCallers, old.CallersCut
	}
	return m
}
