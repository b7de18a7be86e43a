// Package index finds definitions in a workspace, in two stages. A word index,
// built with no parser and kept on disk, ranks files; only the best of those
// are parsed, and their definitions ranked.
package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"isolate-ls/internal/index/table"
	"isolate-ls/internal/workspace"
)

// formatVersion changes with the layout of index files, and with anything that
// decides their content: how words are split, roles judged or files gated.
const formatVersion = 1

const (
	// A batch of files becomes one segment; its size bounds a scanner's memory.
	minBatchBytes = 1 << 20
	maxBatchBytes = 24 << 20
	// maxSmallSegments is how many edits' worth of segments may pile up.
	maxSmallSegments = 8
	maxScanners      = 8
)

// Store keeps one workspace's index. It is safe for concurrent use, and any
// number of processes may share its folder.
type Store struct {
	outlines *outlineCache

	// turn is a lock that a cancelled caller can stop waiting for. It guards
	// folder and segments.
	turn     chan struct{}
	folder   *table.Folder
	segments map[*table.Table]*segment
}

// Open returns the index kept in dir, or one in memory if dir is empty.
func Open(dir string) *Store {
	if dir != "" {
		dir = filepath.Join(dir, fmt.Sprint("v", formatVersion))
	}
	return &Store{
		outlines: newOutlineCache(dir),
		turn:     make(chan struct{}, 1),
		folder:   table.NewFolder(dir, ".words"),
	}
}

// View brings the index up to date with snapshot and returns it as of then.
// progress, if not nil, is called from any goroutine as files are scanned.
func (s *Store) View(ctx context.Context, snapshot *workspace.Snapshot, progress func(done, total int)) (*View, error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	view := newView(snapshot, s.outlines)
	obsolete := s.attachStored(view)

	// A file whose stamp cannot be trusted yet is scanned anew for each view.
	var settled, volatile []workspace.File
	for at, file := range snapshot.Files() {
		switch {
		case view.records[at] != nil:
		case file.Unsaved || file.Racy:
			volatile = append(volatile, file)
		default:
			settled = append(settled, file)
		}
	}
	batches := splitIntoBatches(settled)
	stored := len(batches)
	tables, err := scanBatches(ctx, snapshot, append(batches, splitIntoBatches(volatile)...), progress)
	if err != nil {
		return nil, err
	}
	for at, t := range tables {
		scanned := openSegment(t)
		if at < stored && len(scanned.records) > 0 {
			if scanned.table, err = s.folder.Add(t); err != nil {
				view.SaveError = err
			}
			s.segments[scanned.table] = scanned
		}
		view.attach(scanned)
	}
	for _, old := range obsolete {
		s.folder.Remove(old.table)
		delete(s.segments, old.table)
	}
	view.finish()
	return view, nil
}

// attachStored gives view the segments worth keeping and returns the others:
// those mostly dead, and the smallest when there are many. Their live files
// are simply scanned again, which costs about as much as merging would.
func (s *Store) attachStored(view *View) (obsolete []*segment) {
	current := map[*table.Table]*segment{}
	var stored []*segment
	for _, t := range s.folder.Tables() {
		if current[t] = s.segments[t]; current[t] == nil {
			current[t] = openSegment(t)
		}
		stored = append(stored, current[t])
	}
	s.segments = current
	slices.SortFunc(stored, func(a, b *segment) int { return cmp.Compare(b.table.Size(), a.table.Size()) })

	small := 0
	for _, each := range stored {
		if each.table.Size() < minBatchBytes {
			small++
		}
	}
	keep := len(stored)
	if small > maxSmallSegments {
		keep -= small - maxSmallSegments/2
	}
	for at, each := range stored {
		if at < keep && 2*view.countUnclaimed(each) > len(each.records) {
			view.attach(each)
		} else {
			obsolete = append(obsolete, each)
		}
	}
	return obsolete
}

func scannerCount() int { return min(runtime.GOMAXPROCS(0), maxScanners) }

// splitIntoBatches makes batches of even size, a whole number for each core.
func splitIntoBatches(files []workspace.File) [][]workspace.File {
	var total int64
	for _, file := range files {
		total += file.Size
	}
	cores := int64(scannerCount())
	rounds := total/(cores*maxBatchBytes) + 1
	limit := max(total/(cores*rounds)+1, minBatchBytes)

	var batches [][]workspace.File
	var size int64
	start := 0
	for at, file := range files {
		if size += file.Size; size >= limit || at == len(files)-1 {
			batches = append(batches, files[start:at+1])
			start, size = at+1, 0
		}
	}
	return batches
}

func scanBatches(ctx context.Context, snapshot *workspace.Snapshot, batches [][]workspace.File, progress func(done, total int)) ([]*table.Table, error) {
	total := 0
	for _, batch := range batches {
		total += len(batch)
	}
	var done atomic.Int64
	tables := make([]*table.Table, len(batches))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(scannerCount())
	for at, batch := range batches {
		group.Go(func() error {
			scanner := newScanner()
			var buffer []byte
			for _, file := range batch {
				if err := ctx.Err(); err != nil {
					return err
				}
				scanFile(scanner, snapshot, file, &buffer)
				if progress != nil {
					progress(int(done.Add(1)), total)
				}
			}
			tables[at] = scanner.table()
			return nil
		})
	}
	return tables, group.Wait()
}

// scanFile leaves no record of a file that could not be read, so that it is
// counted as unreadable now and tried again next time.
func scanFile(scanner *scanner, snapshot *workspace.Snapshot, file workspace.File, buffer *[]byte) {
	text, err := snapshot.Scan(file, buffer)
	var skip *workspace.SkipError
	switch {
	case err == nil:
		scanner.add(file, text)
	case errors.As(err, &skip) && skip.Reason != workspace.Unreadable:
		scanner.addSkipped(file, skip.Reason)
	}
}
