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
	// calm is how long after a job's start or end the background stays still.
	calm = 300 * time.Millisecond
	// idleHeapBytes is as much heap as an idle program keeps for its next job.
	idleHeapBytes = 64 << 20
)

// An upkeep is a resident engine's work between jobs. A nil one does nothing.
type upkeep struct {
	// busy is when a job last started or ended, as a time since born.
	born   time.Time
	busy   atomic.Int64
	views  chan *index.View
	cancel context.CancelFunc
	ended  chan struct{}
}

// startUpkeep scans a repository's words at once. Another folder may have been
// opened by chance, and parsing costs ten times more: both wait for a first job.
func (e *Engine) startUpkeep() {
	ctx, cancel := context.WithCancel(context.Background())
	u := &upkeep{born: time.Now(), views: make(chan *index.View, 1), cancel: cancel, ended: make(chan struct{})}
	e.upkeep = u
	go func() {
		defer close(u.ended)
		// Whatever fails here fails again in a job, which reports it.
		_ = parallel.Catch(func() error {
			if e.workspace.IsInRepository() {
				_, _ = e.view(ctx, nil, nil)
			}
			u.run(ctx, e.indexDir != "")
			return nil
		})
	}()
}

func (u *upkeep) run(ctx context.Context, canSave bool) {
	for {
		u.awaitCalm(ctx)
		releaseMemory()
		select {
		case <-ctx.Done():
			return
		case view := <-u.views:
			if u.awaitCalm(ctx); canSave && view.SaveError == nil {
				canSave = view.ParseAhead(ctx, index.Ahead{Yield: func() { u.awaitCalm(ctx) }}) == nil
			}
		}
	}
}

func (u *upkeep) awaitCalm(ctx context.Context) {
	for ctx.Err() == nil {
		wait := time.Duration(u.busy.Load()) + calm - time.Since(u.born)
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

func (u *upkeep) makeWay() {
	if u != nil {
		u.busy.Store(int64(time.Since(u.born)))
	}
}

// follow has what a job's view lacks parsed, in place of any view still waiting.
func (u *upkeep) follow(view *index.View) {
	if u == nil {
		return
	}
	u.makeWay()
	select {
	case <-u.views:
	default:
	}
	select {
	case u.views <- view:
	default:
	}
}

func (u *upkeep) stop() {
	if u != nil {
		u.cancel()
		<-u.ended
	}
}
