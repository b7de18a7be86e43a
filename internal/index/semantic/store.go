package semantic

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"isolate-ls/internal/index/table"
)

// storeVersion changes with the layout of a record.
const storeVersion = 1

const (
	packSuffix = ".vectors"
	// Packs below fullPackBytes are merged once there are more than maxSmallPacks.
	fullPackBytes, maxSmallPacks = 4 << 20, 16
	// spareBytes of unused vectors are always kept, for the switch back to another branch.
	spareBytes = 16 << 20
)

// A vector is a scale as 4 bytes, then signed bytes. Their product has length 1.
type vector []byte

const scaleBytes = 4

func quantize(values []float32) vector {
	var peak, squares float64
	for _, value := range values {
		peak = max(peak, math.Abs(float64(value)))
	}
	v := make(vector, scaleBytes+len(values))
	if !(peak > 0) || math.IsInf(peak, 0) {
		return v // like nothing at all
	}
	for at, value := range values {
		rounded := math.Round(float64(value) / peak * 127)
		v[scaleBytes+at], squares = byte(int8(rounded)), squares+rounded*rounded
	}
	binary.LittleEndian.PutUint32(v, math.Float32bits(float32(1/math.Sqrt(squares))))
	return v
}

func (v vector) scale() float32 { return math.Float32frombits(binary.LittleEndian.Uint32(v)) }

// A record has the vectors of one version of one file: their count as 4 bytes,
// and for each the hash of its text, where its definition starts, and the vector.
type record []byte

const countBytes, entryHeadBytes = 4, 8 + 4

func newRecord() record { return make(record, countBytes) }

func (r record) with(text uint64, start int, v vector) record {
	binary.LittleEndian.PutUint32(r, uint32(r.count()+1))
	return append(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(r, text), uint32(start)), v...)
}

func (r record) count() int  { return int(binary.LittleEndian.Uint32(r)) }
func (r record) stride() int { return (len(r) - countBytes) / max(1, r.count()) }

func (r record) entry(at int) (text uint64, start int32, v vector) {
	entry := r[countBytes+at*r.stride():][:r.stride()]
	return binary.LittleEndian.Uint64(entry), int32(binary.LittleEndian.Uint32(entry[8:])), vector(entry[entryHeadBytes:])
}

// A store keeps records in packs, which processes share. It is not safe for
// concurrent use, and what it returns is valid only until it next changes.
type store struct {
	folder *table.Folder
	packs  []*table.Table
	byFile map[uint64]record
	// byText is made when it is first needed.
	byText map[uint64]vector
}

func openStore(dir string) *store {
	return &store{folder: table.NewFolder(dir, packSuffix), byFile: map[uint64]record{}}
}

// refresh takes in what has been saved since, by any process.
func (s *store) refresh() {
	known, packs := s.packs, s.folder.Tables()
	if slices.ContainsFunc(known, func(pack *table.Table) bool { return !slices.Contains(packs, pack) }) {
		known, s.byFile, s.byText = nil, map[uint64]record{}, nil
	}
	for _, pack := range packs {
		if !slices.Contains(known, pack) {
			pack.Each(func(key uint64, value []byte) {
				s.byFile[key] = value
				s.noteTexts(value)
			})
		}
	}
	s.packs = packs
}

func (s *store) noteTexts(r record) {
	for at := 0; s.byText != nil && at < r.count(); at++ {
		text, _, v := r.entry(at)
		s.byText[text] = v
	}
}

// vectorOf finds a text's vector in any version of any file.
func (s *store) vectorOf(text uint64) vector {
	if s.byText == nil {
		s.byText = map[uint64]vector{}
		for _, r := range s.byFile {
			s.noteTexts(r)
		}
	}
	return s.byText[text]
}

// assemble returns the record of those of the passages that have vectors.
func (s *store) assemble(passages []passage, fresh map[uint64]vector) record {
	r := newRecord()
	for _, p := range passages {
		v := fresh[p.hash]
		if v == nil {
			v = s.vectorOf(p.hash)
		}
		if v != nil && (r.count() == 0 || r.stride() == entryHeadBytes+len(v)) {
			r = r.with(p.hash, p.start, v)
		}
	}
	return r
}

// add saves records as a new pack.
func (s *store) add(records map[uint64]record) error {
	small := slices.DeleteFunc(slices.Clone(s.packs), func(pack *table.Table) bool { return pack.Size() >= fullPackBytes })
	if len(small) < maxSmallPacks {
		small = nil
	}
	return s.replace(small, records, func(uint64) bool { return true })
}

// compact drops the records that are not live, once they outweigh those that are.
func (s *store) compact(live map[uint64]bool) error {
	surplus := -spareBytes
	for _, pack := range s.packs {
		surplus += pack.Size()
	}
	for key := range live {
		surplus -= 2 * len(s.byFile[key])
	}
	if surplus <= 0 {
		return nil
	}
	for _, pack := range slices.Clone(s.packs) {
		if err := s.replace([]*table.Table{pack}, map[uint64]record{}, func(key uint64) bool { return live[key] }); err != nil {
			return err
		}
	}
	return nil
}

// replace writes one pack with records and what is kept of old, and only then removes old.
func (s *store) replace(old []*table.Table, records map[uint64]record, keep func(key uint64) bool) error {
	defer s.refresh()
	for _, pack := range old {
		pack.Each(func(key uint64, value []byte) {
			if keep(key) {
				records[key] = bytes.Clone(value)
			}
		})
	}
	if len(records) > 0 {
		var builder table.Builder
		for _, key := range slices.Sorted(maps.Keys(records)) {
			builder.Add(key, records[key])
		}
		if _, err := s.folder.Add(builder.Table()); err != nil {
			return err
		}
	}
	for _, pack := range old {
		s.folder.Remove(pack)
	}
	return nil
}
