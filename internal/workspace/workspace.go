// Package workspace is the one gate between a folder of files and the rest of
// the program. It decides what may be read (ignore rules, secrets, links,
// limits), decodes it, and masks the credentials in it. It never runs git.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ErrOutside marks a path that is not under the workspace's root.
var ErrOutside = errors.New("outside the workspace")

// Options narrows a workspace.
type Options struct {
	// Exclude holds patterns in gitignore syntax, relative to the root. They
	// leave out tracked files too, and never bring a file back.
	Exclude []string
	// Getenv locates the home folder and the user's git configuration.
	// Nil means os.Getenv.
	Getenv func(string) string
	// Watch has each snapshot list only the folders that changed since the last,
	// where the system can tell. Such a workspace should be closed.
	Watch bool
}

// A Workspace is a folder that may be searched. It is safe for concurrent use.
type Workspace struct {
	root     string // as the user spelled it
	realRoot string // with links resolved
	exclude  []pattern
	env      environment
	watcher  *watcher // nil unless asked for
}

// FindRoot returns the repository that encloses dir, or else dir, as an
// absolute path. A repository of dotfiles at the home folder does not count.
func FindRoot(dir string) (string, error) {
	dir, err := existingFolder(dir)
	if err != nil {
		return "", err
	}
	if top, ok := enclosingRepository(dir); ok && refuseVastRoot(top, os.Getenv) == nil {
		return top, nil
	}
	return dir, nil
}

// Open checks that root is a folder fit to be searched.
func Open(root string, opts Options) (*Workspace, error) {
	root, err := existingFolder(root)
	if err != nil {
		return nil, err
	}
	realRoot, err := filepath.EvalSymlinks(root)
	if err != nil {
		return nil, fmt.Errorf("root %q: %w", root, err)
	}
	w := &Workspace{root: root, realRoot: realRoot, env: opts.Getenv}
	if w.env == nil {
		w.env = os.Getenv
	}
	if err := refuseRoot(realRoot, w.env); err != nil {
		return nil, err
	}
	for _, text := range opts.Exclude {
		// A negation would let a repository undo the user's own exclusions.
		if p, ok := parsePattern(text, false); ok && !p.negated {
			w.exclude = append(w.exclude, p)
		}
	}
	if opts.Watch {
		w.watcher = newWatcher()
	}
	return w, nil
}

// Root returns the absolute root as the user spelled it, links unresolved.
func (w *Workspace) Root() string { return w.root }

// Getenv looks up a variable of the environment that the workspace was opened in.
func (w *Workspace) Getenv(name string) string { return w.env(name) }

// IsInRepository reports whether a repository's ignore rules are meant for the root.
func (w *Workspace) IsInRepository() bool {
	rules, err := rootScope(w.realRoot, w.env)
	return err == nil && rules.governed
}

// Prefix returns the root's path within its repository, with a final slash. It
// is empty at the top of a repository, and outside any.
func (w *Workspace) Prefix() string {
	top, _, _ := w.env.repositoryOf(w.realRoot)
	if top == w.realRoot {
		return ""
	}
	return strings.TrimPrefix(filepath.ToSlash(w.realRoot[len(top):]), "/") + "/"
}

// Abs returns the native absolute path of a root-relative one.
func (w *Workspace) Abs(rel string) string { return filepath.Join(w.root, filepath.FromSlash(rel)) }

// Rel turns an absolute or root-relative path into the clean slash path under
// which a snapshot knows it, "" for the root. Links are resolved, and the path
// need not exist. The error wraps ErrOutside.
func (w *Workspace) Rel(path string) (string, error) {
	abs := filepath.FromSlash(path)
	if !filepath.IsAbs(abs) {
		abs = filepath.Join(w.root, abs)
	}
	rel, err := filepath.Rel(w.realRoot, resolveLinks(filepath.Clean(abs)))
	if err != nil || rel == ".." || strings.HasPrefix(rel, ".."+string(filepath.Separator)) {
		return "", fmt.Errorf("%q is %w %q", path, ErrOutside, w.root)
	}
	if rel == "." {
		return "", nil
	}
	return filepath.ToSlash(rel), nil
}

// resolveLinks resolves the links in as much of an absolute path as exists.
func resolveLinks(path string) string {
	const longestPath = 32 << 10
	if len(path) > longestPath {
		return path
	}
	for existing := path; ; {
		if resolved, err := filepath.EvalSymlinks(existing); err == nil {
			return filepath.Join(resolved, path[len(existing):])
		}
		parent := filepath.Dir(existing)
		if parent == existing {
			return path
		}
		existing = parent
	}
}

func existingFolder(dir string) (string, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return "", fmt.Errorf("root %q: %w", dir, err)
	}
	info, err := os.Stat(abs)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("root %q does not exist", abs)
	case err != nil:
		return "", fmt.Errorf("root %q: %w", abs, err)
	case !info.IsDir():
		return "", fmt.Errorf("root %q is not a folder", abs)
	}
	return abs, nil
}

// environment looks up environment variables.
type environment func(string) string

func (env environment) home() string {
	if home := env("HOME"); home != "" {
		return home
	}
	return env("USERPROFILE")
}
