package index

import (
	"context"
	"runtime"
	"sync/atomic"

	"isolate-ls/internal/parallel"
)

// workerCount is how many cores one step may keep busy. More than eight would
// cost more memory than they save time.
var workerCount = min(runtime.GOMAXPROCS(0), 8)

// shareOut has workers, numbered from 0, take the tasks below count in turn.
// The caller is one of them. The only error is ctx's.
func shareOut(ctx context.Context, workers, count int, do func(worker, task int)) error {
	var next atomic.Int64
	work := func(worker int) {
		for task := int(next.Add(1)) - 1; task < count && ctx.Err() == nil; task = int(next.Add(1)) - 1 {
			do(worker, task)
		}
	}
	var others parallel.WaitGroup
	for worker := 1; worker < min(workers, count); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	return ctx.Err()
}
