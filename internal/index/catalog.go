package index

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"isolate-ls/internal/workspace"
)

// A catalog joins segments to a list of files. Once finished it does not
// change, and serves every snapshot that has those files.
type catalog struct {
	// SaveError is why the index could not be kept on disk; it is whole anyway.
	SaveError error

	files   []workspace.File
	records []*record // by file; nil if it could not be read
	byStamp map[uint64]int32
	parts   []part
	// provisional says that something in it deserves another try.
	provisional bool

	// parsed says that ParseAhead has been through it.
	parsed atomic.Bool

	// roles and lengths repeat the records by file, where a pass over postings finds them in the processor's cache.
	roles   []Role
	lengths []int32
	// common maps each folded name met so far that many files have to their number.
	common sync.Map

	skipped []workspace.Skip // for their content
	Totals
}

// Totals is the size of the searchable files.
type Totals struct {
	SearchableFiles int
	// SourceWords counts the words in files of RoleSource.
	SourceWords  int
	AverageWords float64
}

// A part maps a segment's records to files, with -1 for the dead.
type part struct {
	segment *segment
	files   []int32
}

func newCatalog(files []workspace.File) *catalog {
	c := &catalog{files: files, records: make([]*record, len(files)), byStamp: make(map[uint64]int32, len(files))}
	for at, file := range files {
		c.byStamp[versionOf(file)] = int32(at)
	}
	return c
}

// describes reports whether building a catalog of files would give this one again.
func (c *catalog) describes(files []workspace.File) bool {
	isDamaged := func(p part) bool { return !p.segment.table.Intact() }
	return !c.provisional && slices.Equal(c.files, files) && !slices.ContainsFunc(c.parts, isDamaged)
}

// unclaimed returns the file that r describes, if no other record does yet.
func (c *catalog) unclaimed(r *record) (int32, bool) {
	file, live := c.byStamp[r.version]
	return file, live && c.records[file] == nil
}

func (c *catalog) countUnclaimed(s *segment) (count int) {
	for at := range s.records {
		if _, ok := c.unclaimed(&s.records[at]); ok {
			count++
		}
	}
	return count
}

func (c *catalog) attach(s *segment) {
	p := part{segment: s, files: make([]int32, len(s.records))}
	for at := range s.records {
		p.files[at] = -1
		if file, ok := c.unclaimed(&s.records[at]); ok {
			p.files[at], c.records[file] = file, &s.records[at]
		}
	}
	c.parts = append(c.parts, p)
}

func (c *catalog) finish() {
	c.byStamp, c.provisional = nil, c.SaveError != nil
	c.roles, c.lengths = make([]Role, len(c.files)), make([]int32, len(c.files))
	total := 0
	for file, r := range c.records {
		c.provisional = c.provisional || r == nil || c.files[file].Racy
		switch {
		case r == nil:
			c.skipped = append(c.skipped, workspace.Skip{Path: c.files[file].Path, Reason: workspace.Unreadable})
		case r.skipped != "":
			c.skipped = append(c.skipped, workspace.Skip{Path: c.files[file].Path, Reason: r.skipped})
		default:
			c.SearchableFiles++
			c.roles[file], c.lengths[file] = r.role, int32(r.words)
			if c.IsBundle(file) {
				c.roles[file] = RoleGenerated
				continue // it would make every other file seem short
			}
			if total += r.words; r.role == RoleSource {
				c.SourceWords += r.words
			}
		}
	}
	c.AverageWords = max(1, float64(total)/float64(max(1, c.SearchableFiles)))
}

// FileCount returns how many files there are. They are numbered from 0, by path.
func (c *catalog) FileCount() int { return len(c.files) }

// Path returns a file's path from the root.
func (c *catalog) Path(file int) string { return c.files[file].Path }

// Size returns a file's size in bytes.
func (c *catalog) Size(file int) int64 { return c.files[file].Size }

// Role returns what a file is for.
func (c *catalog) Role(file int) Role { return c.roles[file] }

// IsBundle reports whether a file is large and minified. Such a file has nearly
// every word, takes long to read, and has no lines that could be pointed at.
func (c *catalog) IsBundle(file int) bool {
	const leastBytes, leastBytesPerLine = 512 << 10, 500
	size := c.files[file].Size
	return size >= leastBytes && c.IsSearchable(file) && size >= int64(c.records[file].lines)*leastBytesPerLine
}

// WordCount returns how many words a file has.
func (c *catalog) WordCount(file int) int { return int(c.lengths[file]) }

// ContentHash returns the hash of a searchable file's text, without reading it.
func (c *catalog) ContentHash(file int) uint64 { return c.records[file].content }

// IsSearchable reports whether a file was read, and is text.
func (c *catalog) IsSearchable(file int) bool {
	return c.records[file] != nil && c.records[file].skipped == ""
}

// FileNumber returns the number of the file at path.
func (c *catalog) FileNumber(path string) (int, bool) {
	return slices.BinarySearchFunc(c.files, path, func(file workspace.File, path string) int {
		return cmp.Compare(file.Path, path)
	})
}
