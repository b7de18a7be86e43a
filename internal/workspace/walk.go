package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"time"

	"isolate-ls/internal/parallel"
	"isolate-ls/internal/redact"
)

// A walker lists a workspace, several folders at a time.
type walker struct {
	workspace *Workspace
	unsaved   overlay
	// changes is nil unless the walk may reuse an earlier one's folders.
	changes *notifier
	started time.Time
	running parallel.WaitGroup
}

// walk lists the workspace. With changes, it lists again only what has changed since earlier.
func walk(ctx context.Context, workspace *Workspace, unsaved overlay, changes *notifier, earlier *listing) (*listing, error) {
	w := &walker{workspace: workspace, unsaved: unsaved, changes: changes, started: time.Now()}
	w.running.SetLimit(2 * runtime.GOMAXPROCS(0))
	rules, err := rootScope(workspace.realRoot, workspace.env)
	if err != nil {
		return nil, fmt.Errorf("root %q: %w", workspace.root, err)
	}
	var old *folder
	if earlier != nil && rules.equals(earlier.outerRules) {
		rules, old = earlier.outerRules, earlier.root
	}
	// Nothing tells a root that a folder above it was replaced.
	if old != nil && changes.watch(workspace.realRoot) == old.watch && w.stillHolds(old) {
		return earlier, nil
	}
	root := &folder{}
	w.visit(ctx, root, rules, old)
	w.running.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if root.err != nil {
		return nil, fmt.Errorf("root %q cannot be read: %w", workspace.root, root.err)
	}
	skipped := root.appendSkipped(nil)
	slices.SortFunc(skipped, func(a, b Skip) int { return strings.Compare(a.Path, b.Path) })
	return &listing{rules, root, root.appendFiles(make([]File, 0, root.countFiles())), skipped}, nil
}

// visit fills in f. old, if not nil, is what an earlier walk found at its path.
func (w *walker) visit(ctx context.Context, f *folder, rules scope, old *folder) {
	if ctx.Err() != nil {
		return
	}
	if w.changes != nil {
		// Watching starts before reading, so that no change falls between the two.
		f.watch = w.changes.watch(w.workspace.realRoot + "/" + f.path)
	}
	entries, err := listFolder(w.workspace.realRoot, f.path)
	if err != nil && (f.path == "" || !w.unsaved.alone && !errors.Is(err, fs.ErrNotExist)) {
		f.err = err
		return
	}
	if f.rules, f.err = rules.enter(w.workspace, f.path, entries); f.err != nil {
		return
	}
	if old != nil && old.watch == f.watch && f.rules.equals(old.rules) {
		f.rules = old.rules // it may have read git's index already
	} else {
		old = nil
	}
	if f.path != "" && !f.rules.governed && isEnvironment(entries) {
		f.skipped = append(f.skipped, Skip{f.path, Dependency})
		return
	}
	entries = w.unsaved.apply(f.path, entries)
	slices.SortFunc(entries, comparePathOrder)
	f.files = make([]File, 0, len(entries))
	for i := range entries {
		if ctx.Err() != nil {
			return
		}
		e := &entries[i]
		// A nested repository's rules are in files that nobody watches.
		f.unsteady = f.unsteady || e.unsaved || e.linked || e.unreadable || e.name == ".git" && f.path != ""
		w.judge(ctx, f, e, old)
	}
}

// judge is the gate: it drops an entry, records it as skipped, lists it or
// descends into it.
func (w *walker) judge(ctx context.Context, parent *folder, e *entry, oldParent *folder) {
	path := joinPath(parent.path, e.name)
	if isVersionControl(e.name) || lastMatch(w.workspace.exclude, path, e.name, e.kind.IsDir()) != nil {
		return
	}
	rules, visible := parent.rules.admit(path, e.name, e.kind.IsDir())
	if !visible {
		if e.kind.IsDir() && !dependencyFolders[e.name] {
			parent.ignored = append(parent.ignored, path)
		}
		return
	}
	if reason := refusal(path, e, rules.governed); reason != "" {
		parent.skipped = append(parent.skipped, Skip{path, reason})
		return
	}
	if e.kind.IsDir() {
		parent.folders = append(parent.folders, w.descend(ctx, &folder{path: path, stamp: e.stamp}, rules, oldParent.child(path)))
		return
	}
	file := File{Path: path, Size: e.size, Stamp: e.stamp, Racy: e.isRacy(w.started), Unsaved: e.unsaved}
	parent.files, parent.unsteady = append(parent.files, file), parent.unsteady || file.Racy
}

// descend returns old if that still holds, and else child, which it has filled in by the end of the walk.
func (w *walker) descend(ctx context.Context, child *folder, rules scope, old *folder) *folder {
	if old != nil && old.stamp == child.stamp && w.stillHolds(old) {
		return old
	}
	w.running.GoOrRun(func() { w.visit(ctx, child, rules, old) })
	return child
}

// refusal returns why an entry that is not ignored is still left out, or "".
func refusal(path string, e *entry, governed bool) Reason {
	switch {
	case e.unreadable:
		return Unreadable
	case e.kind.IsDir() && redact.IsSecretFolder(e.name):
		return Secret
	case e.kind.IsDir() && !governed && dependencyFolders[e.name]:
		return Dependency
	case e.kind.IsDir():
		return ""
	case redact.IsSecretFile(path):
		return Secret
	case e.kind == fs.ModeSymlink:
		return Link
	case !e.kind.IsRegular():
		return Special
	case hasBinaryExtension(e.name):
		return Binary
	case e.size > MaxFileSize:
		return TooLarge
	}
	return ""
}

// comparePathOrder orders a folder's entries as the paths of their files will
// sort: a folder's name counts as ending in a slash.
func comparePathOrder(a, b entry) int {
	shared := min(len(a.name), len(b.name))
	if order := strings.Compare(a.name[:shared], b.name[:shared]); order != 0 {
		return order
	}
	return a.pathByte(shared) - b.pathByte(shared)
}

func (e *entry) pathByte(i int) int {
	switch {
	case i < len(e.name):
		return int(e.name[i])
	case e.kind.IsDir():
		return '/'
	}
	return -1
}

func joinPath(folder, name string) string {
	if folder == "" {
		return name
	}
	return folder + "/" + name
}
