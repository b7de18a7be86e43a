package subagent

import (
	"cmp"
	"sync"

	"isolate-ls/internal/model"
)

// EstimateTokens guesses how many tokens some bytes of code and prose make.
func EstimateTokens(bytes int) int { return (bytes + 3) / 4 }

// Meter adds up what the subagents of one command spend, and stops them at its
// limit. It is safe for concurrent use.
type Meter struct {
	// Limit is the most tokens that may be spent; 0 is no limit.
	Limit int

	mu    sync.Mutex
	spent int
	calls int
	usage model.Usage
}

// Total returns the number of replies and the provider's counts for them all.
// A count is nil unless every reply reported it, or for CacheWrite any.
func (m *Meter) Total() (calls int, usage model.Usage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.calls, m.usage
}

// reserve takes tokens from the budget before a request, so that subagents side
// by side cannot overdraw it together. It reports whether there were enough.
func (m *Meter) reserve(tokens int) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.Limit > 0 && m.spent+tokens > m.Limit {
		return false
	}
	m.spent += tokens
	return true
}

func (m *Meter) affords(tokens int) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.Limit == 0 || m.spent+tokens <= m.Limit
}

func (m *Meter) release(tokens int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.spent -= tokens
}

func (m *Meter) record(usage model.Usage, tokens int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.calls > 0 {
		usage = model.Usage{
			Input: Sum(m.usage.Input, usage.Input), Cached: Sum(m.usage.Cached, usage.Cached), Output: Sum(m.usage.Output, usage.Output),
			// Providers leave this one out of a reply that wrote nothing.
			CacheWrite: cmp.Or(Sum(m.usage.CacheWrite, usage.CacheWrite), m.usage.CacheWrite, usage.CacheWrite),
		}
	}
	m.calls, m.spent, m.usage = m.calls+1, m.spent+tokens, usage
}

// Sum adds two figures, and is unknown if either is.
func Sum[T int | float64](a, b *T) *T {
	if a == nil || b == nil {
		return nil
	}
	return new(*a + *b)
}
