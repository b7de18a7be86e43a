//go:build linux || darwin

package workspace

import (
	"errors"
	"io/fs"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// O_NONBLOCK keeps the open of a FIFO from waiting for a writer.
const readFlags = unix.O_RDONLY | unix.O_CLOEXEC | unix.O_NONBLOCK | unix.O_NOCTTY

// A handle is a bare descriptor: an os.File costs several more system calls.
type handle int

func (h handle) close() { _ = unix.Close(int(h)) }

func (h handle) read(into []byte) (int, error) {
	return retry(func() (int, error) { return unix.Read(int(h), into) })
}

func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}

func openRegular(root, path string) (handle, int64, error) {
	fd, err := openWithoutLinks(root, path, readFlags)
	switch {
	case errors.Is(err, unix.ELOOP):
		return 0, 0, errLink
	case errors.Is(err, unix.ENOTDIR):
		return 0, 0, fs.ErrNotExist
	case err != nil:
		return 0, 0, err
	}
	var stat unix.Stat_t
	if err = unix.Fstat(fd, &stat); err == nil && stat.Mode&unix.S_IFMT != unix.S_IFREG {
		err = errSpecial
	}
	if err != nil {
		handle(fd).close()
		return 0, 0, err
	}
	return handle(fd), stat.Size, nil
}

// openStepwise opens path one name at a time, for kernels that cannot refuse
// links in a single call.
func openStepwise(root, path string, flags int) (int, error) {
	fd, err := retry(func() (int, error) { return unix.Open(root, readFlags|unix.O_DIRECTORY|unix.O_NOFOLLOW, 0) })
	for err == nil && path != "" {
		parent, step := fd, readFlags
		name, rest, _ := strings.Cut(path, "/")
		if path = rest; path == "" {
			step = flags
		}
		fd, err = retry(func() (int, error) { return unix.Openat(parent, name, step|unix.O_NOFOLLOW, 0) })
		handle(parent).close()
	}
	return fd, err
}

var direntBuffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// listFolder returns the entries of the folder at path under root, in no order.
func listFolder(root, path string) ([]entry, error) {
	fd, err := openWithoutLinks(root, path, readFlags|unix.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	defer handle(fd).close()
	names, err := readNames(fd)
	if err != nil {
		return nil, err
	}
	entries := make([]entry, 0, len(names))
	for _, name := range names {
		var stat unix.Stat_t
		_, err := retry(func() (int, error) { return 0, unix.Fstatat(fd, name, &stat, unix.AT_SYMLINK_NOFOLLOW) })
		switch {
		case err == nil:
			entries = append(entries, newEntry(name, &stat))
		case !errors.Is(err, unix.ENOENT):
			entries = append(entries, entry{name: name, unreadable: true})
		}
	}
	return entries, nil
}

func readNames(fd int) ([]string, error) {
	buffer, _ := direntBuffers.Get().(*[32 << 10]byte)
	defer direntBuffers.Put(buffer)
	names := make([]string, 0, 16)
	for {
		n, err := retry(func() (int, error) { return unix.ReadDirent(fd, buffer[:]) })
		if err != nil || n <= 0 {
			return names, err
		}
		_, _, names = unix.ParseDirent(buffer[:n], -1, names)
	}
}

func newEntry(name string, stat *unix.Stat_t) entry {
	e := entry{name: name, size: stat.Size, modified: time.Unix(stat.Mtim.Unix()), changed: time.Unix(stat.Ctim.Unix())}
	e.setStamp(stat.Ino)
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		e.linked = stat.Nlink > 1
	case unix.S_IFDIR:
		e.kind = fs.ModeDir
	case unix.S_IFLNK:
		e.kind = fs.ModeSymlink
	default:
		e.kind = fs.ModeIrregular
	}
	return e
}
