package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

// A walker lists a workspace, several folders at a time.
type walker struct {
	workspace *Workspace
	unsaved   overlay
	started   time.Time
	slots     chan struct{} // one for each goroutine beside the caller's
	running   sync.WaitGroup
}

// A folder is what the walk found in one folder, each list in path order.
type folder struct {
	path    string // "" for the root
	files   []File
	folders []*folder
	skipped []Skip
	err     error
}

func walk(ctx context.Context, workspace *Workspace, unsaved overlay) ([]File, []Skip, error) {
	w := &walker{
		workspace: workspace,
		unsaved:   unsaved,
		started:   time.Now(),
		slots:     make(chan struct{}, 2*runtime.GOMAXPROCS(0)),
	}
	root := &folder{}
	rules, err := rootScope(workspace.realRoot, workspace.env)
	if err != nil {
		return nil, nil, fmt.Errorf("root %q: %w", workspace.root, err)
	}
	w.visit(ctx, root, rules)
	w.running.Wait()
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	if root.err != nil {
		return nil, nil, fmt.Errorf("root %q cannot be read: %w", workspace.root, root.err)
	}
	skipped := root.appendSkipped(nil)
	slices.SortFunc(skipped, func(a, b Skip) int { return strings.Compare(a.Path, b.Path) })
	return root.appendFiles(make([]File, 0, root.countFiles())), skipped, nil
}

func (w *walker) visit(ctx context.Context, f *folder, rules scope) {
	if ctx.Err() != nil {
		return
	}
	entries, err := listFolder(w.workspace.realRoot, f.path)
	if err != nil && (f.path == "" || !w.unsaved.alone && !errors.Is(err, fs.ErrNotExist)) {
		f.err = err
		return
	}
	if rules, f.err = rules.enter(w.workspace, f.path, entries); f.err != nil {
		return
	}
	if f.path != "" && !rules.governed && isEnvironment(entries) {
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
		w.judge(ctx, f, rules, &entries[i])
	}
}

// judge is the gate: it drops an entry, records it as skipped, lists it or
// descends into it.
func (w *walker) judge(ctx context.Context, parent *folder, rules scope, e *entry) {
	path := joinPath(parent.path, e.name)
	if isVersionControl(e.name) || lastMatch(w.workspace.exclude, path, e.name, e.kind.IsDir()) != nil {
		return
	}
	rules, visible := rules.admit(path, e.name, e.kind.IsDir())
	if !visible {
		return
	}
	if reason := refusal(path, e, rules.governed); reason != "" {
		parent.skipped = append(parent.skipped, Skip{path, reason})
		return
	}
	if e.kind.IsDir() {
		child := &folder{path: path}
		parent.folders = append(parent.folders, child)
		w.descend(ctx, child, rules)
		return
	}
	parent.files = append(parent.files, File{
		Path: path, Size: e.size, ModTime: e.modified, Stamp: e.stamp,
		Racy: e.isRacy(w.started), Unsaved: e.unsaved,
	})
}

func (w *walker) descend(ctx context.Context, child *folder, rules scope) {
	select {
	case w.slots <- struct{}{}:
		w.running.Go(func() {
			w.visit(ctx, child, rules)
			<-w.slots
		})
	default:
		w.visit(ctx, child, rules)
	}
}

// refusal returns why an entry that is not ignored is still left out, or "".
func refusal(path string, e *entry, governed bool) Reason {
	switch {
	case e.unreadable:
		return Unreadable
	case e.kind.IsDir() && isSecretFolder(e.name):
		return Secret
	case e.kind.IsDir() && !governed && dependencyFolders[e.name]:
		return Dependency
	case e.kind.IsDir():
		return ""
	case isSecretFile(path):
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

func (f *folder) countFiles() int {
	count := len(f.files)
	for _, child := range f.folders {
		count += child.countFiles()
	}
	return count
}

// appendFiles merges the folder's own files with those beneath it, in order.
func (f *folder) appendFiles(all []File) []File {
	own := f.files
	for _, child := range f.folders {
		prefix := child.path + "/"
		for len(own) > 0 && own[0].Path < prefix {
			all, own = append(all, own[0]), own[1:]
		}
		all = child.appendFiles(all)
	}
	return append(all, own...)
}

func (f *folder) appendSkipped(all []Skip) []Skip {
	if f.err != nil {
		return append(all, Skip{f.path, Unreadable})
	}
	all = append(all, f.skipped...)
	for _, child := range f.folders {
		all = child.appendSkipped(all)
	}
	return all
}

func joinPath(folder, name string) string {
	if folder == "" {
		return name
	}
	return folder + "/" + name
}
