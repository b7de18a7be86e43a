package chat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// A journal is a conversation's file.
type journal struct {
	path string
	// size is where the whole records end. A kill may have left a torn one after it.
	size int64
	torn bool
}

// read plays a conversation's records. One that is not stored yet is empty.
func (j *journal) read(c *conversation) error {
	content, err := os.ReadFile(j.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	number := 0
	for line := range bytes.Lines(content) {
		isLast := j.size+int64(len(line)) == int64(len(content))
		if number++; !bytes.HasSuffix(line, []byte("\n")) || isLast && number > 1 && !json.Valid(line) {
			j.torn = true
			return nil
		}
		if number == 1 {
			err = c.applyHeader(line)
		} else if err = c.applyLine(line); err != nil {
			err = fmt.Errorf("line %d is damaged: %w", number, err)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", j.path, err)
		}
		j.size += int64(len(line))
	}
	return nil
}

func (c *conversation) applyHeader(line []byte) error {
	var h header
	switch {
	case json.Unmarshal(line, &h) != nil || h.Format != formatName:
		return errors.New("it is not a conversation")
	case h.Version > formatVersion:
		return fmt.Errorf("it has version %d, from a newer isolate-ls than this one: upgrade to open it", h.Version)
	}
	c.inline = h.Inline
	return nil
}

// append returns once the line is on the disk. It writes over any torn record.
func (j *journal) append(h header, line []byte) error {
	flags := os.O_WRONLY
	if j.size == 0 {
		first, _ := json.Marshal(h) // it always encodes
		flags, line = flags|os.O_CREATE, fmt.Appendf(nil, "%s\n%s", first, line)
	}
	file, err := os.OpenFile(j.path, flags, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(j.writeTo(file, line), file.Close()); err != nil {
		return err
	}
	j.size += int64(len(line))
	return nil
}

func (j *journal) writeTo(file *os.File, line []byte) error {
	switch info, err := file.Stat(); {
	case err != nil:
		return err
	case info.Size() < j.size:
		return fmt.Errorf("something else has shortened %s", j.path)
	case info.Size() > j.size:
		if err := file.Truncate(j.size); err != nil {
			return err
		}
	}
	if _, err := file.WriteAt(line, j.size); err != nil {
		return err
	}
	return file.Sync()
}
