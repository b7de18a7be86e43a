package overview

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/parallel"
)

// maxSurveyBytes bounds the reading. Beyond it, an even sample of files is read.
const maxSurveyBytes = 64 << 20

// A file is what a reading without a parser learnt of one.
type file struct {
	index.File
	language *lang.Language
	folder   string
	digest   uint64
	// mentions and declared hold the keys of the names that it spells, and of those that it seems to define.
	mentions, declared []uint64
	// types holds those of declared that seem to be types.
	types         []uint64
	importedNames []uint64
	specifiers    []string
	// imports holds the files and folders that specifiers lead to.
	imports  []string
	mainLine int
	part     *Part
}

// A survey knows which files use which names.
type survey struct {
	// own are the files being mapped, and all adds those outside that may use them.
	own, all []*file
	spelling map[uint64][]*file
	// declarers counts the files that seem to define each name.
	declarers         map[uint64]int
	graph             *xref.Graph
	modules           *modules
	readBytes, unread int
}

func takeSurvey(ctx context.Context, view *index.View, scope string, own []index.File) *survey {
	s := &survey{spelling: map[uint64][]*file{}, declarers: map[uint64]int{}, graph: xref.New(view), modules: findModules(view)}
	size := 0
	for _, f := range slices.Concat(own, possibleUsers(view, scope)) {
		s.all = append(s.all, &file{File: f, language: lang.Of(f.Path), folder: path.Dir(f.Path)})
		size += int(f.Size)
	}
	s.own = s.all[:len(own)]
	var sample []*file
	for _, f := range s.all {
		if xxhash.Sum64String(f.Path)%uint64(size+1) < maxSurveyBytes {
			sample, s.readBytes = append(sample, f), s.readBytes+int(f.Size)
		}
	}
	s.unread = len(s.all) - len(sample)
	s.read(ctx, view, sample)
	for _, f := range sample {
		slices.Sort(f.importedNames)
		for _, key := range append(f.mentions, slices.Compact(f.importedNames)...) {
			s.spelling[key] = append(s.spelling[key], f)
		}
		for _, name := range f.declared {
			s.declarers[name]++
		}
		f.mentions, f.importedNames = nil, nil
	}
	return s
}

// possibleUsers asks the word index for the source outside scope that names it, as an import must.
// Its neighbours may need no import.
func possibleUsers(view *index.View, scope string) []index.File {
	if scope == "" {
		return nil
	}
	naming := map[string]bool{}
	for _, name := range []string{stem(scope), path.Base(path.Dir(scope))} {
		for _, f := range view.FilesWithAll([]string{name}) {
			naming[f.Path] = true
		}
	}
	return slices.DeleteFunc(view.Files(nil), func(f index.File) bool {
		return !naming[f.Path] && path.Dir(f.Path) != path.Dir(scope) || f.Role != index.RoleSource || !isCode(f.Path) || index.Scope{scope}.Contains(f.Path)
	})
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// read passes over a file that has vanished since the walk: it uses nothing now.
func (s *survey) read(ctx context.Context, view *index.View, files []*file) {
	var scratches parallel.Pool[scratch]
	_ = parallel.For(ctx, parallel.Cores, len(files), func(at int) { // Build reports ctx's error
		f, own := files[at], scratches.Get()
		defer scratches.Put(own)
		text, err := view.Snapshot().Scan(f.File.File, &own.text)
		if f.digest = xxhash.Sum64(text); err == nil && f.language.IsCode() {
			if f.language.Refine != nil {
				f.language = lang.Detect(f.Path, string(text))
			}
			f.scan(text, own)
			f.imports = s.modules.resolveAll(f)
		}
	})
}

// keyOf is the key of a name that stands alone.
func keyOf(name string) uint64 {
	word, _ := words.Next(name, 0)
	return word.Hash
}

// qualified is the key of qualifier.name; with no qualifier, of a member of anything.
func qualified(qualifier, name uint64) uint64 { return (qualifier+1)*0x9e3779b97f4a7c15 ^ name }

// imported is the key of a name in an import.
func imported(name uint64) uint64 { return qualified(1, name) }

// users visits the other files that use a top-level name of home.
func (s *survey) users(home *file, name uint64, visit func(*file)) {
	module := stem(home.Path)
	if home.language.Name == "go" {
		module = s.modules.goName(home.folder)
	} else if isFacade(home.Path) {
		module = path.Base(home.folder)
	}
	alone, byImport := name, slices.Contains([]lang.Imports{lang.PythonImports, lang.ScriptImports, lang.RustImports}, home.language.Imports)
	if byImport {
		alone = imported(name)
	} else if home.language.Name == "zig" { // what is imported is a member of a constant with any name
		alone = qualified(0, name)
	}
	for _, f := range s.spelling[alone] {
		if f != home && f.seesBare(home) && (byImport || !slices.Contains(f.declared, name)) {
			visit(f)
		}
	}
	for _, f := range s.spelling[qualified(keyOf(module), name)] {
		if f != home && f.reaches(home) {
			visit(f)
		}
	}
}

// seesBare reports whether a name that stands alone in f can be one of home's.
func (f *file) seesBare(home *file) bool {
	switch home.language.Imports {
	case lang.GoImports:
		return f.folder == home.folder
	case lang.PythonImports, lang.ScriptImports, lang.RustImports, lang.LuaImports:
		return f.reaches(home)
	}
	return f.language.Family == home.language.Family
}

// reaches reports whether f imports home, or a package that may pass its names on.
func (f *file) reaches(home *file) bool {
	return slices.ContainsFunc(f.imports, func(target string) bool {
		if home.language.Name == "go" {
			return target == home.folder
		}
		if isFacade(target) {
			target = path.Dir(target)
		}
		return index.Scope{target}.Contains(home.Path)
	})
}

// outsideWeight is how much more a use from another part says than one from within.
const outsideWeight = 4

// usage keeps a large part's own helpers from outweighing what it offers to others.
func (s *survey) usage(home *file, name uint64) int {
	within, outside := 0, 0
	s.users(home, name, func(f *file) {
		if f.part == home.part {
			within++
		} else {
			outside++
		}
	})
	return outside*outsideWeight + min(within, 2*outsideWeight+within/20)
}

var facades = []string{"__init__", "index", "mod", "lib", "init"}

// isFacade reports whether a file stands for its folder.
func isFacade(file string) bool { return slices.Contains(facades, stem(file)) && isCode(file) }
