package table

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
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

// Tables returns all tables, those that other processes have added included.
// Damaged files are deleted, since everything here can be rebuilt.
func (f *Folder) Tables() []*Table {
	known := map[string]bool{}
	for _, name := range f.names {
		known[name] = true
	}
	entries, _ := os.ReadDir(f.dir) // no folder yet means no tables
	for _, entry := range entries {
		name := entry.Name()
		path := filepath.Join(f.dir, name)
		switch {
		case strings.HasSuffix(name, ".tmp"):
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
				_ = os.Remove(path)
			}
		case strings.HasSuffix(name, f.suffix) && !known[name]:
			if table, err := Open(path); err == nil {
				f.names[table] = name
			} else if errors.Is(err, ErrDamaged) {
				_ = os.Remove(path)
			}
		}
	}
	tables := make([]*Table, 0, len(f.names))
	for table := range f.names {
		tables = append(tables, table)
	}
	return tables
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
