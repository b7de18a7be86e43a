package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"isolate-ls/internal/atomicfile"
)

const (
	// Lifetime is how long a hypothesis is kept after it was last offered.
	Lifetime      = 14 * 24 * time.Hour
	maxHypotheses = 2000
	sweepInterval = time.Hour
)

// hypothesesDir has the version in its name, so that two programs never
// overwrite each other's.
func (s *Store) hypothesesDir() string {
	return filepath.Join(s.dir, fmt.Sprint("hypotheses-", version))
}

func (s *Store) hypothesisFile(id string) string { return filepath.Join(s.hypothesesDir(), id+".json") }

// Offer keeps hypotheses for their Lifetime from now.
func (s *Store) Offer(records []Record) error {
	err := os.MkdirAll(s.hypothesesDir(), 0o700)
	for at := 0; err == nil && at < len(records); at++ {
		err = s.offer(records[at])
	}
	if err != nil {
		return err
	}
	return s.sweep()
}

func (s *Store) offer(record Record) error {
	data, err := json.Marshal(file{Version: version, Records: []Record{record}})
	if err != nil {
		return err
	}
	path := s.hypothesisFile(record.ID)
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return os.Chtimes(path, time.Time{}, time.Now())
	}
	return atomicfile.Write(path, data)
}

// Hypotheses returns those that have not expired and whose IDs start with prefix.
func (s *Store) Hypotheses(prefix string) ([]Record, error) {
	ids := []string{prefix}
	if !wellFormedID.MatchString(prefix) {
		entries, err := os.ReadDir(s.hypothesesDir())
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot read the stored findings: %w", err)
		}
		ids = nil
		for _, entry := range entries {
			if id, ok := strings.CutSuffix(entry.Name(), ".json"); ok && strings.HasPrefix(id, prefix) {
				ids = append(ids, id)
			}
		}
	}
	var all []Record
	for _, id := range ids {
		if info, err := os.Stat(s.hypothesisFile(id)); err == nil && time.Since(info.ModTime()) > Lifetime {
			continue
		}
		records, err := load(s.hypothesisFile(id))
		if err != nil {
			return nil, err
		}
		all = append(all, records...)
	}
	return all, nil
}

// sweep removes the expired and the surplus, but seldom, as it reads the whole folder.
func (s *Store) sweep() error {
	stamp := filepath.Join(s.dir, "swept")
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()).Abs() < sweepInterval {
		return nil
	}
	entries, err := os.ReadDir(s.hypothesesDir())
	if err != nil {
		return err
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for at, info := range files {
		if at >= maxHypotheses || time.Since(info.ModTime()) > Lifetime {
			// Another process may be sweeping too, and the next sweep tries again.
			_ = os.Remove(filepath.Join(s.hypothesesDir(), info.Name()))
		}
	}
	return os.WriteFile(stamp, []byte{'\n'}, 0o600)
}
