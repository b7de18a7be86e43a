package subagent

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/lang"
)

const maxLanguages = 4

// layoutOf says in about limit bytes which languages and folders some files
// have. It gives no counts, so that an edit does not change the brief and with
// it lose a cached answer.
func layoutOf(files []index.File, limit int) string {
	byLanguage, code := map[string]int64{}, int64(0)
	byRole := map[index.Role][]string{}
	for _, file := range files {
		language := lang.Of(file.Path)
		if file.Role == index.RoleSource && language.IsCode() {
			byLanguage[language.Name], code = byLanguage[language.Name]+file.Size, code+file.Size
		} else if file.Role == index.RoleSource {
			continue
		}
		byRole[file.Role] = append(byRole[file.Role], file.Path)
	}
	languages := slices.SortedFunc(maps.Keys(byLanguage), func(a, b string) int {
		return cmp.Or(cmp.Compare(byLanguage[b], byLanguage[a]), cmp.Compare(a, b))
	})
	languages = slices.DeleteFunc(languages[:min(len(languages), maxLanguages)], func(name string) bool { return 50*byLanguage[name] < code })
	lines := []string{"Languages: " + cmp.Or(strings.Join(languages, ", "), "none, only documents and data")}
	for _, part := range []struct {
		title string
		role  index.Role
		bytes int
	}{{"Source", index.RoleSource, limit * 3 / 5}, {"Tests", index.RoleTest, limit / 10}, {"Documents", index.RoleDocument, limit / 10}} {
		if paths := byRole[part.role]; len(paths) > 0 {
			lines = append(lines, part.title+": "+foldersOf(paths, part.bytes))
		}
	}
	return strings.Join(lines, "\n")
}

// foldersOf names the folders of paths, as deep as fits in limit bytes.
func foldersOf(paths []string, limit int) string {
	const maxDepth = 8
	folders := map[string]bool{}
	for _, file := range paths {
		folders[path.Dir(file)] = true
	}
	for depth := maxDepth; ; depth-- {
		cut := map[string]bool{}
		for folder := range folders {
			parts := strings.Split(folder, "/")
			cut[strings.Join(parts[:min(len(parts), depth)], "/")] = true
		}
		text := joinFolders(slices.Sorted(maps.Keys(cut)))
		if len(text) <= limit {
			return text
		} else if depth == 1 {
			return text[:strings.LastIndexByte(text[:limit], ' ')+1] + "…"
		}
		folders = cut
	}
}

// joinFolders writes siblings as a shell would: src/{io,net}.
func joinFolders(folders []string) string {
	children := map[string][]string{}
	for _, folder := range folders {
		parent, name := path.Split(folder)
		children[parent] = append(children[parent], name)
	}
	var groups []string
	for _, parent := range slices.Sorted(maps.Keys(children)) {
		if names := children[parent]; parent == "" || len(names) == 1 {
			groups = append(groups, parent+strings.Join(names, " "))
		} else {
			groups = append(groups, parent+"{"+strings.Join(names, ",")+"}")
		}
	}
	return strings.Join(groups, " ")
}
