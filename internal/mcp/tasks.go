package mcp

import (
	"context"
	"sync"
	"time"
)

// tasks lets work outlive a call, which a client would time out. The same call
// made again joins the work under way.
type tasks struct {
	ctx    context.Context
	cancel context.CancelFunc
	// keep is how long a job waits for a caller that was told to come back.
	keep    time.Duration
	running sync.WaitGroup

	mu    sync.Mutex
	byKey map[string]*task
}

type task struct {
	key     string
	started time.Time
	cancel  context.CancelFunc
	// done is closed once text and err are set.
	done chan struct{}
	text string
	err  error

	// callers and expiry are guarded by tasks.mu.
	callers int
	expiry  *time.Timer

	mu      sync.Mutex
	step    string
	steps   int
	changed chan struct{}
}

func newTasks(ctx context.Context, keep time.Duration) *tasks {
	ctx, cancel := context.WithCancel(ctx)
	return &tasks{ctx: ctx, cancel: cancel, keep: keep, byKey: map[string]*task{}}
}

// join returns the job with this key, started if need be. The caller must leave it.
func (all *tasks) join(key string, work func(ctx context.Context, progress func(string)) (string, error)) *task {
	all.mu.Lock()
	defer all.mu.Unlock()
	t := all.byKey[key]
	if t == nil {
		ctx, cancel := context.WithCancel(all.ctx)
		t = &task{key: key, started: time.Now(), cancel: cancel, done: make(chan struct{}), changed: make(chan struct{})}
		all.byKey[key] = t
		all.running.Go(func() {
			defer close(t.done)
			t.text, t.err = work(ctx, t.advance)
		})
	}
	if t.expiry != nil {
		t.expiry.Stop()
	}
	t.callers, t.expiry = t.callers+1, nil
	return t
}

// leave ends the job with its last caller, unless that one will return for it.
func (all *tasks) leave(t *task, willReturn bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	switch t.callers--; {
	case t.callers > 0:
	case willReturn:
		var expiry *time.Timer
		expiry = time.AfterFunc(all.keep, func() {
			all.mu.Lock()
			defer all.mu.Unlock()
			if t.expiry == expiry {
				all.drop(t)
			}
		})
		t.expiry = expiry
	default:
		all.drop(t)
	}
}

func (all *tasks) drop(t *task) {
	t.cancel()
	delete(all.byKey, t.key)
}

// stop cancels every job, and waits for them.
func (all *tasks) stop() {
	all.cancel()
	all.running.Wait()
}

// advance never waits for a slow client, which is told only the latest step.
func (t *task) advance(step string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	close(t.changed)
	t.step, t.steps, t.changed = step, t.steps+1, make(chan struct{})
}

// latest returns the last step, its number, and a channel that the next one closes.
func (t *task) latest() (step string, steps int, changed <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.step, t.steps, t.changed
}
