package job

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent"
)

const (
	// usualSlots is how many runs go at once if the server does not say.
	usualSlots = 8
	// minCachedTokens is the shortest prefix that most hosted providers cache.
	minCachedTokens = 1024
)

// A pacer decides when each of a job's runs may go. Its zero value is ready.
type pacer struct {
	mu    sync.Mutex
	slots *semaphore.Weighted
	// warmed has a channel for each prefix sent, closed on its first reply.
	warmed map[string]chan struct{}
}

// takeSlot waits for the server to have room for a whole run: runs that take
// turns in one slot evict each other's prompt. If ctx ends first, the run goes
// on to report that.
func (p *pacer) takeSlot(ctx context.Context, profile model.Profile) (release func()) {
	p.mu.Lock()
	if p.slots == nil {
		p.slots = semaphore.NewWeighted(int64(cmp.Or(profile.Slots, usualSlots)))
	}
	p.mu.Unlock()
	if p.slots.Acquire(ctx, 1) != nil {
		return func() {}
	}
	return func() { p.slots.Release(1) }
}

// SetSlots says how many subagents run at once. It must come before the first.
func (j *Job) SetSlots(slots int) { j.pace.slots = semaphore.NewWeighted(int64(slots)) }

// warming holds siblings back until the first has put their common prefix in
// the provider's cache. A local server has one cache a slot, so it gains nothing.
func (p *pacer) warming(task subagent.Task, profile model.Profile) model.Model {
	prefix := task.SharedPrefix()
	if profile.Local || subagent.EstimateTokens(len(prefix)) < minCachedTokens {
		return task.Model
	}
	return warmingModel{task.Model, p, prefix}
}

type warmingModel struct {
	model.Model
	pacer  *pacer
	prefix string
}

func (w warmingModel) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	if warmed, first := w.pacer.enrol(w.prefix); first {
		defer close(warmed)
	} else {
		select {
		case <-warmed:
		case <-ctx.Done():
			return model.Reply{}, ctx.Err()
		}
	}
	return w.Model.Complete(ctx, request)
}

func (p *pacer) enrol(prefix string) (warmed chan struct{}, first bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.warmed == nil {
		p.warmed = map[string]chan struct{}{}
	}
	if first = p.warmed[prefix] == nil; first {
		p.warmed[prefix] = make(chan struct{})
	}
	return p.warmed[prefix], first
}
