package review

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// split packs the files' sections into groups of at most limit bytes. Where a
// group is cut depends on names rather than on a running total, so an edit
// regroups only the sections near it.
func split(files []*file, limit int) [][]*section {
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b *file) int {
		pathA, pathB := a.source().Path, b.source().Path
		return cmp.Or(slices.Compare(foldersOf(pathA), foldersOf(pathB)), strings.Compare(stemOf(pathA), stemOf(pathB)))
	})
	var sections []*section
	for _, f := range files {
		sections = append(sections, f.sections(limit)...)
	}
	if len(sections) == 0 {
		return nil
	}
	seams := make([]seam, len(sections))
	for at := 1; at < len(sections); at++ {
		seams[at] = seamBetween(sections[at-1], sections[at])
	}
	return cut(sections, seams, limit)
}

// cut halves sections at their weakest seam until each half fits. seams[i]
// lies before sections[i].
func cut(sections []*section, seams []seam, limit int) [][]*section {
	size := 0
	for _, s := range sections {
		size += s.size
	}
	if size <= limit || len(sections) == 1 {
		return [][]*section{sections}
	}
	var weakest seam
	before, place := 0, 0
	for at := 1; at < len(sections); at++ {
		before += sections[at-1].size
		each := seams[at]
		if min(before, size-before) < limit/4 {
			each.tie |= sliver
		}
		if place == 0 || each.weakerThan(weakest) {
			weakest, place = each, at
		}
	}
	return append(cut(sections[:place], seams[:place], limit), cut(sections[place:], seams[place:], limit)...)
}

// sliver makes a seam lose its ties, as it would cut off too little for a part.
const sliver = 1 << 63

// A seam says how much two neighbouring sections belong together.
type seam struct {
	// shared counts the folders that they have in common, and then whether they
	// are in one folder, have one stem and are one file.
	shared int
	// tie is a hash of the second one's name.
	tie uint64
}

func (s seam) weakerThan(other seam) bool {
	return cmp.Or(cmp.Compare(s.shared, other.shared), cmp.Compare(s.tie, other.tie)) < 0
}

func seamBetween(a, b *section) seam {
	keyA, keyB := placeKey(a.source().Path), placeKey(b.source().Path)
	s := seam{tie: xxhash.Sum64String(b.source().Path+"\x00"+b.name) &^ sliver}
	for s.shared < min(len(keyA), len(keyB)) && keyA[s.shared] == keyB[s.shared] {
		s.shared++
	}
	return s
}

func placeKey(file string) []string { return append(foldersOf(file), "/", stemOf(file), file) }

func foldersOf(file string) []string {
	names := strings.Split(file, "/")
	return names[:len(names)-1]
}

// stemOf is the same for pool.c, pool.h, pool_test.c and test_pool.c.
func stemOf(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return strings.TrimSuffix(strings.TrimPrefix(stem, "test_"), "_test")
}
