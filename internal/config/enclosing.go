package config

import (
	"path"
	"path/filepath"
	"strings"

	"isolate-ls/internal/workspace"
)

// readRepositoryFiles reads the files from the top of the repository down to
// root, so that opening one of its folders lifts none of its restrictions.
func readRepositoryFiles(root string) (all []assignment, err error) {
	folder, below := root, []string(nil)
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		if top, err := workspace.FindRoot(resolved); err == nil && top != resolved {
			folder, below = top, strings.Split(filepath.ToSlash(resolved[len(top)+1:]), "/")
		}
	}
	for {
		assignments, err := readFile(filepath.Join(folder, RepositoryFile), repositoryFile)
		if err != nil {
			return nil, err
		}
		for _, a := range assignments {
			if patterns, err := parsePatterns(a.value); a.name == "exclude" && err == nil {
				for _, name := range below {
					patterns = patternsWithin(name, patterns)
				}
				a.value = patterns
			}
			all = append(all, a)
		}
		if len(below) == 0 {
			return all, nil
		}
		folder, below = filepath.Join(folder, below[0]), below[1:]
	}
}

// patternsWithin rewrites a folder's patterns for its subfolder name.
func patternsWithin(name string, patterns []string) (within []string) {
	for _, pattern := range patterns {
		first, rest, _ := strings.Cut(strings.TrimPrefix(pattern, "/"), "/")
		matches, _ := path.Match(strings.ReplaceAll(first, "[!", "[^"), name)
		switch anchored := rest != "" || strings.HasPrefix(pattern, "/"); {
		case matches && rest == "":
			return []string{"*"}
		case !anchored:
			within = append(within, pattern)
		case first == "**":
			within = append(append(within, pattern), patternsWithin(name, []string{"/" + rest})...)
		case matches:
			within = append(within, "/"+rest)
		}
	}
	return within
}
