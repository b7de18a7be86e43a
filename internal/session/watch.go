package session

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/fsnotify/fsnotify"
)

// watcher hears from the operating system when another process records a
// verdict or changes a marked file. It watches their folders, because both are
// often replaced rather than written to.
type watcher struct {
	mu     sync.Mutex
	events *fsnotify.Watcher // nil until first needed
	files  map[string]bool
}

// watchVerdicts makes the file's folder if need be, since only what exists can
// be watched.
func (s *Session) watchVerdicts(file string) {
	if file == "" {
		return
	}
	err := os.MkdirAll(filepath.Dir(file), 0o700)
	if err == nil {
		err = s.watch(file)
	}
	if err != nil && s.work.Err() == nil {
		s.client.Notify(Warning, "verdicts given elsewhere will show only after your next edit: "+err.Error())
	}
}

func (s *Session) watch(file string) (err error) {
	w := &s.watcher
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.events == nil {
		if w.events, err = fsnotify.NewWatcher(); err != nil {
			return err
		}
		go s.hear(w.events)
	}
	w.files[file] = true
	return w.events.Add(filepath.Dir(file))
}

// watchOnly watches the marked files, and lets go of all else but the verdicts.
func (s *Session) watchOnly(verdictFiles []string, shown []Marker) {
	wanted := slices.Clone(verdictFiles)
	for _, m := range shown {
		file := m.File()
		wanted = append(wanted, file)
		// Its folder may be gone, and then the finding is already stale.
		_ = s.watch(file)
	}
	w := &s.watcher
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.events == nil {
		return
	}
	clear(w.files)
	dirs := map[string]bool{}
	for _, file := range wanted {
		w.files[file], dirs[filepath.Dir(file)] = true, true
	}
	for _, dir := range w.events.WatchList() {
		if !dirs[dir] {
			_ = w.events.Remove(dir) // fails only if the watch has ended by itself
		}
	}
}

func (w *watcher) concerns(event fsnotify.Event) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return event.Op != fsnotify.Chmod && w.files[filepath.Clean(event.Name)]
}

func (s *Session) hear(events *fsnotify.Watcher) {
	defer func() { _ = events.Close() }()
	for {
		select {
		case event := <-events.Events:
			if s.watcher.concerns(event) {
				s.FollowSoon()
			}
		case <-events.Errors:
			s.FollowSoon() // events were lost, and one may have mattered
		case <-s.work.Done():
			return
		}
	}
}
