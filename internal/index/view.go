package index

import (
	"slices"
	"strings"
	"sync"

	"isolate-ls/internal/workspace"
)

// View is the index of one snapshot. It is safe for concurrent use, and its
// answers depend on the snapshot alone, never on what was cached.
type View struct {
	*catalog
	// Vectors, if set before the view is used, lets a search go by meaning too.
	Vectors  Vectors
	snapshot *workspace.Snapshot
	outlines *outlineCache
	sources  sync.Map // path to *Source
}

// Snapshot returns the snapshot that the view indexes.
func (v *View) Snapshot() *workspace.Snapshot { return v.snapshot }

// File is a searchable file.
type File struct {
	workspace.File
	Lines int
	Role  Role
}

// Files returns the searchable files in scope, by path.
func (v *View) Files(scope Scope) []File {
	var files []File
	for at, file := range v.files {
		if v.IsSearchable(at) && scope.Contains(file.Path) {
			files = append(files, File{file, v.records[at].lines, v.roles[at]})
		}
	}
	return files
}

// Skipped returns the files in scope that are not searched, and why.
func (v *View) Skipped(scope Scope) []workspace.Skip {
	return slices.DeleteFunc(slices.Concat(v.snapshot.Skipped(), v.skipped), func(skip workspace.Skip) bool { return !scope.Contains(skip.Path) })
}

// CountSkipped returns how many of those there are for each reason.
func (v *View) CountSkipped(scope Scope) map[string]int {
	counts := map[string]int{}
	for _, skip := range v.Skipped(scope) {
		counts[string(skip.Reason)]++
	}
	return counts
}

// Scope is some root-relative files and folders. Empty, it is everything.
type Scope []string

// Contains reports whether path is, or is below, a member of the scope.
func (s Scope) Contains(path string) bool {
	return len(s) == 0 || slices.ContainsFunc(s, func(member string) bool {
		rest, below := strings.CutPrefix(path, member)
		return member == "" || below && (rest == "" || rest[0] == '/')
	})
}
