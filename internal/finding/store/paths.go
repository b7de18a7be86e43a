package store

import (
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
)

// below parts a repository's records into those in a subfolder, with paths that
// lead from there, and the others. The prefix is empty or ends in a slash.
func below(prefix string, records []Record) (inside, outside []Record) {
	for _, r := range records {
		if slices.ContainsFunc(r.Anchors, func(a finding.Anchor) bool { return !strings.HasPrefix(a.Path, prefix) }) {
			outside = append(outside, r)
			continue
		}
		inside = append(inside, r.withPaths(func(file string) string {
			if rest, within := strings.CutPrefix(file, prefix); within {
				return rest
			}
			return strings.Repeat("../", strings.Count(prefix, "/")) + file
		}))
	}
	return inside, outside
}

// fromTop undoes below.
func fromTop(prefix string, records []Record) (all []Record) {
	for _, r := range records {
		all = append(all, r.withPaths(func(file string) string { return path.Join(prefix, file) }))
	}
	return all
}

func (r Record) withPaths(change func(string) string) Record {
	r.Anchors = slices.Clone(r.Anchors)
	for at := range r.Anchors {
		anchor := &r.Anchors[at]
		anchor.Path, anchor.Copies = change(anchor.Path), slices.Clone(anchor.Copies)
		for copied, file := range anchor.Copies {
			anchor.Copies[copied] = change(file)
		}
	}
	return r
}
