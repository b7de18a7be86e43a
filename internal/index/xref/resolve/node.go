package resolve

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/lang"
)

func (r *Resolver) nodeModule(from *facts.File, spelt string) []value {
	found := once(r.ctx, r.files, key{what: "node module", a: folderOf(from.Path), b: spelt}, func() string {
		if spelt == "." || spelt == ".." || strings.HasPrefix(spelt, "./") || strings.HasPrefix(spelt, "../") {
			return r.scriptAt(joined(folderOf(from.Path), spelt), true)
		}
		if file := r.byTSConfig(from.Path, spelt); file != "" {
			return file
		}
		return r.inNodePackage(from.Path, spelt)
	})
	if found != "" {
		if file := r.files.File(r.ctx, found); file != nil {
			return []value{{kind: module, decl: file.Module}}
		}
		return nil
	}
	if startsWithAny(spelt, ".~#") || strings.HasPrefix(spelt, "@/") { // ours, but generated or behind a bundler's alias
		return nil
	}
	return []value{{kind: outside, from: spelt}}
}

var scriptExtensions = []string{".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts"}

// scriptAt returns the source file that a path stands for, or "".
func (r *Resolver) scriptAt(place string, mayBePackage bool) string {
	stems := []string{place}
	if lang.Of(place).Family == "javascript" && !strings.HasSuffix(place, ".d.ts") && r.files.exists(place) {
		return place
	}
	for _, extension := range slices.Backward(slices.Concat(scriptExtensions, []string{".d.mts", ".d.cts"})) {
		if stem, ok := strings.CutSuffix(place, extension); ok {
			stems = []string{stem}
			break
		}
	}
	for _, stem := range append(stems, joined(place, "index")) {
		for _, extension := range scriptExtensions {
			if r.files.exists(stem + extension) {
				return stem + extension
			}
		}
	}
	if mayBePackage && r.files.exists(joined(place, "package.json")) {
		return r.entryOf(place, ".")
	}
	return ""
}

// readJSON leaves into as it is where a file is missing or broken, so that resolving goes on without it.
func (r *Resolver) readJSON(file string, into any) {
	if plain, err := hujson.Standardize([]byte(r.files.Text(file))); err == nil {
		_ = json.Unmarshal(plain, into) // a field of another type is only skipped
	}
}

// A tsConfig has its paths made relative to the root.
type tsConfig struct {
	base    string
	hasBase bool
	paths   map[string][]string
}

func (r *Resolver) tsConfig(file string, depth int) (config tsConfig) {
	const maxExtends = 6
	var written struct {
		Extends         any
		References      []struct{ Path string }
		CompilerOptions struct {
			BaseURL *string
			Paths   map[string][]string
		}
	}
	r.readJSON(file, &written)
	others := stringsIn(written.Extends)
	for _, reference := range written.References { // as where tsconfig.json only lists tsconfig.app.json
		if depth == 0 && strings.HasSuffix(reference.Path, ".json") {
			others = append(others, reference.Path)
		}
	}
	for _, other := range others {
		if depth < maxExtends {
			inherited := r.tsConfig(joined(folderOf(file), strings.TrimSuffix(other, ".json")+".json"), depth+1)
			if inherited.hasBase || inherited.paths != nil {
				config = inherited
			}
		}
	}
	from := folderOf(file)
	if base := written.CompilerOptions.BaseURL; base != nil {
		config.base, config.hasBase = joined(from, *base), true
	}
	if config.hasBase {
		from = config.base
	}
	if written.CompilerOptions.Paths != nil {
		config.paths = written.CompilerOptions.Paths
		for _, targets := range config.paths {
			for at, target := range targets {
				targets[at] = joined(from, target)
			}
		}
	}
	return config
}

func (r *Resolver) byTSConfig(from, spelt string) string {
	for _, folder := range upFrom(folderOf(from)) {
		for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
			file := joined(folder, name)
			if !r.files.exists(file) {
				continue
			}
			config := once(r.ctx, r.files, key{what: "tsconfig", a: file}, func() tsConfig { return r.tsConfig(file, 0) })
			targets := expand(config.paths, spelt, func(targets []string) []string { return targets })
			if config.hasBase {
				targets = append(targets, joined(config.base, spelt))
			}
			for _, target := range targets {
				if found := r.scriptAt(target, true); found != "" {
					return found
				}
			}
		}
	}
	return ""
}

// expand returns the targets of the patterns that fit a name, the longest pattern first. One * stands for anything.
func expand[T any](patterns map[string]T, name string, targetsOf func(T) []string) (targets []string) {
	keys := slices.Sorted(maps.Keys(patterns))
	slices.SortStableFunc(keys, func(a, b string) int {
		return len(strings.ReplaceAll(b, "*", "")) - len(strings.ReplaceAll(a, "*", ""))
	})
	for _, pattern := range keys {
		prefix, suffix, isOpen := strings.Cut(pattern, "*")
		middle, starts := strings.CutPrefix(name, prefix)
		middle, ends := strings.CutSuffix(middle, suffix)
		if starts && ends && (isOpen || middle == "") {
			for _, target := range targetsOf(patterns[pattern]) {
				targets = append(targets, strings.Replace(target, "*", middle, 1))
			}
		}
	}
	return targets
}

// stringsIn returns the strings anywhere in a JSON value.
func stringsIn(value any) (all []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, item := range value {
			all = append(all, stringsIn(item)...)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			all = append(all, stringsIn(value[name])...)
		}
	}
	return all
}

type nodePackage struct {
	Name, Source, Main, Module, Types string
	Exports                           any
	Imports                           map[string]any
}

func (r *Resolver) nodePackage(folder string) nodePackage {
	return once(r.ctx, r.files, key{what: "package.json", a: folder}, func() (p nodePackage) {
		r.readJSON(joined(folder, "package.json"), &p)
		return p
	})
}

// inNodePackage finds a module in a package of the workspace.
func (r *Resolver) inNodePackage(from, spelt string) string {
	var manifests []string
	for _, manifest := range r.files.named(r.ctx, "package.json") {
		folder := folderOf(manifest)
		p := r.nodePackage(folder)
		if (index.Scope{folder}).Contains(from) {
			if found := r.sourceOf(folder, expand(p.Imports, spelt, stringsIn)); found != "" {
				return found
			}
		}
		if p.Name != "" && strings.HasPrefix(spelt+"/", p.Name+"/") {
			manifests = append(manifests, manifest)
		}
	}
	if len(manifests) == 0 {
		// A package's manifest may be among the ignored files.
		name, entry, _ := strings.Cut(spelt, "/")
		if folder := joined("packages", name); !r.files.exists(joined(folder, "package.json")) && r.files.hasFolder(joined(folder, "src")) {
			return r.entryOf(folder, path.Join(".", entry))
		}
		return ""
	}
	folder := folderOf(nearestPath(manifests, from))
	return r.entryOf(folder, "."+strings.TrimPrefix(spelt, r.nodePackage(folder).Name))
}

// entryOf returns the source of a package's entry point, such as "." or "./server".
func (r *Resolver) entryOf(folder, entry string) string {
	p := r.nodePackage(folder)
	exports, _ := p.Exports.(map[string]any)
	targets := expand(exports, entry, stringsIn)
	if entry == "." {
		if len(targets) == 0 {
			targets = stringsIn(p.Exports)
		}
		targets = slices.Concat([]string{p.Source}, targets, []string{p.Module, p.Main, p.Types})
	}
	return r.sourceOf(folder, append(targets, entry, path.Join("src", entry)))
}

// sourceOf finds the source of the first of some built files, which a workspace seldom holds.
func (r *Resolver) sourceOf(folder string, targets []string) string {
	for _, target := range filter(targets, func(target string) bool { return target != "" }) {
		places := []string{target}
		for rest := path.Clean(target); ; {
			output, below, ok := strings.Cut(rest, "/")
			if !ok || !slices.Contains([]string{"dist", "build", "lib", "out", "esm", "cjs", "types"}, output) {
				break
			}
			places, rest = append([]string{"src/" + below, "source/" + below}, append(places, below)...), below
		}
		for _, place := range places {
			if found := r.scriptAt(joined(folder, place), false); found != "" {
				return found
			}
		}
	}
	return ""
}

// inWholeExport looks in what a CommonJS module assigns to module.exports.
func (r *Resolver) inWholeExport(m value, q query) []value {
	whole := r.named(m.decl.Members, query{name: facts.WholeExport, role: q.role}, nil)
	if q.name != facts.DefaultExport && q.name != facts.WholeExport {
		return filter(each(r.valuesOf(whole, nil), func(v value) []value { return r.member(v, q) }), func(v value) bool { return isInside(v) || v.from != "" })
	}
	if len(whole) > 0 {
		return whole
	}
	return []value{m}
}

// scriptGlobal finds a name that a script or a file of declarations gives to all others.
func (r *Resolver) scriptGlobal(from *facts.File, q query) []value {
	if len(r.builtin(from.Rules, q)) > 0 {
		return nil
	}
	decls := once(r.ctx, r.files, key{what: "script global", a: q.name}, func() []*facts.Decl {
		files := r.files.parsedAmong(r.ctx, r.files.Code(r.files.Naming(r.ctx, q.name).Declaring, from.Rules), func(text string) bool {
			isModule := strings.HasPrefix(text, "import ") || strings.HasPrefix(text, "export ") || strings.Contains(text, "\nimport ") ||
				strings.Contains(text, "\nexport ") || strings.Contains(text, "require(") || strings.Contains(text, "module.exports")
			return !isModule && MayDeclare(text, q.name)
		})
		return filter(declaredIn(files, q.name), func(d *facts.Decl) bool { return d.Scope == d.File().Top })
	})
	isScript := len(from.Module.Members.Decls) == 0 && !slices.ContainsFunc(from.Top.Decls, func(d *facts.Decl) bool { return d.Kind == facts.Import })
	decls = filter(decls, func(d *facts.Decl) bool { return isScript || strings.HasSuffix(d.File().Path, ".d.ts") })
	return guessed(r.meanings(nearest(decls, from.Path), q, nil))
}
