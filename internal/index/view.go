package index

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"isolate-ls/internal/index/words"
	"isolate-ls/internal/workspace"
)

// View is the index of one snapshot. It is safe for concurrent use, and its
// answers depend on the snapshot alone, never on what was cached.
type View struct {
	// SaveError is why the index could not be kept on disk; the view is whole anyway.
	SaveError error

	snapshot *workspace.Snapshot
	files    []workspace.File
	records  []*record // by file; nil if it could not be read
	byStamp  map[uint64]int32
	parts    []viewPart

	searchable   int
	sourceWords  int
	averageWords float64

	outlines *outlineCache
	sources  sync.Map // path to *Source
}

// A viewPart maps a segment's records to files, with -1 for the dead.
type viewPart struct {
	segment *segment
	files   []int32
}

func newView(snapshot *workspace.Snapshot, outlines *outlineCache) *View {
	files := snapshot.Files()
	v := &View{
		snapshot: snapshot, files: files, outlines: outlines,
		records: make([]*record, len(files)), byStamp: make(map[uint64]int32, len(files)),
	}
	for at, file := range files {
		v.byStamp[versionOf(file)] = int32(at)
	}
	return v
}

// unclaimed returns the file that r describes, if no other record does yet.
func (v *View) unclaimed(r *record) (int32, bool) {
	file, live := v.byStamp[r.version]
	return file, live && v.records[file] == nil
}

func (v *View) countUnclaimed(s *segment) (count int) {
	for at := range s.records {
		if _, ok := v.unclaimed(&s.records[at]); ok {
			count++
		}
	}
	return count
}

func (v *View) attach(s *segment) {
	part := viewPart{segment: s, files: make([]int32, len(s.records))}
	for at := range s.records {
		part.files[at] = -1
		if file, ok := v.unclaimed(&s.records[at]); ok {
			part.files[at], v.records[file] = file, &s.records[at]
		}
	}
	v.parts = append(v.parts, part)
}

func (v *View) finish() {
	v.byStamp = nil
	total := 0
	for file, r := range v.records {
		if v.isSearchable(file) {
			v.searchable++
			total += r.words
			if r.role == RoleSource {
				v.sourceWords += r.words
			}
		}
	}
	v.averageWords = max(1, float64(total)/float64(max(1, v.searchable)))
}

func (v *View) isSearchable(file int) bool {
	return v.records[file] != nil && v.records[file].skipped == ""
}

// eachPosting visits the files that hold term, in no fixed order.
func (v *View) eachPosting(term words.Term, visit func(file int, p posting)) {
	for _, part := range v.parts {
		part.segment.eachPosting(term, func(record int, p posting) {
			if file := part.files[record]; file >= 0 {
				visit(int(file), p)
			}
		})
	}
}

func (v *View) fileNumber(path string) (int, bool) {
	return slices.BinarySearchFunc(v.files, path, func(file workspace.File, path string) int {
		return cmp.Compare(file.Path, path)
	})
}

// Snapshot returns the snapshot that the view indexes.
func (v *View) Snapshot() *workspace.Snapshot { return v.snapshot }

// File is a searchable file.
type File struct {
	workspace.File
	Lines int
	Role  Role
}

// Files returns the searchable files in scope, by path.
func (v *View) Files(scope Scope) []File {
	var files []File
	for at, file := range v.files {
		if v.isSearchable(at) && scope.Contains(file.Path) {
			files = append(files, File{file, v.records[at].lines, v.records[at].role})
		}
	}
	return files
}

// Skipped returns the files in scope that are not searched, and why.
func (v *View) Skipped(scope Scope) []workspace.Skip {
	skipped := slices.Clone(v.snapshot.Skipped())
	for at, r := range v.records {
		switch {
		case r == nil:
			skipped = append(skipped, workspace.Skip{Path: v.files[at].Path, Reason: workspace.Unreadable})
		case r.skipped != "":
			skipped = append(skipped, workspace.Skip{Path: v.files[at].Path, Reason: r.skipped})
		}
	}
	return slices.DeleteFunc(skipped, func(skip workspace.Skip) bool { return !scope.Contains(skip.Path) })
}

// Scope is some root-relative files and folders. Empty, it is everything.
type Scope []string

// Contains reports whether path is, or is below, a member of the scope.
func (s Scope) Contains(path string) bool {
	return len(s) == 0 || slices.ContainsFunc(s, func(member string) bool {
		rest, below := strings.CutPrefix(path, member)
		return member == "" || below && (rest == "" || rest[0] == '/')
	})
}
