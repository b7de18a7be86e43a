package workspace

import (
	"cmp"
	"path/filepath"
)

// repositoryOf returns the top and git's own folder of the repository that
// holds root. Where there is no .git, the user's GIT_DIR may name one.
func (env environment) repositoryOf(root string) (top, gitDir string, found bool) {
	if top, found = enclosingRepository(root); found {
		return top, findGitDir(top), true
	}
	gitDir, err := filepath.Abs(env("GIT_DIR"))
	if env("GIT_DIR") == "" || err != nil {
		return root, "", false
	}
	top = root
	if configured := loadGitConfig(gitDir, gitDir, env).workTree; configured != "" {
		top = absoluteFrom(gitDir, configured)
	}
	if top, err = filepath.Abs(cmp.Or(env("GIT_WORK_TREE"), top)); err != nil || !IsWithin(root, resolveLinks(top)) {
		return root, "", false
	}
	return resolveLinks(top), gitDir, true
}

// GitVariables returns what git must be told to find the root's repository. It
// is empty where git can find that by itself.
func (w *Workspace) GitVariables() []string {
	top, gitDir, found := w.env.repositoryOf(w.realRoot)
	if _, enclosed := enclosingRepository(w.realRoot); enclosed || !found {
		return nil
	}
	return []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + top}
}
