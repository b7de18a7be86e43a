package engine

import (
	"cmp"
	"context"
	"sync"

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
	slots chan struct{}
	// warmed has a channel for each system prompt sent, closed on its first reply.
	warmed map[string]chan struct{}
}

// takeSlot waits for the server to have room for a whole run: runs that take
// turns in one slot evict each other's prompt. If ctx ends first, the run goes
// on to report that.
func (p *pacer) takeSlot(ctx context.Context, profile model.Profile) (release func()) {
	p.mu.Lock()
	if p.slots == nil {
		p.slots = make(chan struct{}, cmp.Or(profile.Slots, usualSlots))
	}
	p.mu.Unlock()
	select {
	case p.slots <- struct{}{}:
		return func() { <-p.slots }
	case <-ctx.Done():
		return func() {}
	}
}

// warming holds siblings back until the first has put their common prefix in
// the provider's cache. A local server has one cache a slot, so it gains nothing.
func (p *pacer) warming(m model.Model, profile model.Profile) model.Model {
	if profile.Local {
		return m
	}
	return warmingModel{m, p}
}

type warmingModel struct {
	model.Model
	*pacer
}

func (w warmingModel) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	if subagent.PrefixTokens(request) < minCachedTokens {
		return w.Model.Complete(ctx, request)
	}
	if warmed, first := w.enrol(request.System); first {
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

func (p *pacer) enrol(system string) (warmed chan struct{}, first bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.warmed == nil {
		p.warmed = map[string]chan struct{}{}
	}
	if first = p.warmed[system] == nil; first {
		p.warmed[system] = make(chan struct{})
	}
	return p.warmed[system], first
}
