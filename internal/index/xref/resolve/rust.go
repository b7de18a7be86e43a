package resolve

import (
	"path"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"isolate-ls/internal/index/xref/facts"
)

// A crate is a Cargo package of the workspace.
type crate struct {
	name, folder, library string
	// roots are the files that its manifest names, and renamed maps its names for dependencies to theirs.
	roots   []string
	renamed map[string]string
}

func crateName(name string) string { return strings.ReplaceAll(name, "-", "_") }

func (r *Resolver) crates() []crate {
	return once(r.ctx, r.files, key{what: "crates"}, func() (crates []crate) {
		for _, file := range r.files.named(r.ctx, "Cargo.toml") {
			type target struct{ Name, Path string }
			var manifest struct {
				Package, Lib       target
				Bin, Test, Example []target
				Dependencies       map[string]any
			}
			_ = toml.Unmarshal([]byte(r.files.Text(file)), &manifest) // what was read before an error still serves
			c := crate{name: crateName(manifest.Package.Name), folder: folderOf(file), renamed: map[string]string{}}
			c.library = joined(c.folder, "src/lib.rs")
			if manifest.Lib.Path != "" {
				c.library = joined(c.folder, manifest.Lib.Path)
			}
			if manifest.Lib.Name != "" {
				c.name = manifest.Lib.Name
			}
			c.roots = []string{c.library}
			for _, targets := range [][]target{manifest.Bin, manifest.Test, manifest.Example} {
				for _, t := range targets {
					c.roots = append(c.roots, joined(c.folder, t.Path))
				}
			}
			for name, dependency := range manifest.Dependencies {
				if table, ok := dependency.(map[string]any); ok {
					if original, ok := table["package"].(string); ok {
						c.renamed[crateName(name)] = crateName(original)
					}
				}
			}
			crates = append(crates, c)
		}
		return crates
	})
}

func (r *Resolver) fileModule(path string) []value {
	if r.files.exists(path) {
		if file := r.files.File(r.ctx, path); file != nil {
			return []value{{kind: module, decl: file.Module}}
		}
	}
	return nil
}

// rustGlobal finds a crate of the workspace, or a macro, which needs no path.
func (r *Resolver) rustGlobal(from *facts.File, q query) []value {
	if q.role == facts.AsMacro {
		macros := declaredIn(r.files.parsed(r.ctx, from.Rules, q.name, "macro_rules", func(text string) bool { return facts.HasWord(text, "macro_rules! "+q.name) }), q.name)
		return r.meanings(nearest(filter(macros, func(d *facts.Decl) bool { return d.Kind == facts.Macro && !d.IsLocal() }), from.Path), q, nil)
	}
	if q.call() != nil {
		return nil
	}
	name := q.name
	for _, c := range r.crates() {
		if original, ok := c.renamed[q.name]; ok && strings.HasPrefix(from.Path, c.folder) {
			name = original
		}
	}
	for _, c := range r.crates() {
		if c.name == name && r.files.exists(c.library) {
			return r.fileModule(c.library)
		}
	}
	return nil
}

// rustModule returns what crate, self or super means, or else an extern crate.
func (r *Resolver) rustModule(e *facts.Expr) []value {
	scope := e.Scope
	for scope.Kind != facts.ModuleScope {
		scope = scope.Parent
	}
	switch e.Name {
	case "self":
		return []value{{kind: module, decl: scope.Owner}}
	case "crate":
		return r.fileModule(r.crateRoot(scope.File.Path))
	case "super":
		current := []value{{kind: module, decl: scope.Owner}}
		for range e.N + 1 {
			current = each(current, r.parentModule)
		}
		return current
	}
	if found := r.rustGlobal(scope.File, query{name: e.Name}); len(found) > 0 {
		return found
	}
	return []value{{kind: outside, name: e.Name}}
}

func (r *Resolver) parentModule(m value) []value {
	if m.decl == m.decl.File().Module {
		return r.fileModule(r.parentFile(m.decl.File().Path))
	}
	scope := m.decl.Scope
	for scope.Kind != facts.ModuleScope {
		scope = scope.Parent
	}
	return []value{{kind: module, decl: scope.Owner}}
}

func (r *Resolver) crateRoot(file string) string {
	const maxNesting = 16
	for range maxNesting {
		parent := r.parentFile(file)
		if parent == "" {
			break
		}
		file = parent
	}
	return file
}

// parentFile returns the file that declares a file's module, or "" for the root of a crate.
func (r *Resolver) parentFile(file string) string {
	return once(r.ctx, r.files, key{what: "parent module", a: file}, func() string {
		folder, name := folderOf(file), strings.TrimSuffix(path.Base(file), ".rs")
		if name == "mod" {
			folder, name = folderOf(folder), path.Base(folder)
		}
		declares := func(candidate string) bool {
			text := r.files.Text(candidate)
			return candidate != file && (strings.Contains(text, "mod "+name+";") || strings.Contains(text, "path = \"") && strings.Contains(text, path.Base(file)+"\"]"))
		}
		for _, outer := range upFrom(folder) {
			candidates := []string{outer + ".rs", joined(outer, "mod.rs"), joined(outer, "lib.rs"), joined(outer, "main.rs")}
			for _, c := range r.crates() {
				candidates = append(candidates, filter(c.roots, func(root string) bool { return folderOf(root) == outer })...)
			}
			for _, candidate := range candidates {
				if r.files.exists(candidate) && declares(candidate) {
					return candidate
				}
			}
			if r.files.exists(joined(outer, "Cargo.toml")) || name == "lib" || name == "main" {
				break
			}
		}
		return ""
	})
}

// rustModuleFile returns the file of a module that is declared with no body. Its Type has the path attribute.
func (r *Resolver) rustModuleFile(d *facts.Decl) []value {
	file := d.File().Path
	if d.Type != nil {
		return r.fileModule(joined(folderOf(file), d.Type.Name))
	}
	nested := strings.ReplaceAll(d.Qualified(), ".", "/")
	for _, folder := range []string{strings.TrimSuffix(file, ".rs"), folderOf(file)} {
		for _, ending := range []string{".rs", "/mod.rs"} {
			if found := r.fileModule(joined(folder, nested) + ending); len(found) > 0 {
				return found
			}
		}
	}
	return nil
}
