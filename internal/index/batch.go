package index

import (
	"context"
	"errors"
	"sync/atomic"

	"isolate-ls/internal/index/table"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/workspace"
)

// A batch of files becomes one segment. The size of all batches in hand bounds
// the memory of a first run.
const (
	minBatchBytes    = 1 << 20
	maxBatchBytes    = 24 << 20
	maxScanningBytes = 96 << 20
)

// splitIntoBatches makes batches of even size, a whole number for each worker.
func splitIntoBatches(files []workspace.File, scanners int) [][]workspace.File {
	var total int64
	for _, file := range files {
		total += file.Size
	}
	workers := int64(scanners)
	rounds := total/min(workers*maxBatchBytes, maxScanningBytes) + 1
	limit := max(total/(workers*rounds)+1, minBatchBytes)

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

// scanBatches hands each batch's segment to done, from any goroutine.
func scanBatches(ctx context.Context, snapshot *workspace.Snapshot, batches [][]workspace.File, workers int,
	progress func(done, total int), done func(batch int, segment *table.Table),
) error {
	total := 0
	for _, batch := range batches {
		total += len(batch)
	}
	var scanned atomic.Int64
	// A scanner is large, and a sync.Pool could keep one for every core.
	idle := make(chan *scanner, workers)
	for range workers {
		idle <- &scanner{}
	}
	return parallel.For(ctx, workers, len(batches), func(batch int) {
		s := <-idle
		defer func() { idle <- s }()
		s.reset()
		var buffer []byte
		for _, file := range batches[batch] {
			if ctx.Err() != nil {
				return
			}
			scanFile(s, snapshot, file, &buffer)
			progress(int(scanned.Add(1)), total)
		}
		done(batch, s.table())
	})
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
