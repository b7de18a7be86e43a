package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"isolate-ls/internal/atomicfile"
)

const (
	// format is part of every digest and file, so that another version's runs are never played.
	format = "isolate-ls answers 1"

	maxRunBytes   = 256 << 10
	maxStoreBytes = 16 << 20
	// blockBytes is the least that a file takes on disk, which also bounds their number.
	blockBytes = 4 << 10
	maxUnused  = 30 * 24 * time.Hour
)

type storedRun struct {
	Format string   `json:"format"`
	Turns  [][]byte `json:"turns"`
}

// pathOf hashes once more, since the digest itself opens the first turn.
func (a Answers) pathOf(opening digest) string {
	name := sha256.Sum256(opening[:])
	return filepath.Join(a.Dir, hex.EncodeToString(name[:16]))
}

// load returns a run's sealed turns. A damaged file is a miss, and the run
// that follows replaces it.
func (a Answers) load(opening digest) [][]byte {
	path := a.pathOf(opening)
	if info, err := os.Stat(path); a.Dir == "" || err != nil || info.Size() > maxRunBytes || isExpired(info) {
		return nil
	}
	var run storedRun
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &run) != nil || run.Format != format {
		return nil
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // failing only has it evicted sooner
	return run.Turns
}

func (a Answers) store(opening digest, turns [][]byte) error {
	data, err := json.Marshal(storedRun{format, turns})
	if err != nil || len(data) > maxRunBytes {
		return err
	}
	if err := os.MkdirAll(a.Dir, 0o700); err != nil {
		return err
	}
	if err := atomicfile.Write(a.pathOf(opening), data); err != nil {
		return err
	}
	return a.evict()
}

// evict removes what has expired, and the least recently used beyond the size limit.
func (a Answers) evict() error {
	entries, err := os.ReadDir(a.Dir)
	if err != nil {
		return err
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, info := range files {
		if total += max(info.Size(), blockBytes); total > maxStoreBytes || isExpired(info) {
			if err := os.Remove(filepath.Join(a.Dir, info.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

func isExpired(info fs.FileInfo) bool { return time.Since(info.ModTime()) > maxUnused }
