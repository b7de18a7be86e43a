// Package store keeps one workspace's findings between runs and processes.
//
// Verdicts are a person's work: a repository's are in one file, which is
// changed under a lock and replaced whole once its successor is on disk.
// Hypotheses can be had again by asking: each has a small file, written without
// lock or flush.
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
	"isolate-ls/internal/workspace"
)

// version must rise with any new field too, as an older program would drop it.
const version = 1

const (
	lockPatience = 20 * time.Second
	lockPoll     = 2 * time.Millisecond
)

// Store is safe for concurrent use, by several processes too.
type Store struct {
	dir, root string
	// workspace is nil if the verdicts are the folder's alone.
	workspace *workspace.Workspace
}

// Open is for a folder that shares its verdicts with no other. It touches
// nothing on disk. The root is only noted, for whoever looks into dir.
func Open(dir, root string) *Store { return &Store{dir: dir, root: root} }

// OpenFor is Open for a workspace whose verdicts are its repository's, if it
// is in one. Those are kept beside dir.
func OpenFor(dir string, w *workspace.Workspace) *Store { return &Store{dir, w.Root(), w} }

const verdictsName = "verdicts.json"

// VerdictsFile is replaced whenever a verdict is given. It may not exist, and
// may be another file after the first verdict.
func (s *Store) VerdictsFile() string {
	checkout := s.checkout()
	if checkout == "" {
		return filepath.Join(s.dir, verdictsName)
	}
	known, _ := s.repositories().load() // reading the verdicts reports a fault
	if at := indexOfCheckout(known, checkout); at >= 0 {
		return filepath.Join(s.repositories().dir, known[at].Folder, verdictsName)
	}
	return s.repositories().path()
}

// A file is the stored form of verdicts, or of one hypothesis.
type file struct {
	Version int      `json:"version"`
	Root    string   `json:"root,omitempty"`
	Records []Record `json:"records"`
}

// Verdicts returns the confirmed and rejected records, oldest first. A damaged
// file is set aside, which that one call reports as its error.
func (s *Store) Verdicts(ctx context.Context) (records []Record, err error) {
	home, err := s.home(ctx, false)
	if err != nil || home.dir == "" {
		return nil, err
	}
	records, err = home.read(ctx)
	records, _ = below(home.prefix, records)
	return records, err
}

// Update replaces the verdicts with what change makes of them. When it returns
// nil they are on disk.
func (s *Store) Update(ctx context.Context, change func([]Record) []Record) error {
	home, err := s.home(ctx, true)
	if err != nil {
		return err
	}
	return home.update(ctx, func(records []Record) []Record {
		inside, outside := below(home.prefix, records)
		return append(outside, fromTop(home.prefix, change(inside))...)
	})
}

// A verdictsFolder holds one file of verdicts. Its paths lead from root, and
// prefix leads from there to the workspace.
type verdictsFolder struct{ dir, root, prefix string }

func (v verdictsFolder) path() string { return filepath.Join(v.dir, verdictsName) }

func (v verdictsFolder) read(ctx context.Context) (records []Record, err error) {
	if _, err := os.Stat(v.path()); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	err = locked(ctx, v.dir, func() error {
		records, err = load(v.path())
		return err
	})
	return records, err
}

func (v verdictsFolder) update(ctx context.Context, change func([]Record) []Record) error {
	return locked(ctx, v.dir, func() error {
		records, err := load(v.path())
		if err != nil {
			return err
		}
		return save(v.path(), file{version, v.root, change(records)})
	})
}

func save(path string, content any) error {
	data, err := json.MarshalIndent(content, "", " ")
	if err == nil {
		err = atomicfile.WriteDurably(path, append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("cannot save the verdict: %w", err)
	}
	return nil
}

// locked uses the system's lock, which ends with the process that holds it.
func locked(ctx context.Context, dir string, work func() error) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("cannot keep verdicts: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	lock := flock.New(filepath.Join(dir, "lock"), flock.SetPermissions(0o600))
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
		return nil, tooNew(path, content.Version, version)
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

func tooNew(path string, format, known int) error {
	return fmt.Errorf("%s has format %d, and this isolate-ls knows only up to %d: upgrade it; the file is left as it is", path, format, known)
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
