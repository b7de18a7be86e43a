package engine

import (
	"context"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/parallel"
)

const (
	// idleAfter is how long after a job's start or end the background stays still.
	idleAfter = 300 * time.Millisecond
	// idleHeapBytes is as much heap as an idle program keeps for its next job.
	idleHeapBytes = 64 << 20
)

// A background is the indexing that a pool's engine does between jobs. A nil one does nothing.
type background struct {
	// busy is when a job last started or ended, as a time since born.
	born   time.Time
	busy   atomic.Int64
	views  chan *index.View
	cancel context.CancelFunc
	ended  chan struct{}
}

// startBackground scans a repository's words at once, and embeds it if there is a model.
// Another folder may have been
// opened by chance, and parsing costs ten times more: both wait for a first job.
func (e *Engine) startBackground() {
	ctx, cancel := context.WithCancel(context.Background())
	b := &background{born: time.Now(), views: make(chan *index.View, 1), cancel: cancel, ended: make(chan struct{})}
	e.background = b
	go func() {
		defer close(b.ended)
		// Whatever fails here fails again in a job, which reports it.
		_ = parallel.Catch(func() error {
			if e.workspace.IsInRepository() {
				if view, err := e.View(ctx, nil, nil); err == nil {
					e.embedInBackground(ctx, view)
				}
			}
			b.run(ctx, e.indexDir != "", e.embedInBackground)
			return nil
		})
	}()
}

func (b *background) run(ctx context.Context, canSave bool, embed func(context.Context, *index.View)) {
	for {
		b.awaitIdle(ctx)
		releaseMemory()
		select {
		case <-ctx.Done():
			return
		case view := <-b.views:
			if b.awaitIdle(ctx); canSave && view.SaveError == nil {
				// A panic ends this view's turn only: the next job mends an index that was damaged.
				_ = parallel.Catch(func() error {
					canSave = view.ParseAhead(ctx, index.Ahead{Yield: func() { b.awaitIdle(ctx) }}) == nil
					embed(ctx, view)
					return nil
				})
			}
		}
	}
}

func (b *background) awaitIdle(ctx context.Context) {
	for ctx.Err() == nil {
		wait := time.Duration(b.busy.Load()) + idleAfter - time.Since(b.born)
		if wait <= 0 {
			return
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
}

// releaseMemory hands back at once what the runtime would over some minutes, and C never.
func releaseMemory() {
	var memory runtime.MemStats
	if runtime.ReadMemStats(&memory); memory.HeapSys-memory.HeapReleased > idleHeapBytes {
		debug.FreeOSMemory()
	}
	syntax.ReleaseMemory()
}

func (b *background) postpone() {
	if b != nil {
		b.busy.Store(int64(time.Since(b.born)))
	}
}

// IndexLater has what a finished job's view lacks parsed, in place of any view still waiting.
func (e *Engine) IndexLater(view *index.View) {
	b := e.background
	if b == nil {
		return
	}
	b.postpone()
	select {
	case <-b.views:
	default:
	}
	select {
	case b.views <- view:
	default:
	}
}

func (b *background) stop() {
	if b != nil {
		b.cancel()
		<-b.ended
	}
}
