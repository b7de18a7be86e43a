package lsp

import (
	"slices"
	"sync"
	"time"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/finding"
)

// follower paces the following of markers: one pass at a time, each after a
// pause in whatever calls for it.
type follower struct {
	mu      sync.Mutex
	running bool
	due     time.Time // zero if no pass is owed
}

// followSoon has the markers brought up to date with the code and the verdicts.
func (s *server) followSoon() {
	f := &s.follower
	f.mu.Lock()
	defer f.mu.Unlock()
	f.due = time.Now().Add(s.timing.pause)
	if f.running {
		return
	}
	f.running = true
	s.background(func() {
		for s.awaitPause() {
			if err := s.guard(func() error { s.follow(); return nil }); err != nil {
				s.sayOnce(protocol.MessageTypeError, err.Error())
			}
		}
	})
}

// awaitPause reports whether a pass is owed, once it is due.
func (s *server) awaitPause() bool {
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

// following makes a handler that opens or closes something move the markers too.
func (s *server) following(handle handler) handler {
	return func(params []byte) (any, error) {
		defer s.followSoon()
		return handle(params)
	}
}

// didChange spares a pass over the workspace when an edit cannot move a marker.
// Code that a stale marker has lost may turn up in any file.
func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	err := s.documents.didChange(params)
	edited := func(other relative) bool { return other.Location.URI == params.TextDocument.URI }
	if slices.ContainsFunc(s.markers.all(), func(m marker) bool {
		return m.Location.URI == params.TextDocument.URI || m.State == finding.Stale || slices.ContainsFunc(m.Rivals, edited)
	}) {
		s.followSoon()
	} else {
		s.followAgainIfRunning()
	}
	return err
}

// followAgainIfRunning covers markers that the pass under way is about to bring.
func (s *server) followAgainIfRunning() {
	s.follower.mu.Lock()
	defer s.follower.mu.Unlock()
	if s.follower.running {
		s.follower.due = time.Now().Add(s.timing.pause)
	}
}

func (s *server) follow() {
	s.markers.changing.Lock()
	revision, shown := s.markers.revision, s.markers.all()
	s.markers.changing.Unlock()

	editor := s.documents.state()
	var followed []marker
	var verdictFiles []string
	roots := s.followedRoots(shown, editor)
	// With no folders, each repository that the user looks into gets an engine.
	s.engines.forget(func(root string) bool { return !slices.Contains(roots, root) && !editor.hasOpenIn(root) })
	for _, root := range roots {
		e, err := s.engines.get(root)
		if err != nil {
			continue // the next job there says why
		}
		// Watching starts before reading, so that no verdict falls between the two.
		s.watchVerdicts(e.VerdictsFile())
		verdictFiles = append(verdictFiles, e.VerdictsFile())
		followed = append(followed, s.followIn(newScope(root, e, editor), shown)...)
	}
	s.changeMarkers(func(current []marker) []marker {
		if s.markers.revision != revision {
			s.followSoon()
			return current
		}
		return s.withFollowed(current, followed)
	})
	s.watchOnly(verdictFiles, s.markers.all())
}

// followedRoots are where a find would look, and wherever markers are.
func (s *server) followedRoots(shown []marker, editor editorState) []string {
	roots, _ := s.folders.rootsFor(editor.current) // with nothing open there is nothing to follow
	for _, m := range shown {
		if !slices.Contains(roots, m.root) {
			roots = append(roots, m.root)
		}
	}
	return roots
}

// followIn returns one root's markers as they stand now.
func (s *server) followIn(in *scope, shown []marker) []marker {
	var ids []string
	for _, m := range shown {
		if m.root == in.root && m.latest {
			ids = append(ids, m.ID)
		}
	}
	findings, err := in.engine.Follow(s.work, ids, in.unsaved)
	if err != nil && s.work.Err() == nil {
		s.sayOnce(protocol.MessageTypeWarning, "findings cannot be followed in "+in.root+": "+err.Error())
	}
	var followed []marker
	for _, f := range findings {
		followed = append(followed, s.newMarker(in, f))
	}
	return followed
}

// withFollowed keeps the order of the markers, and adds newly confirmed ones at
// the end. One that could not be followed stays only until its file is edited.
func (s *server) withFollowed(shown, followed []marker) []marker {
	var next []marker
	for _, old := range shown {
		at := indexOfMarker(followed, old.key())
		switch {
		case at >= 0:
			m := followed[at].succeeding(old)
			for _, rival := range old.Rivals {
				if rival.Relation == passedOver && s.documents.agreeWith(rival.Location.URI, rival.Document) {
					m.Rivals = append(m.Rivals, rival)
				}
			}
			next = append(next, m)
		case old.latest && s.documents.agreeWith(old.Location.URI, old.Document):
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

// succeeding gives a followed marker what only the server knows of it.
func (m marker) succeeding(old marker) marker {
	m.latest = old.latest
	if m.State != finding.Stale && m.Document != nil && old.Document != nil && m.Document.Hash == old.Document.Hash {
		m.Callers = old.Callers
	}
	return m
}
