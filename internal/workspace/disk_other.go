//go:build !linux && !darwin

package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

type handle struct{ file *os.File }

func (h handle) close() { _ = h.file.Close() }

func (h handle) read(into []byte) (int, error) { return h.file.Read(into) }

func openRegular(root, path string) (handle, int64, error) {
	file, info, err := openWithoutLinks(root, path)
	if err != nil {
		return handle{}, 0, err
	}
	if !info.Mode().IsRegular() {
		handle{file}.close()
		return handle{}, 0, errSpecial
	}
	return handle{file}, info.Size(), nil
}

// openWithoutLinks looks at each name of path, opens it within root, and makes
// sure that it opened what it looked at.
func openWithoutLinks(root, path string) (*os.File, fs.FileInfo, error) {
	var seen fs.FileInfo
	current := root
	for name := range strings.SplitSeq(path, "/") {
		current = filepath.Join(current, name)
		var err error
		if seen, err = os.Lstat(current); err != nil {
			return nil, nil, err
		}
		if seen.Mode()&fs.ModeSymlink != 0 {
			return nil, nil, errLink
		}
		if !seen.IsDir() && !seen.Mode().IsRegular() {
			return nil, nil, errSpecial
		}
	}
	file, err := os.OpenInRoot(root, filepath.Join(".", path))
	if err != nil {
		return nil, nil, err
	}
	opened, err := file.Stat()
	if err == nil && !os.SameFile(seen, opened) {
		err = errLink
	}
	if err != nil {
		handle{file}.close()
		return nil, nil, err
	}
	return file, opened, nil
}

// listFolder returns the entries of the folder at path under root, in no order.
func listFolder(root, path string) ([]entry, error) {
	file, _, err := openWithoutLinks(root, path)
	if err != nil {
		return nil, err
	}
	defer handle{file}.close()
	listed, err := file.ReadDir(-1)
	if err != nil {
		return nil, err
	}
	entries := make([]entry, 0, len(listed))
	for _, item := range listed {
		info, err := item.Info()
		switch {
		case err == nil:
			e := entry{name: item.Name(), kind: info.Mode().Type(), size: info.Size(), modified: info.ModTime(), changed: info.ModTime()}
			e.setStamp(0)
			entries = append(entries, e)
		case !errors.Is(err, fs.ErrNotExist):
			entries = append(entries, entry{name: item.Name(), unreadable: true})
		}
	}
	return entries, nil
}
