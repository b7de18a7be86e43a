package workspace

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/cespare/xxhash/v2"
)

// Why readBeneath turned a file down.
var (
	errLink     = errors.New("is a link")
	errSpecial  = errors.New("is not a regular file")
	errTooLarge = fmt.Errorf("is over the limit of %d MiB", MaxFileSize>>20)
)

// An entry is one name in a folder.
type entry struct {
	name       string
	size       int64
	modified   time.Time
	changed    time.Time // of the last change of any kind
	stamp      uint64
	kind       fs.FileMode // type bits only
	linked     bool        // a file with a second name, through which it may change
	unsaved    bool
	unreadable bool
}

// How long after a change another one may get the same timestamp. Timestamps
// in nanoseconds still come from a clock that ticks every 1 to 16 ms.
const (
	FineClockWindow   = 20 * time.Millisecond
	coarseClockWindow = 2 * time.Second
)

func (e *entry) isRacy(walkStarted time.Time) bool {
	if e.unsaved {
		return false
	}
	window := FineClockWindow
	if e.changed.Nanosecond()%int(10*time.Millisecond) == 0 {
		window = coarseClockWindow
	}
	return walkStarted.Sub(e.changed) <= window
}

func (e *entry) setStamp(inode uint64) {
	var fields [32]byte
	binary.LittleEndian.PutUint64(fields[0:], uint64(e.size))
	binary.LittleEndian.PutUint64(fields[8:], uint64(e.modified.UnixNano()))
	binary.LittleEndian.PutUint64(fields[16:], uint64(e.changed.UnixNano()))
	binary.LittleEndian.PutUint64(fields[24:], inode)
	e.stamp = xxhash.Sum64(fields[:])
}

// disk is the source of a snapshot of the working tree.
type disk struct{ workspace *Workspace }

func (d disk) resolve(path string) (string, error) { return d.workspace.Rel(path) }

func (d disk) read(path string, buffer *[]byte) ([]byte, error) {
	raw, err := readBeneath(d.workspace.realRoot, path, buffer)
	switch {
	case err == nil:
		return raw, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%q has been removed: %w", path, fs.ErrNotExist)
	case errors.Is(err, errLink):
		return nil, &SkipError{path, Link}
	case errors.Is(err, errSpecial):
		return nil, &SkipError{path, Special}
	case errors.Is(err, errTooLarge):
		return nil, &SkipError{path, TooLarge}
	}
	return nil, &SkipError{path, Unreadable}
}

// readBeneath reads the regular file at path under root into *buffer. It
// follows no link below root, and never waits on a FIFO.
func readBeneath(root, path string, buffer *[]byte) ([]byte, error) {
	file, size, err := openRegular(root, path)
	if err != nil {
		return nil, err
	}
	defer file.close()
	if size > MaxFileSize {
		return nil, errTooLarge
	}
	return file.readUpTo(int(size), buffer)
}

// readUpTo reads the file as long as it was when opened: what is appended
// meanwhile belongs to a later snapshot.
func (h handle) readUpTo(size int, buffer *[]byte) ([]byte, error) {
	if cap(*buffer) < size {
		*buffer = make([]byte, max(size, min(2*cap(*buffer), MaxFileSize)))
	}
	content := (*buffer)[:size]
	for filled := 0; filled < size; {
		n, err := h.read(content[filled:])
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		if n == 0 {
			return content[:filled], nil
		}
		filled += n
	}
	return content, nil
}
