package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"isolate-ls/internal/workspace"
)

// checkOwner refuses a .git that leads to the history of another folder. An
// archive can hold one, and that folder's files would be reviewed as deleted.
func (r *Repository) checkOwner(ctx context.Context) error {
	var places [3]string
	for at, option := range []string{"--show-toplevel", "--git-dir", "--git-common-dir"} {
		output, err := r.run(ctx, "", maxListingBytes, "rev-parse", option)
		if err != nil {
			return err
		}
		places[at] = resolve(r.dir, strings.TrimSuffix(output, "\n"))
	}
	top, own, shared := places[0], places[1], places[2]
	owner := top
	switch {
	case own != shared:
		// A linked worktree's record lies in the repository, and names it.
		owner = filepath.Dir(shared)
		record := filepath.Join(shared, "worktrees", filepath.Base(own), "gitdir")
		if info, err := os.Lstat(record); err == nil && info.Mode().IsRegular() && info.Size() < workspace.MaxFileSize {
			back, _ := os.ReadFile(record) // unread, it names no folder
			owner = filepath.Dir(resolve(filepath.Dir(record), strings.TrimSpace(string(back))))
		}
	case filepath.Base(own) == ".git":
		owner = filepath.Dir(own)
	}
	if owner != top {
		return fmt.Errorf("the git history of %s belongs to another folder, %s: if a worktree was moved, run git worktree repair", top, owner)
	}
	return nil
}

// resolve returns a path that git gave from dir, absolute and without links.
func resolve(dir, path string) string {
	if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			dir = resolved
		}
		path = filepath.Join(dir, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// RefuseBlocking names a FIFO or device that git would open, and wait on.
func RefuseBlocking(skipped []workspace.Skip) error {
	for _, skip := range skipped {
		if name := filepath.Base(skip.Path); skip.Reason == workspace.Special && strings.HasPrefix(name, ".git") {
			return fmt.Errorf("%s is not a regular file, and git would wait on it", skip.Path)
		}
	}
	return nil
}
