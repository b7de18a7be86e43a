package workspace

import (
	"slices"
)

const (
	// maxNestedDepth is how far below an ignored folder a repository is looked for.
	maxNestedDepth = 2
	// maxNestedFolders bounds the look into ignored folders, which may be huge.
	maxNestedFolders = 500
)

// IgnoredRepositories returns the git repositories that the workspace holds in
// folders that it ignores, outermost first. It lists folders, and reads no file.
func (s *Snapshot) IgnoredRepositories() (repositories []string) {
	if s.tree == nil {
		return nil
	}
	level, listed := s.tree.appendIgnored(nil), 0
	for range maxNestedDepth + 1 {
		var below []string
		for _, path := range level[:min(len(level), maxNestedFolders-listed)] {
			listed++
			entries, _ := listFolder(s.realRoot, path) // one that cannot be listed gets no hint
			if slices.ContainsFunc(entries, func(e entry) bool { return e.name == ".git" }) {
				repositories = append(repositories, path)
				continue
			}
			slices.SortFunc(entries, comparePathOrder)
			for _, e := range entries {
				if e.kind.IsDir() && !dependencyFolders[e.name] {
					below = append(below, joinPath(path, e.name))
				}
			}
		}
		level = below
	}
	return repositories
}

func (f *folder) appendIgnored(all []string) []string {
	all = append(all, f.ignored...)
	for _, child := range f.folders {
		all = child.appendIgnored(all)
	}
	return all
}
