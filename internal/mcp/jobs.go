package mcp

import (
	"context"
	"sync"
	"time"
)

// jobs lets work outlive a call, which a client would time out. The same call
// made again joins the work under way.
type jobs struct {
	ctx    context.Context
	cancel context.CancelFunc
	// keep is how long a job waits for a caller that was told to come back.
	keep    time.Duration
	running sync.WaitGroup

	mu    sync.Mutex
	byKey map[string]*job
}

type job struct {
	key     string
	started time.Time
	cancel  context.CancelFunc
	// done is closed once text and err are set.
	done chan struct{}
	text string
	err  error

	// callers and expiry are guarded by jobs.mu.
	callers int
	expiry  *time.Timer

	mu      sync.Mutex
	step    string
	steps   int
	changed chan struct{}
}

func newJobs(ctx context.Context, keep time.Duration) *jobs {
	ctx, cancel := context.WithCancel(ctx)
	return &jobs{ctx: ctx, cancel: cancel, keep: keep, byKey: map[string]*job{}}
}

// join returns the job with this key, started if need be. The caller must leave it.
func (all *jobs) join(key string, work func(ctx context.Context, progress func(string)) (string, error)) *job {
	all.mu.Lock()
	defer all.mu.Unlock()
	j := all.byKey[key]
	if j == nil {
		ctx, cancel := context.WithCancel(all.ctx)
		j = &job{key: key, started: time.Now(), cancel: cancel, done: make(chan struct{}), changed: make(chan struct{})}
		all.byKey[key] = j
		all.running.Go(func() {
			defer close(j.done)
			j.text, j.err = work(ctx, j.advance)
		})
	}
	if j.expiry != nil {
		j.expiry.Stop()
	}
	j.callers, j.expiry = j.callers+1, nil
	return j
}

// leave ends the job with its last caller, unless that one will return for it.
func (all *jobs) leave(j *job, willReturn bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	switch j.callers--; {
	case j.callers > 0:
	case willReturn:
		var expiry *time.Timer
		expiry = time.AfterFunc(all.keep, func() {
			all.mu.Lock()
			defer all.mu.Unlock()
			if j.expiry == expiry {
				all.drop(j)
			}
		})
		j.expiry = expiry
	default:
		all.drop(j)
	}
}

func (all *jobs) drop(j *job) {
	j.cancel()
	delete(all.byKey, j.key)
}

// stop cancels every job, and waits for them.
func (all *jobs) stop() {
	all.cancel()
	all.running.Wait()
}

// advance never waits for a slow client, which is told only the latest step.
func (j *job) advance(step string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	close(j.changed)
	j.step, j.steps, j.changed = step, j.steps+1, make(chan struct{})
}

// latest returns the last step, its number, and a channel that the next one closes.
func (j *job) latest() (step string, steps int, changed <-chan struct{}) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.step, j.steps, j.changed
}
