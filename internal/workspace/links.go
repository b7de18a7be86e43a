package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
)

// LinkIn returns a link of the workspace's that an absolute or root-relative
// path leads through, or "".
func (w *Workspace) LinkIn(path string) string {
	for step := filepath.Clean(absoluteFrom(w.root, path)); step != filepath.Dir(step); step = filepath.Dir(step) {
		if info, err := os.Lstat(step); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			if _, err := w.Rel(filepath.Dir(step)); err == nil {
				return step
			}
		}
	}
	return ""
}
