package git

import (
	"cmp"
	"context"
	"fmt"
	"strings"
)

// A Side is one end of a change: an object's name, Index or WorkingTree.
type Side string

// The sides that are no object.
const (
	Index       Side = "index"
	WorkingTree Side = "working tree"
)

// Ends returns what `git diff revision` compares. REV^! is one commit against
// its first parent, or against nothing if it has none.
func (r *Repository) Ends(ctx context.Context, revision string) (from, to Side, err error) {
	if commit, alone := strings.CutSuffix(revision, "^!"); alone {
		if to, err = r.resolve(ctx, commit); err == nil {
			from, err = r.parent(ctx, to, commit)
		}
		return from, to, err
	}
	left, right, isRange := strings.Cut(revision, "..")
	if !isRange {
		from, err = r.resolve(ctx, revision)
		if err != nil && revision == "HEAD" {
			from, err = r.emptyTree(ctx) // there is no commit yet
		}
		return from, WorkingTree, err
	}
	right, sinceFork := strings.CutPrefix(right, ".")
	left, right = cmp.Or(left, "HEAD"), cmp.Or(right, "HEAD")
	if to, err = r.resolve(ctx, right); err != nil {
		return "", "", err
	}
	if sinceFork {
		from, err = r.MergeBase(ctx, left, right)
	} else {
		from, err = r.resolve(ctx, left)
	}
	return from, to, err
}

// MergeBase returns the commit at which two revisions parted.
func (r *Repository) MergeBase(ctx context.Context, left, right string) (Side, error) {
	arguments := []string{"merge-base"}
	for _, revision := range []string{left, right} {
		commit, err := r.resolve(ctx, revision)
		if err != nil {
			return "", err
		}
		arguments = append(arguments, string(commit))
	}
	base, err := r.line(ctx, arguments...)
	if err != nil {
		return "", fmt.Errorf("%q and %q have no commit in common (a shallow clone needs more history)", left, right)
	}
	return Side(base), nil
}

// resolve is the one place where a user's text reaches git, and it goes on
// standard input, where it cannot be an option. It takes no tree but the empty
// one: in HEAD:.aws the files would have lost the paths that the gate goes by.
func (r *Repository) resolve(ctx context.Context, revision string) (Side, error) {
	name := r.objectName(ctx, revision)
	if commit := r.objectName(ctx, name+"^{commit}"); commit != "" {
		return Side(commit), nil
	}
	if empty, err := r.emptyTree(ctx); err == nil && string(empty) == name {
		return empty, nil
	}
	return "", cmp.Or(ctx.Err(), fmt.Errorf("unknown revision %q", revision))
}

// objectName is empty if git knows no such object.
func (r *Repository) objectName(ctx context.Context, spelled string) string {
	if strings.ContainsAny(spelled, "\n\r\x00") {
		return ""
	}
	answer, _ := r.run(ctx, spelled+"\n", maxListingBytes, "cat-file", "--batch-check=%(objectname)")
	if name := strings.TrimSpace(answer); strings.Trim(name, "0123456789abcdef") == "" {
		return name
	}
	return ""
}

// parent reads the commit itself, since a shallow clone passes its oldest
// commit off as having none.
func (r *Repository) parent(ctx context.Context, commit Side, spelled string) (Side, error) {
	text, err := r.line(ctx, "cat-file", "commit", string(commit))
	if err != nil {
		return "", fmt.Errorf("%q is not a commit", spelled)
	}
	header, _, _ := strings.Cut(text, "\n\n")
	_, rest, hasParent := strings.Cut(header, "\nparent ")
	if !hasParent {
		return r.emptyTree(ctx)
	}
	name, _, _ := strings.Cut(rest, "\n")
	parent, err := r.resolve(ctx, name)
	if err != nil {
		return "", fmt.Errorf("the parent of %q is not in this shallow clone: fetch more history", spelled)
	}
	return parent, nil
}

func (r *Repository) emptyTree(ctx context.Context) (Side, error) {
	name, err := r.line(ctx, "hash-object", "-t", "tree", "--stdin")
	return Side(name), err
}

// Diff returns the patch between two sides, without context lines. If it is
// over limit bytes the error is ErrTooLarge.
func (r *Repository) Diff(ctx context.Context, from, to Side, limit int64) (string, error) {
	arguments := diffCommand(from, to,
		"--patch", "--unified=0", "--find-renames", "--relative", "--no-color",
		// Looking into a submodule would run git there, under its own configuration.
		"--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty", "--submodule=short")
	return r.run(ctx, "", limit, append(arguments, "--")...)
}

// Untracked lists the files that are neither tracked nor ignored. A repository
// within this one is listed as a folder, with a final slash.
func (r *Repository) Untracked(ctx context.Context) ([]string, error) {
	return r.records(ctx, "ls-files", "--others", "--exclude-standard", "-z")
}
