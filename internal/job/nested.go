package job

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// IgnoredRepositoryHint is a sentence for an absence, if a repository inside the workspace was not searched.
func (j *Job) IgnoredRepositoryHint() string {
	const maxNamed = 3
	snapshot := j.View.Snapshot()
	ignored := slices.DeleteFunc(snapshot.IgnoredRepositories(), func(path string) bool { return !j.Scope.Contains(path) })
	if len(ignored) == 0 {
		return ""
	}
	// --root is read from where the command runs.
	root := filepath.Join(snapshot.Root(), ignored[0])
	if relative, err := filepath.Rel(cmp.Or(j.Dir, snapshot.Root()), root); err == nil {
		root = filepath.ToSlash(relative)
	}
	if quoted := strconv.Quote(root); quoted != `"`+root+`"` || strings.Contains(root, " ") {
		root = quoted
	}
	if len(ignored) == 1 {
		return fmt.Sprintf(" The nested repository %q is ignored, so it was not searched: try --root %s.", ignored[0], root)
	}
	return fmt.Sprintf(" %d nested repositories are ignored, so they were not searched, among them %q: try --root %s.",
		len(ignored), strings.Join(ignored[:min(len(ignored), maxNamed)], ", "), root)
}
