package table

import (
	"cmp"
	"crypto/rand"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// abandonedAfter is the age at which a temporary file must be a killed writer's.
const abandonedAfter = 10 * time.Minute

// Folder is the tables of one kind in a directory that processes share. It is
// not safe for concurrent use.
type Folder struct {
	dir, suffix string
	// names holds every known table; one that could not be saved has "".
	names map[*Table]string
}

// NewFolder returns the tables in dir whose names end in suffix. With an empty
// dir, tables live in memory only.
func NewFolder(dir, suffix string) *Folder {
	return &Folder{dir: dir, suffix: suffix, names: map[*Table]string{}}
}

// Tables returns all tables as other processes have left them, the largest
// first, in an order that all processes share. Damaged files are deleted, since
// everything here can be rebuilt.
func (f *Folder) Tables() []*Table {
	known := map[string]*Table{}
	for table, name := range f.names {
		if name == "" {
			continue
		}
		if delete(f.names, table); table.Intact() {
			known[name] = table
		}
	}
	entries, _ := os.ReadDir(f.dir) // no folder yet means no tables
	for _, entry := range entries {
		name := entry.Name()
		switch path := filepath.Join(f.dir, name); {
		case known[name] != nil:
			f.names[known[name]] = name
		case strings.HasPrefix(name, "draft-"):
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
				_ = os.Remove(path)
			}
		case strings.HasSuffix(name, f.suffix):
			if table, err := Open(path); err == nil {
				f.names[table] = name
			} else if errors.Is(err, ErrDamaged) {
				_ = os.Remove(path)
			}
		}
	}
	return slices.SortedFunc(maps.Keys(f.names), func(a, b *Table) int {
		return cmp.Or(cmp.Compare(b.Size(), a.Size()), cmp.Compare(f.names[a], f.names[b]))
	})
}

// Add saves a table and returns its mapped copy. If it cannot be saved, the
// table itself is kept and returned, with the error.
func (f *Folder) Add(table *Table) (*Table, error) {
	f.names[table] = ""
	if f.dir == "" {
		return table, nil
	}
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return table, err
	}
	name := rand.Text() + f.suffix
	if err := table.Save(filepath.Join(f.dir, name)); err != nil {
		return table, err
	}
	// Another process may have removed it already; memory serves as well.
	if mapped, err := Open(filepath.Join(f.dir, name)); err == nil {
		delete(f.names, table)
		table = mapped
	}
	f.names[table] = name
	return table, nil
}

// Remove forgets a table and deletes its file. Those who hold it can go on
// reading. Where a mapped file cannot be deleted, a later process retries.
func (f *Folder) Remove(table *Table) {
	if name := f.names[table]; name != "" {
		_ = os.Remove(filepath.Join(f.dir, name))
	}
	delete(f.names, table)
}
