package process

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	keptLogs  = 50
	logExpiry = 7 * 24 * time.Hour
	// A log that was written this recently may be in use, and is never pruned.
	logInUse = time.Hour
)

// NewLog creates a log that only the user can read, and prunes the old ones.
func NewLog(folder string) (*os.File, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	prune(folder)
	return os.CreateTemp(folder, time.Now().Format("20060102-150405")+"-*.log")
}

// prune leaves what it cannot remove for the next run.
func prune(folder string) {
	entries, _ := os.ReadDir(folder)
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return !strings.HasSuffix(entry.Name(), ".log") })
	for at, entry := range entries { // oldest first, by their names
		info, err := entry.Info()
		if err != nil {
			continue
		}
		if age := time.Since(info.ModTime()); age > logExpiry || age > logInUse && len(entries)-at >= keptLogs {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
