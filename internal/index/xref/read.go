package xref

import (
	"context"
	"slices"
	"unsafe"

	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/parallel"
)

// textsPerFile is how many files may be looked into for each that may be parsed.
const textsPerFile = 8

// read lowers the files whose text passes a test. With most above 0 it stops
// after so many, and returns how many it left unread.
func (g *Graph) read(ctx context.Context, paths []string, most int, keep func(text string) bool) (files []*facts.File, unread int) {
	var buffers parallel.Pool[[]byte]
	// A file that fails the test is only scanned, so that the snapshot does not keep it.
	passes := func(path string) bool {
		buffer := buffers.Get()
		defer buffers.Put(buffer)
		file, _ := g.view.Snapshot().Lookup(path)
		text, err := g.view.Snapshot().Scan(file, buffer)
		return err == nil && keep(unsafe.String(unsafe.SliceData(text), len(text)))
	}
	if most > 0 {
		var chosen []string
		for at, path := range paths {
			if len(chosen) == most || at == most*textsPerFile {
				unread = len(paths) - at
				break
			}
			if passes(path) {
				chosen = append(chosen, path)
			}
		}
		paths = chosen
	}
	files = make([]*facts.File, len(paths))
	failed := make([]bool, len(paths))
	_ = parallel.For(ctx, parallel.Cores, len(paths), func(at int) { // callers check ctx
		if most > 0 || passes(paths[at]) {
			files[at] = g.files.File(ctx, paths[at])
			failed[at] = files[at] == nil
		}
	})
	for _, beyondBounds := range failed {
		if beyondBounds {
			unread++
		}
	}
	return slices.DeleteFunc(files, func(file *facts.File) bool { return file == nil }), unread
}

// gather runs find on files side by side, and joins what it gives in their order.
func gather[T any](ctx context.Context, files []*facts.File, find func(*facts.File) []T) []T {
	byFile := make([][]T, len(files))
	_ = parallel.For(ctx, parallel.Cores, len(files), func(at int) { byFile[at] = find(files[at]) }) // callers check ctx
	return slices.Concat(byFile...)
}
