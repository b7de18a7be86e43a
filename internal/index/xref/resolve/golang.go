package resolve

import (
	"go/build"
	"go/token"
	"go/types"
	"io"
	"math/bits"
	"path"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"
	"golang.org/x/mod/modfile"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref/facts"
)

func isExported(name string) bool { return token.IsExported(name) }

// A goModule is a go.mod of the workspace.
type goModule struct{ path, folder string }

func (r *Resolver) goModules() []goModule {
	return once(r.ctx, r.files, key{what: "go.mod"}, func() (modules []goModule) {
		for _, file := range r.files.named(r.ctx, "go.mod") {
			modules = append(modules, goModule{modfile.ModulePath([]byte(r.files.Text(file))), folderOf(file)})
		}
		return modules
	})
}

func (r *Resolver) goPackage(from *facts.File, importPath string) []value {
	file := once(r.ctx, r.files, key{what: "go package", a: folderOf(from.Path), b: importPath}, func() *facts.File {
		for _, folder := range r.goFolders(from.Path, importPath) {
			if file := r.packageFile(folder); file != nil {
				return file
			}
		}
		return nil
	})
	if file == nil {
		return []value{{kind: outside, name: path.Base(importPath), from: importPath}}
	}
	return []value{{kind: namespace, decl: file.Module, name: folderOf(file.Path)}}
}

// importedAs finds an imported package whose name is not the end of its path.
func (r *Resolver) importedAs(from *facts.File, name string) []value {
	for _, d := range from.Top.Decls {
		if types.Universe.Lookup(name) == nil && !facts.HasWord(from.Text[from.Parts[0].End:], d.Name) {
			if found := r.follow(d, facts.AsAnything); len(found) > 0 && found[0].decl != nil && found[0].decl.File().Package == name {
				return found
			}
		}
	}
	return nil
}

// goFolders returns where a package may be, likeliest first.
func (r *Resolver) goFolders(from, importPath string) (folders []string) {
	modules := slices.Clone(r.goModules())
	slices.SortStableFunc(modules, func(a, b goModule) int {
		return index.Nearness(from, joined(b.folder, "go.mod")) - index.Nearness(from, joined(a.folder, "go.mod"))
	})
	for _, m := range modules {
		if rest, ok := strings.CutPrefix(importPath+"/", m.path+"/"); ok {
			folders = append(folders, joined(m.folder, rest))
		} else if m.path == "std" {
			folders = append(folders, joined(m.folder, importPath))
		}
	}
	for _, folder := range upFrom(folderOf(from)) {
		folders = append(folders, joined(folder, "vendor", importPath))
	}
	// With no go.mod around the file, an import's path is taken to end in the folder's.
	if first, _, _ := strings.Cut(importPath, "/"); strings.Contains(first, ".") && !slices.ContainsFunc(modules, func(m goModule) bool { return index.Scope{m.folder}.Contains(from) }) {
		for rest, more := importPath, true; more; _, rest, more = strings.Cut(rest, "/") {
			folders = append(folders, rest)
		}
	}
	return folders
}

// packageFile returns a file that stands for the package that can be imported from a folder.
func (r *Resolver) packageFile(folder string) *facts.File {
	return once(r.ctx, r.files, key{what: "package file", a: folder}, func() *facts.File {
		var paths []string
		for at, to := r.files.under(folder); at < to; at++ {
			if file := r.files.View.Path(at); folderOf(file) == folder && strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") {
				paths = append(paths, file)
			}
		}
		size := func(path string) int64 { file, _ := r.files.View.Snapshot().Lookup(path); return file.Size }
		slices.SortStableFunc(paths, func(a, b string) int { return int(size(a) - size(b)) })
		for _, path := range paths {
			if file := r.files.File(r.ctx, path); file != nil && file.Package != "main" && file.Package != "" && !strings.Contains(file.Text, "//go:build ignore") {
				return file
			}
		}
		return nil
	})
}

// inPackage returns a folder's declarations of a name, or of a method if
// receiver is not empty, that can be built together with the file that asks.
func (r *Resolver) inPackage(folder string, q query, receiver string) []*facts.Decl {
	decls := once(r.ctx, r.files, key{what: "in package", a: folder, b: receiver + "." + q.name}, func() []*facts.Decl {
		holding := r.files.Naming(r.ctx, q.name)
		// The index sees that a function or a method is declared, but not always the rest.
		decls := r.declaredAmong(holding.Declaring, folder, q.name, receiver)
		if len(decls) == 0 && types.Universe.Lookup(q.name) == nil {
			decls = r.declaredAmong(holding.All, folder, q.name, receiver)
		}
		return decls
	})
	if len(decls) < 2 || q.use == nil {
		return decls
	}
	from := q.use.Scope.File
	decls = prefer(decls, func(d *facts.Decl) bool { return d.File() == from })
	shared := func(d *facts.Decl) uint { return r.platforms(from) & r.platforms(d.File()) }
	decls = slices.Clone(prefer(decls, func(d *facts.Decl) bool { return shared(d) != 0 }))
	slices.SortStableFunc(decls, func(a, b *facts.Decl) int { return bits.TrailingZeros(shared(a)) - bits.TrailingZeros(shared(b)) })
	return decls
}

func (r *Resolver) declaredAmong(files *bitset.BitSet, folder, name, receiver string) (decls []*facts.Decl) {
	beside := files
	if receiver != "" {
		beside = r.files.Naming(r.ctx, receiver).All
	}
	from, to := r.files.under(folder)
	for at, ok := files.NextSet(uint(from)); ok && int(at) < to; at, ok = files.NextSet(at + 1) {
		if path := r.files.View.Path(int(at)); beside.Test(at) && folderOf(path) == folder && strings.HasSuffix(path, ".go") {
			if file := r.files.File(r.ctx, path); file != nil {
				decls = append(decls, file.Declared(name, receiver)...)
			}
		}
	}
	return filter(decls, func(d *facts.Decl) bool {
		if receiver != "" {
			return d.Owner() != nil && d.Owner().Kind == facts.Extension
		}
		return d.Scope.Kind == facts.SharedScope && d.Kind != facts.Import
	})
}

// goPlatforms is in the order in which twins under build constraints are offered. It does not depend on the host.
var goPlatforms = []string{
	"linux/amd64", "darwin/arm64", "windows/amd64", "linux/arm64", "freebsd/amd64", "openbsd/amd64", "netbsd/amd64",
	"solaris/amd64", "aix/ppc64", "plan9/amd64", "js/wasm", "wasip1/wasm", "linux/386", "linux/s390x",
}

// platforms has a bit for each of goPlatforms on which a file is built.
func (r *Resolver) platforms(file *facts.File) uint {
	return once(r.ctx, r.files, key{what: "platforms", a: file.Path}, func() (set uint) {
		head := "package p"
		for line := range strings.Lines(file.Text[:file.Parts[0].End]) {
			if strings.HasPrefix(line, "//go:build") {
				head = line + "\n" + head
			}
		}
		target := build.Context{Compiler: "gc", CgoEnabled: true, ReleaseTags: build.Default.ReleaseTags}
		target.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(head)), nil }
		for at, platform := range goPlatforms {
			target.GOOS, target.GOARCH, _ = strings.Cut(platform, "/")
			if ok, _ := target.MatchFile("", path.Base(file.Path)); ok {
				set |= 1 << at
			}
		}
		return set
	})
}
