// Package store keeps one workspace's findings between runs and processes.
//
// Verdicts are a person's work: they are in one file, which is changed under a
// lock and replaced whole once its successor is on disk. Hypotheses can be had
// again by asking: each has a small file, written without lock or flush.
package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"isolate-ls/internal/atomicfile"
)

// version must rise with any new field too, as an older program would drop it.
const version = 1

const (
	lockPatience = 20 * time.Second
	lockPoll     = 2 * time.Millisecond
)

// Store is safe for concurrent use, by several processes too.
type Store struct{ dir, root string }

// Open touches nothing on disk. The root is only noted, for whoever looks into dir.
func Open(dir, root string) *Store { return &Store{dir, root} }

// VerdictsFile is replaced whenever a verdict is given. It may not exist.
func (s *Store) VerdictsFile() string { return filepath.Join(s.dir, "verdicts.json") }

// A file is the stored form of verdicts, or of one hypothesis.
type file struct {
	Version int      `json:"version"`
	Root    string   `json:"root,omitempty"`
	Records []Record `json:"records"`
}

// Verdicts returns the confirmed and rejected records, oldest first. A damaged
// file is set aside, which that one call reports as its error.
func (s *Store) Verdicts(ctx context.Context) (records []Record, err error) {
	if _, err := os.Stat(s.VerdictsFile()); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	err = s.locked(ctx, func() error {
		records, err = load(s.VerdictsFile())
		return err
	})
	return records, err
}

// Update replaces the verdicts with what change makes of them. When it returns
// nil they are on disk.
func (s *Store) Update(ctx context.Context, change func([]Record) []Record) error {
	return s.locked(ctx, func() error {
		records, err := load(s.VerdictsFile())
		if err != nil {
			return err
		}
		data, err := json.MarshalIndent(file{version, s.root, change(records)}, "", " ")
		if err != nil {
			return err
		}
		if err := atomicfile.WriteDurably(s.VerdictsFile(), append(data, '\n')); err != nil {
			return fmt.Errorf("cannot save the verdict: %w", err)
		}
		return nil
	})
}

// locked uses the system's lock, which ends with the process that holds it.
func (s *Store) locked(ctx context.Context, work func() error) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return fmt.Errorf("cannot keep verdicts: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	lock := flock.New(filepath.Join(s.dir, "lock"), flock.SetPermissions(0o600))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return fmt.Errorf("cannot lock %s: %w", lock.Path(), err)
	}
	return errors.Join(work(), lock.Unlock())
}

func load(path string) ([]Record, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the stored findings: %w", err)
	}
	var content file
	if err = json.Unmarshal(data, &content); err != nil {
		// A later version may give any other field another shape.
		var head struct{ Version int }
		_ = json.Unmarshal(data, &head)
		content.Version = head.Version
	}
	switch {
	case content.Version > version:
		return nil, fmt.Errorf("%s has format %d, and this isolate-ls knows only up to %d: upgrade it; the file is left as it is", path, content.Version, version)
	case err == nil && content.Version < 1:
		err = errors.New("it has no version")
	}
	for at := 0; err == nil && at < len(content.Records); at++ {
		err = content.Records[at].validate()
	}
	if err != nil {
		return nil, setAside(path, err)
	}
	return content.Records, nil
}

func setAside(path string, damage error) error {
	aside, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".damaged-*")
	if err == nil {
		err = errors.Join(aside.Close(), os.Rename(path, aside.Name()))
	}
	if err != nil {
		return fmt.Errorf("%s is damaged (%w) and cannot be set aside: %w", path, damage, err)
	}
	return fmt.Errorf("the stored findings were damaged (%w) and are set aside as %s; the next command starts without them", damage, aside.Name())
}
