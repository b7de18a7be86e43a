// Package table is the index's one file format: an immutable map from 64-bit
// keys to byte strings, checksummed, and mapped rather than loaded.
//
// A file holds the values, then the sorted keys (8 bytes each), each value's
// end (4 bytes each), the number of keys, and a CRC-32C of all that. Files are
// renamed into place and never changed, so processes share them with no lock.
package table

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"runtime"
	"slices"

	"github.com/edsrzf/mmap-go"

	"isolate-ls/internal/atomicfile"
)

const (
	keyBytes    = 8
	endBytes    = 4
	footerBytes = 8
)

// ErrDamaged marks a file that is not a whole table.
var ErrDamaged = errors.New("damaged index file")

var checksums = crc32.MakeTable(crc32.Castagnoli)

// Table is safe for concurrent use. A mapping is released once its Table is
// unreachable, which is why values are lent to a callback and not returned.
type Table struct {
	data, keys, ends []byte
	footer           uint64
}

// Builder assembles a Table.
type Builder struct{ values, keys, ends []byte }

// NewBuilder returns a builder with room for so many entries, and bytes of values.
func NewBuilder(entries, valueBytes int) *Builder {
	keys, ends := entries*keyBytes, entries*endBytes
	return &Builder{make([]byte, 0, valueBytes+keys+ends+footerBytes), make([]byte, 0, keys), make([]byte, 0, ends)}
}

// Add appends an entry. Keys must come in ascending order.
func (b *Builder) Add(key uint64, value []byte) {
	b.values = append(b.values, value...)
	b.keys = binary.LittleEndian.AppendUint64(b.keys, key)
	b.ends = binary.LittleEndian.AppendUint32(b.ends, uint32(len(b.values)))
}

// Table finishes the build, in memory.
func (b *Builder) Table() *Table {
	count := len(b.keys) / keyBytes
	data := slices.Grow(b.values, len(b.keys)+len(b.ends)+footerBytes)
	data = append(append(data, b.keys...), b.ends...)
	data = binary.LittleEndian.AppendUint32(data, uint32(count))
	data = binary.LittleEndian.AppendUint32(data, crc32.Checksum(data, checksums))
	return layOut(data, count)
}

func layOut(data []byte, count int) *Table {
	ends := len(data) - footerBytes - count*endBytes
	return &Table{data: data, keys: data[ends-count*keyBytes : ends], ends: data[ends : len(data)-footerBytes], footer: footerOf(data)}
}

// Open maps the table at path and verifies it.
func Open(path string) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err != nil || info.Size() < footerBytes {
		return nil, fmt.Errorf("%s: %w", path, ErrDamaged)
	}
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("map %s: %w", path, err)
	}
	table := verified(data)
	if table == nil {
		_ = data.Unmap()
		return nil, fmt.Errorf("%s: %w", path, ErrDamaged)
	}
	runtime.AddCleanup(table, func(data mmap.MMap) { _ = data.Unmap() }, data)
	return table, nil
}

// Save writes the table to path, whole or not at all. It does not sync: a file
// torn by a power cut fails its checksum and is rebuilt.
func (t *Table) Save(path string) error {
	defer runtime.KeepAlive(t)
	return atomicfile.Write(path, t.data)
}

// Size returns the table's size in bytes.
func (t *Table) Size() int { return len(t.data) }

// Visit lends the value of key to visit, and reports whether there is one.
func (t *Table) Visit(key uint64, visit func(value []byte)) (found bool) {
	t.Guard(func() {
		var at int
		if at, found = t.find(key); found {
			visit(t.value(at))
		}
	})
	return found
}

// find interpolates, which takes a few steps among hashes, and bisects if that is slow.
func (t *Table) find(key uint64) (at int, found bool) {
	const maxGuesses = 8
	low, high, floor, ceiling := 0, t.count(), 0.0, float64(math.MaxUint64)
	for step := 0; low < high; step++ {
		if at = (low + high) / 2; step < maxGuesses && floor < ceiling {
			at = min(low+int((float64(key)-floor)/(ceiling-floor)*float64(high-low)), high-1)
		}
		switch there := t.key(at); {
		case there < key:
			low, floor = at+1, float64(there)
		case there > key:
			high, ceiling = at, float64(there)
		default:
			return at, true
		}
	}
	return 0, false
}

// Each lends every entry to visit, in key order.
func (t *Table) Each(visit func(key uint64, value []byte)) {
	t.Guard(func() {
		for at := range t.count() {
			visit(t.key(at), t.value(at))
		}
	})
}

func (t *Table) count() int { return len(t.keys) / keyBytes }

func (t *Table) key(at int) uint64 { return binary.LittleEndian.Uint64(t.keys[at*keyBytes:]) }

func (t *Table) value(at int) []byte {
	var start uint32
	if at > 0 {
		start = binary.LittleEndian.Uint32(t.ends[(at-1)*endBytes:])
	}
	return t.data[start:binary.LittleEndian.Uint32(t.ends[at*endBytes:])]
}
