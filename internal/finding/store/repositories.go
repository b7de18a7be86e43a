package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"isolate-ls/internal/finding/tokens"
	"isolate-ls/internal/git"
)

const repositoriesVersion = 1

// A repository is one that has verdicts.
type repository struct {
	// Folder is the name of the one that holds them.
	Folder string `json:"folder"`
	// FirstCommit is how a copy of it is known, wherever that is. It is empty
	// until there is a commit.
	FirstCommit string `json:"first_commit"`
	// Checkouts are the copies that have been seen, which spares asking git again.
	Checkouts []string `json:"checkouts"`
}

func indexOfCheckout(known []repository, checkout string) int {
	return slices.IndexFunc(known, func(r repository) bool { return slices.Contains(r.Checkouts, checkout) })
}

// A repositoryList is the file that lists them, in the folder of all stored findings.
type repositoryList struct{ dir string }

type repositoriesFile struct {
	Version      int          `json:"version"`
	Repositories []repository `json:"repositories"`
}

func (l repositoryList) path() string { return filepath.Join(l.dir, "repositories.json") }

func (l repositoryList) load() ([]repository, error) {
	data, err := os.ReadFile(l.path())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the stored findings: %w", err)
	}
	var content repositoriesFile
	switch err := json.Unmarshal(data, &content); {
	case content.Version > repositoriesVersion:
		return nil, tooNew(l.path(), content.Version, repositoriesVersion)
	case err != nil || content.Version < 1 || slices.ContainsFunc(content.Repositories, func(r repository) bool { return !wellFormedID.MatchString(r.Folder) }):
		return nil, fmt.Errorf("%s is damaged: delete it, and each repository finds its verdicts again in the folder where it was given the first", l.path())
	}
	return content.Repositories, nil
}

// join notes that a checkout is of the repository with this first commit, and
// returns that one's folder.
func (l repositoryList) join(ctx context.Context, checkout, firstCommit string) (folder string, err error) {
	err = locked(ctx, l.dir, func() error {
		known, err := l.load()
		if err != nil {
			return err
		}
		at := indexOfCheckout(known, checkout)
		if at < 0 {
			if at = slices.IndexFunc(known, func(r repository) bool { return firstCommit != "" && r.FirstCommit == firstCommit }); at < 0 {
				at, known = len(known), append(known, repository{Folder: folderFor(checkout)})
			}
			known[at].Checkouts = append(known[at].Checkouts, checkout)
		}
		known[at].FirstCommit, folder = cmp.Or(known[at].FirstCommit, firstCommit), known[at].Folder
		return save(l.path(), repositoriesFile{repositoriesVersion, known})
	})
	return folder, err
}

func folderFor(checkout string) string { return tokens.Hash("repository", checkout) }

func (s *Store) repositories() repositoryList { return repositoryList{filepath.Dir(s.dir)} }

func (s *Store) checkout() string {
	if s.workspace == nil {
		return ""
	}
	return s.workspace.Checkout()
}

// IsShared reports whether the verdicts are a repository's, and not only the folder's.
func (s *Store) IsShared() bool { return s.checkout() != "" }

// home returns where the workspace's verdicts are, having brought there those
// that were kept by folder. Its dir is empty if there are none, unless toWrite.
func (s *Store) home(ctx context.Context, toWrite bool) (home verdictsFolder, err error) {
	checkout, list := s.checkout(), s.repositories()
	if checkout == "" {
		return verdictsFolder{dir: s.dir, root: s.root}, nil
	}
	known, err := list.load()
	if err != nil {
		return home, err
	}
	// A checkout with no verdicts would otherwise search at every job.
	stamp := filepath.Join(s.dir, "searched")
	searched := tokens.Hash(checkout, fmt.Sprint(known))
	last, _ := os.ReadFile(stamp)
	search := string(last) != searched
	older, err := s.olderVerdicts(ctx, search)
	if err != nil {
		return home, err
	}

	var folder string
	at := indexOfCheckout(known, checkout)
	if at >= 0 {
		if folder = known[at].Folder; known[at].FirstCommit == "" {
			if first := s.firstCommit(ctx); first != "" {
				folder, err = list.join(ctx, checkout, first)
			}
		}
	} else if first := s.knownCommit(ctx, known, search || toWrite); first != "" {
		folder, err = list.join(ctx, checkout, first)
	} else if toWrite || len(older) > 0 || exists(filepath.Join(list.dir, folderFor(checkout))) {
		folder, err = list.join(ctx, checkout, s.firstCommit(ctx))
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return home, err
	}
	if folder != "" {
		home = verdictsFolder{dir: filepath.Join(list.dir, folder), prefix: s.workspace.Prefix()}
	}
	for _, each := range older {
		if err := each.bringTo(ctx, home); err != nil {
			return home, err
		}
	}
	if search && exists(list.dir) && os.MkdirAll(s.dir, 0o700) == nil {
		_ = os.WriteFile(stamp, []byte(searched), 0o600) // without it, the next job only searches again
	}
	return home, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// firstCommit is empty if there is none yet, or no git to ask. Worktrees share
// their verdicts all the same.
func (s *Store) firstCommit(ctx context.Context) string {
	r, err := git.Open(ctx, s.workspace)
	if err != nil {
		return ""
	}
	defer r.Close()
	first, _ := r.FirstCommit(ctx)
	return first
}

// knownCommit returns the first commit of a known repository that the workspace's has too, if any.
func (s *Store) knownCommit(ctx context.Context, known []repository, wanted bool) string {
	var firsts []string
	for _, each := range known {
		if each.FirstCommit != "" {
			firsts = append(firsts, each.FirstCommit)
		}
	}
	if !wanted || len(firsts) == 0 {
		return ""
	}
	r, err := git.Open(ctx, s.workspace)
	if err != nil {
		return ""
	}
	defer r.Close()
	held, _ := r.CommitsAmong(ctx, firsts)
	return cmp.Or(held...)
}
