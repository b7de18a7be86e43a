package index

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"isolate-ls/internal/atomicfile"
)

const (
	// MaxCacheBytes caps the indexes of all workspaces together.
	MaxCacheBytes = 2 << 30
	maxUnused     = 60 * 24 * time.Hour
	tidyInterval  = 24 * time.Hour
	// rootFile names an index's workspace, and its time is when that was last used.
	rootFile = "root"
)

// Usage is what is on disk, in bytes.
type Usage struct {
	Words   int64 `json:"words_bytes"`
	Parses  int64 `json:"parses_bytes"`
	Vectors int64 `json:"vectors_bytes"`
	// All counts every workspace's index, this one included.
	All int64 `json:"all_workspaces_bytes"`
}

// indexFolderName tells an index from what else a linked cache folder may hold.
var indexFolderName = regexp.MustCompile(`^[0-9a-f]{16}$`)

// A cachedIndex is one workspace's folder in the cache.
type cachedIndex struct {
	dir   string
	used  time.Time
	bytes int64
}

// TidyDaily calls Tidy if this workspace has not for a day.
func TidyDaily(dir, root string) {
	if !isTidied(dir) {
		Tidy(dir, root, MaxCacheBytes)
	}
}

func isTidied(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, rootFile))
	return err == nil && time.Since(info.ModTime()).Abs() <= tidyInterval
}

// Tidy marks dir as the index of root, in use now. Of the indexes beside it,
// it removes those whose workspace is gone or long unused, and then the least
// recently used until all fit in limit. Whatever fails is tried again later.
func Tidy(dir, root string, limit int64) (usage Usage) {
	if atomicfile.Write(filepath.Join(dir, rootFile), []byte(root)) != nil {
		return usage
	}
	removeOldFormats(dir)
	own := filepath.Join(dir, versionFolder)
	usage = Usage{Words: bytesIn(own, wordsSuffix), Parses: bytesIn(own, outlinesSuffix), Vectors: bytesIn(VectorsDir(dir), ""), All: bytesIn(dir, "")}
	others := indexesBeside(dir)
	slices.SortFunc(others, func(a, b cachedIndex) int { return b.used.Compare(a.used) })
	full := false
	for _, other := range others {
		if full = full || usage.All+other.bytes > limit; full || time.Since(other.used) > maxUnused {
			other.remove()
		} else {
			usage.All += other.bytes
		}
	}
	return usage
}

// remove leaves a recent root file. Without it that workspace's next run would
// tidy at once, and two of them could remove each other's index at every run.
func (s cachedIndex) remove() {
	if !isTidied(s.dir) {
		_ = os.RemoveAll(s.dir)
	}
	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		if entry.Name() != rootFile {
			_ = os.RemoveAll(filepath.Join(s.dir, entry.Name()))
		}
	}
}

// indexesBeside counts an index whose workspace is gone as never used.
func indexesBeside(dir string) (others []cachedIndex) {
	entries, _ := os.ReadDir(filepath.Dir(dir))
	for _, entry := range entries {
		other := cachedIndex{dir: filepath.Join(filepath.Dir(dir), entry.Name())}
		info, err := os.Stat(filepath.Join(other.dir, rootFile))
		if err != nil {
			info, err = entry.Info() // its first run has not ended
		}
		if err != nil || !entry.IsDir() || other.dir == dir || !indexFolderName.MatchString(entry.Name()) {
			continue
		}
		if other.bytes = bytesIn(other.dir, ""); !isGone(other.dir) {
			other.used = info.ModTime()
		}
		others = append(others, other)
	}
	return others
}

func isGone(dir string) bool {
	root, err := os.ReadFile(filepath.Join(dir, rootFile))
	if err != nil {
		return false
	}
	_, err = os.Stat(string(root))
	return errors.Is(err, fs.ErrNotExist)
}

// removeOldFormats spares what was written lately, as an editor may bring
// another version of the program than the shell has.
func removeOldFormats(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entry.Name() != versionFolder && entry.Name() != vectorsFolder && time.Since(info.ModTime()) > 7*tidyInterval {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// bytesIn adds up the files under dir that have this extension, or all if it is empty.
func bytesIn(dir, extension string) (bytes int64) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && (extension == "" || filepath.Ext(path) == extension) {
			if info, err := entry.Info(); err == nil {
				bytes += info.Size()
			}
		}
		return nil // another process may be removing it
	})
	return bytes
}
