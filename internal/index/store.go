// Package index knows a workspace's files, the words in them and their outlines.
// The word index is built with no parser and kept on disk; a file is parsed
// when it is first needed.
package index

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"sync"

	"isolate-ls/internal/index/table"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/workspace"
)

// formatVersion changes with the layout of index files, and with anything that
// decides their content: how words are split, roles judged or files gated.
const formatVersion = 4

const wordsSuffix, outlinesSuffix = ".words", ".outlines"

var versionFolder = fmt.Sprint("v", formatVersion)

const (
	smallSegmentBytes = 1 << 20
	// maxSmallSegments is how many edits' worth of segments may pile up.
	maxSmallSegments = 8
)

// Store keeps one workspace's index. It is safe for concurrent use, and any
// number of processes may share its folder.
type Store struct {
	outlines *outlineCache
	scanners int
	// listeners holds the progress of each caller of View, be it the one that scans or one that waits.
	listeners sync.Map

	// turn is a lock that a cancelled caller can stop waiting for. It guards
	// the fields below.
	turn     chan struct{}
	folder   *table.Folder
	segments map[*table.Table]*segment
	latest   *catalog
}

// Open returns the index kept in dir, or one in memory if dir is empty.
func Open(dir string) *Store {
	if dir != "" {
		dir = filepath.Join(dir, versionFolder)
	}
	return &Store{
		outlines: newOutlineCache(dir),
		scanners: parallel.Cores,
		turn:     make(chan struct{}, 1),
		folder:   table.NewFolder(dir, wordsSuffix),
	}
}

// SpareACore keeps a scan from taking every core, so that a server answers other
// requests at once meanwhile. It must come before any View.
func (s *Store) SpareACore() { s.scanners = max(1, min(parallel.Cores, runtime.GOMAXPROCS(0)-1)) }

// View brings the index up to date with snapshot and returns it as of then.
// progress, if not nil, is called from any goroutine as files are scanned.
func (s *Store) View(ctx context.Context, snapshot *workspace.Snapshot, progress func(done, total int)) (*View, error) {
	if progress != nil {
		s.listeners.Store(&progress, progress)
		defer s.listeners.Delete(&progress)
	}
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s.outlines.refresh()
	if s.latest == nil || !s.latest.describes(snapshot.Files()) {
		built, err := s.build(ctx, snapshot)
		if err != nil {
			return nil, err
		}
		s.latest = built
	}
	return &View{catalog: s.latest, snapshot: snapshot, outlines: s.outlines}, nil
}

func (s *Store) tell(done, total int) {
	for _, progress := range s.listeners.Range {
		progress.(func(done, total int))(done, total)
	}
}

func (s *Store) build(ctx context.Context, snapshot *workspace.Snapshot) (*catalog, error) {
	c := newCatalog(snapshot.Files())
	obsolete := s.attachStored(c)

	// A file whose stamp cannot be trusted yet is scanned anew for each view.
	var settled, volatile []workspace.File
	for at, file := range c.files {
		switch {
		case c.records[at] != nil:
		case file.Unsaved || file.Racy:
			volatile = append(volatile, file)
		default:
			settled = append(settled, file)
		}
	}
	batches := splitIntoBatches(settled, s.scanners)
	stored := len(batches)
	var mu sync.Mutex
	// Each batch is saved as it is done, which bounds memory and outlasts a cancel.
	err := scanBatches(ctx, snapshot, append(batches, splitIntoBatches(volatile, s.scanners)...), s.scanners, s.tell, func(batch int, t *table.Table) {
		scanned := openSegment(t)
		mu.Lock()
		defer mu.Unlock()
		if batch < stored && len(scanned.records) > 0 {
			var err error
			if scanned.table, err = s.folder.Add(t); err != nil {
				c.SaveError = err
			}
			s.segments[scanned.table] = scanned
		}
		c.attach(scanned)
	})
	if err != nil {
		return nil, err
	}
	for _, old := range obsolete {
		s.folder.Remove(old.table)
		delete(s.segments, old.table)
	}
	c.finish()
	return c, nil
}

// attachStored gives c the segments worth keeping and returns the others:
// those mostly dead, and the smallest when there are many. Their live files
// are simply scanned again, which costs about as much as merging would.
func (s *Store) attachStored(c *catalog) (obsolete []*segment) {
	current := map[*table.Table]*segment{}
	var stored []*segment
	for _, t := range s.folder.Tables() {
		if current[t] = s.segments[t]; current[t] == nil {
			current[t] = openSegment(t)
		}
		stored = append(stored, current[t])
	}
	s.segments = current

	small := 0
	for _, each := range stored {
		if each.table.Size() < smallSegmentBytes {
			small++
		}
	}
	keep := len(stored)
	if small > maxSmallSegments {
		keep -= small - maxSmallSegments/2
	}
	for at, each := range stored {
		if at < keep && 2*c.countUnclaimed(each) > len(each.records) {
			c.attach(each)
		} else {
			obsolete = append(obsolete, each)
		}
	}
	return obsolete
}
