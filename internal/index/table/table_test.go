package table

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func sample() *Table {
	var builder Builder
	builder.Add(3, []byte("three"))
	builder.Add(7, nil)
	builder.Add(1<<63, []byte("huge"))
	return builder.Table()
}

func TestAnotherProcessReadsWhatOneAdded(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	if _, err := NewFolder(dir, ".x").Add(sample()); err != nil {
		t.Fatal(err)
	}
	tables := NewFolder(dir, ".x").Tables()
	if len(tables) != 1 {
		t.Fatalf("%d tables", len(tables))
	}
	for key, want := range map[uint64]string{3: "three", 7: "", 1 << 63: "huge"} {
		var got string
		if !tables[0].Visit(key, func(value []byte) { got = string(value) }) || got != want {
			t.Errorf("key %d: %q, want %q", key, got, want)
		}
	}
	if tables[0].Visit(4, func([]byte) {}) {
		t.Error("found a key that was not added")
	}
}

func TestAnyDamageIsNoticed(t *testing.T) {
	whole, path := sample().data, filepath.Join(t.TempDir(), "t")
	for at := range whole {
		flipped := append([]byte(nil), whole...)
		flipped[at] ^= 0x10
		for _, damaged := range [][]byte{flipped, whole[:at]} {
			if err := os.WriteFile(path, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if _, err := Open(path); !errors.Is(err, ErrDamaged) {
				t.Fatalf("damage at byte %d: %v", at, err)
			}
		}
	}
}

func TestATableThatCannotBeSavedStillServes(t *testing.T) {
	blocked := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(blocked, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	folder := NewFolder(filepath.Join(blocked, "dir"), ".x")
	table, err := folder.Add(sample())
	if err == nil || !table.Visit(3, func([]byte) {}) || len(folder.Tables()) != 1 {
		t.Errorf("error %v, %d tables", err, len(folder.Tables()))
	}
}
