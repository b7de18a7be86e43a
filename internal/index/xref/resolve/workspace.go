package resolve

import (
	"context"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/index/xref/lower"
)

// Workspace finds and lowers the files of one view. It is safe for concurrent use.
type Workspace struct {
	View  *index.View
	known sync.Map // a key of any type to an *entry
}

type entry struct {
	sync.Mutex
	value any
	done  bool
}

// once works out the value for a key on first use. Work that a cancel cut short is not kept.
func once[T any](ctx context.Context, w *Workspace, key any, work func() T) T {
	stored, ok := w.known.Load(key)
	if !ok {
		stored, _ = w.known.LoadOrStore(key, &entry{})
	}
	e := stored.(*entry)
	e.Lock()
	defer e.Unlock()
	if !e.done {
		e.value = work()
		e.done = ctx.Err() == nil
	}
	return e.value.(T)
}

// A key names what once keeps.
type key struct {
	what  string
	rules *facts.Rules
	a, b  string
}

// File returns a file's facts, or nil if it is not code or cannot be read or parsed.
func (w *Workspace) File(ctx context.Context, path string) *facts.File {
	return once(ctx, w, key{what: "file", a: path}, func() *facts.File {
		if document, err := w.View.Snapshot().Read(path); err == nil {
			return lower.File(ctx, w.View, document)
		}
		return nil
	})
}

func (w *Workspace) exists(path string) bool {
	_, ok := w.View.Snapshot().Lookup(path)
	return ok
}

// Text returns a file's text, or "" if it cannot be read.
func (w *Workspace) Text(path string) string {
	if document, err := w.View.Snapshot().Read(path); err == nil {
		return document.Text
	}
	return ""
}

// under returns the range of the numbers of the files below a folder.
func (w *Workspace) under(folder string) (from, to int) {
	count := w.View.FileCount()
	if folder == "" {
		return 0, count
	}
	first := func(path string) int { return sort.Search(count, func(at int) bool { return w.View.Path(at) >= path }) }
	return first(folder + "/"), first(folder + "0") // the character after the slash
}

func (w *Workspace) hasFolder(folder string) bool {
	from, to := w.under(folder)
	return from < to
}

// named returns the paths that end in a name or in several, outermost first.
func (w *Workspace) named(ctx context.Context, tail string) []string {
	return once(ctx, w, key{what: "named", a: tail}, func() (paths []string) {
		for at := range w.View.FileCount() {
			if rest, ok := strings.CutSuffix(w.View.Path(at), tail); ok && (rest == "" || rest[len(rest)-1] == '/') {
				paths = append(paths, w.View.Path(at))
			}
		}
		slices.SortStableFunc(paths, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
		return paths
	})
}

// Naming returns the files that may hold a name, by the word index. The caller must not change the sets.
func (w *Workspace) Naming(ctx context.Context, name string) index.NameFiles {
	return once(ctx, w, key{what: "naming", a: name}, func() index.NameFiles {
		// A name such as $x or valid? is indexed by its letters.
		if word, ok := words.Next(name, 0); ok && words.Fold(name[word.Start:word.End]) != "" && !words.IsNoise(name[word.Start:word.End]) {
			return w.View.FilesNaming(words.Fold(name[word.Start:word.End]), nil)
		}
		all := bitset.New(uint(w.View.FileCount())).SetAll()
		return index.NameFiles{All: all, Declaring: all}
	})
}

// Code returns the paths of the files in a set that follow rules, or any rules if that is nil.
func (w *Workspace) Code(files *bitset.BitSet, rules *facts.Rules) (paths []string) {
	for file := range files.EachSet() {
		path := w.View.Path(int(file))
		if own := lower.RulesFor(path); own != nil && (rules == nil || own == rules) {
			paths = append(paths, path)
		}
	}
	return paths
}

// maxDeclarers bounds the files that one look-up by name may parse.
const maxDeclarers = 48

// parsed returns the files that hold both names and whose text passes a test. Source comes first.
func (w *Workspace) parsed(ctx context.Context, rules *facts.Rules, name, beside string, keep func(text string) bool) (files []*facts.File) {
	holding := w.Naming(ctx, name).All
	if beside != "" {
		holding = holding.Intersection(w.Naming(ctx, beside).All)
	}
	return w.parsedAmong(ctx, w.Code(holding, rules), keep)
}

func (w *Workspace) parsedAmong(ctx context.Context, paths []string, keep func(text string) bool) (files []*facts.File) {
	slices.SortStableFunc(paths, func(a, b string) int { return int(w.Role(a)) - int(w.Role(b)) })
	for _, path := range paths {
		if len(files) < maxDeclarers && ctx.Err() == nil && keep(w.Text(path)) {
			if file := w.File(ctx, path); file != nil {
				files = append(files, file)
			}
		}
	}
	return files
}

// Role says whether a file is source, a test, a copy and so on.
func (w *Workspace) Role(path string) index.Role {
	if number, ok := w.View.FileNumber(path); ok {
		return w.View.Role(number)
	}
	return index.RoleSource
}

// declarations returns those of a name, in the files that also hold the name beside, if that is not empty.
func (w *Workspace) declarations(ctx context.Context, rules *facts.Rules, name, beside string) []*facts.Decl {
	return once(ctx, w, key{"declarations", rules, name, beside}, func() []*facts.Decl {
		return declaredIn(w.parsed(ctx, rules, name, beside, func(text string) bool {
			return MayDeclare(text, name) && (beside == "" || facts.HasWord(text, beside))
		}), name)
	})
}

func declaredIn(files []*facts.File, name string) (decls []*facts.Decl) {
	for _, file := range files {
		decls = append(decls, file.Declared(name, facts.AnyReceiver)...)
	}
	return decls
}

// shared returns the declarations of a name in a namespace, from all files.
func (w *Workspace) shared(ctx context.Context, rules *facts.Rules, namespace, name string) []*facts.Decl {
	return once(ctx, w, key{"shared", rules, namespace, name}, func() []*facts.Decl {
		// Where a keyword comes before each name, the index knows which files declare it.
		holding := w.Naming(ctx, name).Declaring
		if rules.Modules == facts.Headers || rules.Shallow {
			holding = w.Naming(ctx, name).All
		}
		innermost := namespace[strings.LastIndexByte(namespace, '.')+1:]
		files := w.parsedAmong(ctx, w.Code(holding, rules), func(text string) bool {
			return (innermost == "" || strings.Contains(text, innermost)) && mayDeclareAtTop(text, name, rules)
		})
		return filter(declaredIn(files, name), func(d *facts.Decl) bool {
			return d.Scope.Kind == facts.SharedScope && d.Scope.Namespace == namespace && d.Kind != facts.Import
		})
	})
}

// extensions returns the members of a name that are declared outside their types, perhaps for foreign ones.
func (w *Workspace) extensions(ctx context.Context, rules *facts.Rules, name string) []*facts.Decl {
	return once(ctx, w, key{what: "extensions", rules: rules, a: name}, func() []*facts.Decl {
		files := w.parsedAmong(ctx, w.Code(w.Naming(ctx, name).Declaring, rules), func(text string) bool { return mayExtend(text, name) })
		return filter(declaredIn(files, name), func(d *facts.Decl) bool { return d.Owner() != nil && d.Owner().Kind == facts.Extension })
	})
}

func folderOf(file string) string {
	return file[:max(0, strings.LastIndexByte(file, '/'))]
}

// joined returns a path below the root, which is "".
func joined(parts ...string) string {
	if whole := path.Join(parts...); whole != "." {
		return whole
	}
	return ""
}

// upFrom returns a folder and those around it, ending with the root.
func upFrom(folder string) []string {
	folders := []string{folder}
	for folder != "" {
		folder = folderOf(folder)
		folders = append(folders, folder)
	}
	return folders
}

// nearest keeps the declarations whose files share the most folders with a path.
func nearest(decls []*facts.Decl, to string) []*facts.Decl {
	best := 0
	for _, d := range decls {
		best = max(best, index.Nearness(to, d.File().Path))
	}
	return filter(decls, func(d *facts.Decl) bool { return d.Kind == facts.Function || index.Nearness(to, d.File().Path) == best })
}

func nearestPath(paths []string, to string) string {
	return slices.MaxFunc(paths, func(a, b string) int { return index.Nearness(to, a) - index.Nearness(to, b) })
}
