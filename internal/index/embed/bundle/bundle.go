// Package bundle holds a compiled model: named arrays in one file, which is
// mapped rather than parsed, so that a command can use a model at once.
package bundle

import (
	"encoding/json"
	"maps"
	"slices"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index/table"
)

// Number is what an array can hold. Arrays are in the machine's byte order.
type Number interface {
	int8 | byte | int32 | uint64 | float32
}

// Builder collects the arrays of a bundle.
type Builder map[uint64][]byte

// keyOf is even, as the next key is that of the array's padding.
func keyOf(name string) uint64 { return xxhash.Sum64String(name) &^ 1 }

// Put adds an array, without copying it.
func Put[T Number](b Builder, name string, values []T) {
	b[keyOf(name)] = unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(T(0))))
}

// PutJSON adds a struct.
func (b Builder) PutJSON(name string, value any) (err error) {
	b[keyOf(name)], err = json.Marshal(value)
	return err
}

// Save writes the bundle, whole or not at all.
func (b Builder) Save(path string) error {
	const cacheLine = 64
	size := 0
	for _, array := range b {
		size += len(array) + cacheLine
	}
	builder := table.NewBuilder(2*len(b), size)
	for _, key := range slices.Sorted(maps.Keys(b)) {
		builder.Add(key, b[key])
		builder.Add(key+1, make([]byte, -len(b[key])&(cacheLine-1)))
	}
	return builder.Table().Save(path)
}

// Bundle is an open file. Its arrays are valid only while it is reachable.
type Bundle struct{ table *table.Table }

// Open maps a bundle and verifies its checksum.
func Open(path string) (*Bundle, error) {
	t, err := table.Open(path)
	return &Bundle{t}, err
}

// Intact reports whether the file is as it was opened. Reading the arrays of a
// truncated one is a bus error, which C code cannot recover from.
func (b *Bundle) Intact() bool { return b.table.Intact() }

// Get returns an array, which must not be written to, or nil if there is none.
func Get[T Number](b *Bundle, name string) (values []T) {
	b.table.Visit(keyOf(name), func(array []byte) {
		if len(array) > 0 {
			values = unsafe.Slice((*T)(unsafe.Pointer(&array[0])), len(array)/int(unsafe.Sizeof(T(0))))
		}
	})
	return values
}

// JSON reads a struct.
func (b *Bundle) JSON(name string, into any) error { return json.Unmarshal(Get[byte](b, name), into) }
