package resolve

import (
	"regexp"
	"strings"

	"isolate-ls/internal/index/xref/facts"
)

var globalUsing = regexp.MustCompile(`(?m)^\s*global using (?:global::)?([\w.]+);|<Using Include="([\w.]+)"`)

// inGlobalUsings looks in the namespaces that a C# project opens for all its files.
func (r *Resolver) inGlobalUsings(from *facts.File, q query) []value {
	if !strings.HasSuffix(from.Path, ".cs") {
		return nil
	}
	namespaces := once(r.ctx, r.files, key{what: "global usings"}, func() (names []string) {
		global := r.files.Naming(r.ctx, "global").All
		for at := range r.files.Naming(r.ctx, "using").All.EachSet() {
			if path := r.files.View.Path(int(at)); strings.HasSuffix(path, ".cs") && global.Test(at) || strings.HasSuffix(path, ".csproj") {
				for _, match := range globalUsing.FindAllStringSubmatch(r.files.Text(path), -1) {
					names = append(names, match[1]+match[2])
				}
			}
		}
		return names
	})
	for _, name := range namespaces {
		if found := r.inNamespace(name, q); len(found) > 0 {
			return found
		}
	}
	return nil
}

// requiredFile returns the module that Lua's require spells with dots.
func (r *Resolver) requiredFile(from *facts.File, spelt string) []value {
	place := strings.ReplaceAll(spelt, ".", "/")
	for _, tail := range []string{place + ".lua", place + "/init.lua"} {
		if paths := r.files.named(r.ctx, tail); len(paths) > 0 {
			return r.fileModule(nearestPath(paths, from.Path))
		}
	}
	return []value{{kind: outside, name: spelt, from: spelt}}
}
