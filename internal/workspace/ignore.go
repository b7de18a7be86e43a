package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// An ignoreFile is one link in the chain of files that bear on a folder.
type ignoreFile struct {
	patterns []pattern
	folder   string // its folder within the repository, with a final slash; "" at the top
	weaker   *ignoreFile
}

// A scope is git's view of one folder. It is passed by value down the walk.
type scope struct {
	repository *repository
	rules      *ignoreFile
	// A path within the repository is above + path[below:], for a path
	// relative to the root.
	above    string
	below    int
	ignored  bool // the folder is ignored, and entered only for its tracked files
	governed bool // a repository's rules are meant for this folder
}

// rootScope gathers the rules that reach the root from above it.
func rootScope(root string, env environment) (scope, error) {
	top, gitDir, inRepository := env.repositoryOf(root)
	s := repositoryScope(openRepository(top, gitDir, env))
	s.governed = inRepository && (top == root || refuseVastRoot(top, env) == nil)
	for name := range strings.SplitSeq(filepath.ToSlash(root[len(top):]), "/") {
		if name == "" {
			continue
		}
		if err := s.addIgnoreFile(top, s.above+".gitignore", s.above); err != nil {
			return s, err
		}
		s.reinstate(s.above+name, name)
		s.above += name + "/"
	}
	return s, nil
}

func repositoryScope(r *repository) scope {
	return scope{repository: r, rules: &ignoreFile{patterns: r.excludes}, governed: true}
}

// reinstate drops the patterns that ignore a folder on the way to the root:
// the user asked for it by name. The other patterns still hold.
func (s *scope) reinstate(path, name string) {
	if !s.ignores(path, name, true) {
		return
	}
	s.governed = false
	path, name = s.repository.fold(path), s.repository.fold(name)
	for file := s.rules; file != nil; file = file.weaker {
		file.patterns = slices.DeleteFunc(file.patterns, func(p pattern) bool {
			return !p.negated && p.matches(path[len(file.folder):], name, true)
		})
	}
}

// enter adds what a folder itself brings: a repository of its own, which
// starts afresh, and a .gitignore.
func (s scope) enter(w *Workspace, folder string, entries []entry) (scope, error) {
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e entry) bool { return e.name == name })
	}
	if folder != "" && has(".git") {
		top := filepath.Join(w.realRoot, folder)
		if nested := openRepository(top, findGitDir(top), w.env); nested.exists() {
			s = repositoryScope(nested)
			s.below = len(folder) + 1
		}
	}
	if s.ignored || !has(".gitignore") {
		return s, nil
	}
	path := joinPath(folder, ".gitignore")
	err := s.addIgnoreFile(w.realRoot, path, strings.TrimSuffix(s.inRepository(path), ".gitignore"))
	return s, err
}

// addIgnoreFile passes over a file that git would pass over, such as a link.
// One that is too large or forbidden is an error, lest ignored files be read.
func (s *scope) addIgnoreFile(root, path, folder string) error {
	text, err := readBeneath(root, path, new([]byte))
	if errors.Is(err, errTooLarge) {
		return fmt.Errorf("%s %w", path, err)
	} else if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%s: %w", path, err)
	}
	if patterns := parsePatterns(string(text), s.repository.foldCase); len(patterns) > 0 {
		s.rules = &ignoreFile{patterns: patterns, folder: folder, weaker: s.rules}
	}
	return nil
}

// admit reports whether git sees an entry of the folder, and returns the scope
// to enter it with.
func (s scope) admit(path, name string, isFolder bool) (scope, bool) {
	path = s.inRepository(path)
	if !s.ignored && !s.ignores(path, name, isFolder) {
		return s, true
	}
	s.ignored = true
	return s, s.repository.tracks(path, isFolder)
}

func (s *scope) inRepository(path string) string { return s.above + path[s.below:] }

func (s *scope) ignores(path, name string, isFolder bool) bool {
	path, name = s.repository.fold(path), s.repository.fold(name)
	for file := s.rules; file != nil; file = file.weaker {
		if p := lastMatch(file.patterns, path[len(file.folder):], name, isFolder); p != nil {
			return !p.negated
		}
	}
	return false
}
