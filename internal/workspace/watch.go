package workspace

import (
	"context"
	"os"
	"reflect"
	"slices"
)

// A watchID names a watched folder, wherever it is moved. Zero is none.
type watchID int

// A watcher spares a walk the folders that have not changed. It does nothing
// between walks: the system queues a notice before the write that causes it
// returns, so reading the queue at the start of a walk misses nothing.
type watcher struct {
	// turn is a lock that a cancelled caller can stop waiting for.
	turn    chan struct{}
	changes *notifier // nil once watching has ended, or where it cannot be done
	last    *listing
}

func newWatcher() *watcher {
	return &watcher{turn: make(chan struct{}, 1), changes: newNotifier()}
}

// walk is a plain walk for a nil watcher, and for one that has stopped.
func (w *watcher) walk(ctx context.Context, workspace *Workspace, unsaved overlay) (*listing, error) {
	if w == nil {
		return walk(ctx, workspace, unsaved, nil, nil)
	}
	select {
	case w.turn <- struct{}{}:
		defer func() { <-w.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if w.changes == nil {
		return walk(ctx, workspace, unsaved, nil, nil)
	}
	if complete := w.changes.collect(); !complete {
		w.last = nil
	}
	found, err := walk(ctx, workspace, unsaved, w.changes, w.last)
	switch {
	case w.changes.exhausted():
		w.stop() // other programs need watches more than we do
	case err == nil && found != w.last:
		w.last = found
		w.changes.settle(found.root.addWatches(map[watchID]bool{}))
	}
	return found, err
}

func (w *watcher) stop() {
	if w.changes != nil {
		w.changes.close()
	}
	w.changes, w.last = nil, nil
}

// Close ends the watching. The workspace goes on working, with whole walks.
func (w *Workspace) Close() {
	if w.watcher != nil {
		w.watcher.turn <- struct{}{}
		w.watcher.stop()
		<-w.watcher.turn
	}
}

// stillHolds reports whether listing a folder and all below it would give the same again.
func (w *walker) stillHolds(old *folder) bool {
	if old.watch == 0 || old.err != nil || old.unsteady || w.changes.changed[old.watch] || w.unsaved.children[old.path] != nil {
		return false
	}
	return !slices.ContainsFunc(old.folders, func(child *folder) bool { return !w.stillHolds(child) })
}

func (f *folder) addWatches(all map[watchID]bool) map[watchID]bool {
	all[f.watch] = true
	for _, child := range f.folders {
		child.addWatches(all)
	}
	return all
}

// equals reports whether two scopes admit the same entries.
func (s scope) equals(other scope) bool {
	ours, theirs := s.repository, other.repository
	s.repository, other.repository = nil, nil
	if theirs == nil || !reflect.DeepEqual(s, other) || ours.gitDir != theirs.gitDir || ours.foldCase != theirs.foldCase {
		return false
	}
	if ours.index == nil || theirs.index == nil {
		return ours.index == theirs.index
	}
	return os.SameFile(ours.index, theirs.index) && ours.index.ModTime().Equal(theirs.index.ModTime()) && ours.index.Size() == theirs.index.Size()
}
