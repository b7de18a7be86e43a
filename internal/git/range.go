package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

// Messages returns the newest commits between two sides that changed one of
// paths, at most limit. A side that is no commit ends at HEAD.
func (r *Repository) Messages(ctx context.Context, from, to Side, paths []string, limit int) ([]Commit, error) {
	if to == Index || to == WorkingTree {
		head, err := r.Head(ctx)
		if err != nil {
			return nil, ctx.Err() // there is no commit yet
		}
		to = head
	}
	arguments := []string{"rev-list", "--encoding=UTF-8", "--no-merges", "--max-count=" + strconv.Itoa(limit), "--format=%P%n%aI%n%s%n%b%x00", string(to), "^" + string(from)}
	records, err := r.records(ctx, append(arguments, literally(paths)...)...)
	var commits []Commit
	for _, record := range records {
		if strings.TrimSpace(record) != "" {
			commits = append(commits, parseCommit(record))
		}
	}
	return commits, err
}

// Differ reports whether one of paths, which may lead up from the folder, differs between two sides.
func (r *Repository) Differ(ctx context.Context, from, to Side, paths []string) (bool, error) {
	names, err := r.records(ctx, slices.Concat(diffCommand(from, to, "--name-only", "-z", "--ignore-submodules"), literally(paths))...)
	if err == nil && len(names) == 0 && to == WorkingTree {
		names, err = r.records(ctx, append([]string{"ls-files", "--others", "--exclude-standard", "-z"}, literally(paths)...)...)
	}
	return len(names) > 0, err
}

// Ignored lists the untracked files that are ignored. A folder that holds no
// others is listed whole, with a final slash.
func (r *Repository) Ignored(ctx context.Context) ([]string, error) {
	return r.records(ctx, "ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z")
}

func diffCommand(from, to Side, options ...string) []string {
	switch to {
	case WorkingTree:
		return slices.Concat([]string{"diff-index"}, options, []string{string(from)})
	case Index:
		return slices.Concat([]string{"diff-index"}, options, []string{"--cached", string(from)})
	}
	return slices.Concat([]string{"diff-tree"}, options, []string{"-r", string(from), string(to)})
}

// literally ends a command with paths that are no patterns.
func literally(paths []string) []string {
	arguments := []string{"--"}
	for _, path := range paths {
		arguments = append(arguments, ":(literal)"+path)
	}
	return arguments
}
