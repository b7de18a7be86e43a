package workspace

import (
	"fmt"
	"os"
	"path/filepath"
)

// Checkout is the same for all folders and worktrees of one copy of a
// repository, and differs for another that is later put in its place. It is
// empty outside a repository, and runs no git.
func (w *Workspace) Checkout() string {
	_, gitDir, _ := w.env.repositoryOf(w.realRoot)
	if readGitFile(gitDir, "HEAD") == "" {
		return ""
	}
	if shared := firstLine(readGitFile(gitDir, "commondir")); shared != "" {
		gitDir = absoluteFrom(gitDir, shared)
	}
	checkout := resolveLinks(filepath.Clean(gitDir))
	// Git writes this file when it makes a repository, and never again.
	if info, err := os.Stat(filepath.Join(gitDir, "description")); err == nil {
		checkout += fmt.Sprint("@", info.ModTime().UnixNano())
	}
	return checkout
}
