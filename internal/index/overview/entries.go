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
func (m *Map) entryPoints(view *index.View, s *survey) []item {
	below := map[string]int{}
	for _, f := range s.own {
		for folder := f.folder; folder != "."; folder = path.Dir(folder) {
			below[folder] += f.Lines
		}
		below["."] += f.Lines
	}
	rank := map[*Part]int{}
	for at, part := range m.parts {
		rank[part] = at
	}
	files := slices.SortedStableFunc(slices.Values(s.own), func(a, b *file) int {
		return cmp.Or(below[b.folder]-below[a.folder], rank[a.part]-rank[b.part], b.Lines-a.Lines)
	})
	entries := installedCommands(view, m.Path, s.modules, below)
	for _, f := range files {
		if f.mainLine > 0 && !slices.ContainsFunc(entries, func(known item) bool { return known.path == f.Path }) {
			entries = append(entries, item{f.Path, f.mainLine, "main"})
		}
	}
	if at := slices.IndexFunc(files, func(f *file) bool { return isFacade(f.Path) && f.Lines > 0 && f.language.Embeds == nil }); len(entries) == 0 && at >= 0 {
		entries = append(entries, item{files[at].Path, 1, "library"})
	}
	return entries
}

func installedCommands(view *index.View, scope string, modules *modules, below map[string]int) (entries []item) {
	manifests := slices.DeleteFunc(view.Files(index.Scope{scope}), func(f index.File) bool {
		return commandTables[path.Base(f.Path)] == nil || f.Role != index.RoleData || below[path.Dir(f.Path)] == 0
	})
	slices.SortStableFunc(manifests, func(a, b index.File) int { return below[path.Dir(b.Path)] - below[path.Dir(a.Path)] })
	for _, manifest := range manifests {
		table := commandTables[path.Base(manifest.Path)].FindStringSubmatch(textOf(view, manifest.Path))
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
