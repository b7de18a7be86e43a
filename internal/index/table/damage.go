package table

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"runtime"
	"runtime/debug"
)

// ErrChanged is what Visit and Each panic with if another program truncates or
// overwrites the file. What they have lent by then may be wrong, so the work in
// hand must end. The folder drops the table when it is next asked.
var ErrChanged = errors.New("an index file was damaged while it was in use; ask again, and it is rebuilt")

// Intact reports whether the file still ends as it did when it was verified. The
// end of a truncated file faults or reads as zeros, and a rewritten file has
// another checksum.
func (t *Table) Intact() (intact bool) {
	defer runtime.KeepAlive(t)
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { _ = recover() }()
	return t.footer == footerOf(t.data)
}

func footerOf(data []byte) uint64 { return binary.LittleEndian.Uint64(data[len(data)-footerBytes:]) }

// Guard runs what reads the mapping. Unguarded, a read past the end of a
// truncated file is a bus error, which ends the process. The setting that makes
// it a panic holds for one goroutine, so it is made here, where every reader passes.
func (t *Table) Guard(read func()) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if !t.Intact() {
			_ = recover()
			panic(ErrChanged)
		}
	}()
	read()
}

// verified returns the table in data, or nil if it is not whole.
func verified(data []byte) *Table {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { _ = recover() }() // it is being truncated
	footer := data[len(data)-footerBytes:]
	count := int(binary.LittleEndian.Uint32(footer))
	whole := binary.LittleEndian.Uint32(footer[4:]) == crc32.Checksum(data[:len(data)-4], checksums)
	if !whole || count*(keyBytes+endBytes) > len(data)-footerBytes {
		return nil
	}
	return layOut(data, count)
}
