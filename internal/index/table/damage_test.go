//go:build unix

package table

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"isolate-ls/internal/parallel"
)

func TestTruncationDuringAReadEndsThatReadOnAnyGoroutine(t *testing.T) {
	for name, read := range map[string]func(*Table, func([]byte)){
		"Visit": func(table *Table, visit func([]byte)) { table.Visit(1, visit) },
		"Each":  func(table *Table, visit func([]byte)) { table.Each(func(_ uint64, value []byte) { visit(value) }) },
	} {
		var builder Builder
		builder.Add(1, make([]byte, 1<<20))
		dir := t.TempDir()
		folder := NewFolder(dir, ".x")
		table, err := folder.Add(builder.Table())
		if err != nil {
			t.Fatal(err)
		}
		err = parallel.Catch(func() error {
			return parallel.For(t.Context(), 4, 4, func(int) {
				read(table, func(value []byte) {
					if err := os.Truncate(filepath.Join(dir, folder.names[table]), 0); err != nil {
						t.Error(err)
					}
					t.Errorf("%s read %d from a truncated file", name, slices.Max(value))
				})
			})
		})
		if !errors.Is(err, ErrChanged) || len(folder.Tables()) != 0 {
			t.Errorf("%s: got %v, and %d tables", name, err, len(folder.Tables()))
		}
	}
}

func TestAReadersOwnPanicPassesThrough(t *testing.T) {
	err := parallel.Catch(func() error {
		sample().Visit(3, func([]byte) { panic(os.ErrInvalid) })
		return nil
	})
	if !errors.Is(err, os.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}
