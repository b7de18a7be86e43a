package overview

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index"
)

var (
	// commandTables finds where a manifest lists the commands that it installs.
	commandTables = map[string]*regexp.Regexp{
		"package.json":   regexp.MustCompile(`"bin"\s*:\s*(\{[^}]*|"[^"]*")`),
		"pyproject.toml": regexp.MustCompile(`\[(?:project|tool\.poetry)\.scripts\]([^\[]*)`),
	}
	commandTarget = regexp.MustCompile(`(?m)"([^"]+)"\s*(?:,|$)`)
)

// entryPoints lists the commands that manifests install, then main functions,
// those of the largest programs first. A library has its front file instead.
func entryPoints(view *index.View, scope string, s *survey) []item {
	below := map[string]int{}
	for _, f := range s.own {
		for folder := f.folder; folder != "."; folder = path.Dir(folder) {
			below[folder] += f.Lines
		}
		below["."] += f.Lines
	}
	files := slices.SortedStableFunc(slices.Values(s.own), func(a, b *file) int {
		return cmp.Or(below[b.folder]-below[a.folder], b.Lines-a.Lines)
	})
	entries := installedCommands(view, scope, s.modules)
	slices.SortStableFunc(entries, func(a, b item) int { return below[path.Dir(path.Dir(b.path))] - below[path.Dir(path.Dir(a.path))] })
	for _, f := range files {
		if f.mainLine > 0 && path.Base(f.Path) != "build.rs" && !slices.ContainsFunc(entries, func(known item) bool { return known.path == f.Path }) {
			entries = append(entries, item{f.Path, f.mainLine, "main"})
		}
	}
	if at := slices.IndexFunc(files, func(f *file) bool { return isFacade(f.Path) && f.Lines > 0 }); len(entries) == 0 && at >= 0 {
		entries = append(entries, item{files[at].Path, 1, "library"})
	}
	return entries
}

func installedCommands(view *index.View, scope string, modules *modules) (entries []item) {
	for _, manifest := range view.Files(index.Scope{scope}) {
		pattern := commandTables[path.Base(manifest.Path)]
		if pattern == nil || manifest.Role != index.RoleData {
			continue
		}
		table := pattern.FindStringSubmatch(textOf(view, manifest.Path))
		if table == nil {
			continue
		}
		for _, target := range commandTarget.FindAllStringSubmatch(table[1], -1) {
			found := modules.paths[path.Join(path.Dir(manifest.Path), target[1])]
			if module, _, isPython := strings.Cut(target[1], ":"); isPython {
				found = modules.ending(&file{File: manifest}, strings.ReplaceAll(module, ".", "/"), nil)
			}
			if entry := (item{found, 1, "command"}); found != "" && !slices.Contains(entries, entry) {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}
