package index

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index/table"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/workspace"
)

// The entries of a segment that are not a term's postings.
const (
	recordsKey = 0
	gramsKey   = 1
)

// A segment is the word index of some files: for each term, the files it is in.
type segment struct {
	table   *table.Table
	records []record
}

// A record is what the word scan learnt about one version of one file.
type record struct {
	home         *segment // not stored
	version      uint64
	content      uint64 // hash of the text
	words, lines int
	// gramsStart and gramsSize place its filter among the segment's.
	gramsStart, gramsSize int
	role                  Role
	skipped               workspace.Reason
}

// versionOf names a file as it is now. A record with another version is dead,
// so segments need no manifest and no deletion marks.
func versionOf(file workspace.File) uint64 { return xxhash.Sum64String(file.Path) ^ file.Stamp }

// A Posting says how a term occurs in one file: a count above three flag bits.
type Posting uint32

// Where a term stands.
const (
	PostingDeclared Posting = 1 << iota // in a name that the file seems to declare
	PostingInName                       // in the file's name
	PostingInFolder                     // in the name of one of its folders
	postingOnce
)

// Count returns how often the term stands in the text.
func (p Posting) Count() int { return int(p / postingOnce) }

// Has reports whether any of the flags is set.
func (p Posting) Has(flag Posting) bool { return p&flag != 0 }

func encodeRecords(records []record) []byte {
	var out table.Encoder
	out.Int(len(records))
	for _, r := range records {
		out.Hash(r.version)
		out.Hash(r.content)
		out.Int(r.words)
		out.Int(r.lines)
		out.Int(r.gramsStart)
		out.Int(r.gramsSize)
		out.Int(int(r.role))
		out.Text(string(r.skipped))
	}
	return out.Bytes
}

func openSegment(t *table.Table) *segment {
	s := &segment{table: t}
	t.Visit(recordsKey, func(value []byte) {
		in := table.Decoder{Bytes: value}
		s.records = make([]record, in.Int())
		for at := range s.records {
			s.records[at] = record{
				home: s, version: in.Hash(), content: in.Hash(), words: in.Int(), lines: in.Int(), gramsStart: in.Int(), gramsSize: in.Int(),
				role: Role(in.Int()), skipped: workspace.Reason(in.Text()),
			}
		}
	})
	return s
}

func appendPosting(list []byte, recordGap uint32, p Posting) []byte {
	return binary.AppendUvarint(binary.AppendUvarint(list, uint64(recordGap)), uint64(p))
}

// EachPosting visits the files that hold term, in no fixed order.
func (c *catalog) EachPosting(term words.Term, visit func(file int, p Posting)) {
	for _, part := range c.parts {
		part.segment.table.Visit(uint64(term), func(list []byte) {
			for record := 0; len(list) > 0; {
				gap, value := uint64(list[0]), uint64(list[1])
				if gap|value < 0x80 { // nearly always
					list = list[2:]
				} else {
					var gapSize, valueSize int
					gap, gapSize = binary.Uvarint(list)
					value, valueSize = binary.Uvarint(list[gapSize:])
					list = list[gapSize+valueSize:]
				}
				if record += int(gap); part.files[record] >= 0 {
					visit(int(part.files[record]), Posting(value))
				}
			}
		})
	}
}
