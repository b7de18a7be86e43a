// Package atomicfile replaces a private file, so that a reader, a kill or a
// full disk finds the old content or the new and never a part.
package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
)

// Write is for what can be had again, as a power cut may leave the file empty.
// A kill may leave a draft beside it, for the folder's owner to sweep.
func Write(path string, data []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(path), "draft-*")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	return publish(draft, path, err)
}

// WriteDurably returns once the data is on disk. Writers must take turns, as
// the draft always has the same name: that way kills leave nothing to pile up.
func WriteDurably(path string, data []byte) error {
	draft, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if _, err = draft.Write(data); err == nil {
		err = draft.Sync()
	}
	if err := publish(draft, path, err); err != nil {
		return err
	}
	// Not every system can flush a folder, and the rename stands either way.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}

// publish renames a draft that was written without error, and removes any other.
func publish(draft *os.File, path string, err error) error {
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}
