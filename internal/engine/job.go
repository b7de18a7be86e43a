package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/history"
	"isolate-ls/internal/index"
	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent"
)

// The bounds of a run where the settings give none. A local model is slower,
// and needs more turns, but costs nothing.
const (
	hostedTurns, localTurns     = 8, 16
	hostedTimeout, localTimeout = 2 * time.Minute, 10 * time.Minute
)

// A job is what all the steps of one command share: a snapshot, a clock and a budget.
type job struct {
	*Engine
	view     *index.View
	scope    index.Scope
	started  time.Time
	progress func(string)
	trace    *subagent.Trace
	meter    subagent.Meter
	pace     pacer
	// ofRevision says that the view is not the working tree's, and ends with the job.
	ofRevision bool

	// What the receipt will say. While subagents run side by side, receiptMu guards it.
	receiptMu sync.Mutex
	// asked says that a subagent ran, paid that one sent a request, and reused
	// that one answered without.
	asked, paid, reused bool
	sent                []string
	readBytes           int
	dropped             int
	warnings            []string
}

func (e *Engine) startJob(ctx context.Context, in []string, buffers map[string]string, progress func(string)) (*job, error) {
	j := &job{Engine: e, started: time.Now(), progress: progress, meter: subagent.Meter{Limit: e.settings.MaxCommandTokens}}
	var err error
	if j.scope, err = e.scopeOf(in, buffers); err != nil {
		return nil, err
	}
	if j.view, err = e.view(ctx, buffers, progress); err != nil {
		return nil, err
	}
	return j, nil
}

// bounded gives ctx the deadline of the whole job.
func (j *job) bounded(ctx context.Context, profile model.Profile) (context.Context, context.CancelFunc) {
	timeout := hostedTimeout
	if profile.Local {
		timeout = localTimeout
	}
	return context.WithDeadline(ctx, j.started.Add(cmp.Or(j.settings.Timeout, timeout)))
}

// profile asks after the model within the job's time.
func (j *job) profile(ctx context.Context) model.Profile {
	ctx, cancel := j.bounded(ctx, model.Profile{})
	defer cancel()
	return j.model.Profile(ctx)
}

func (j *job) task(agent subagent.Agent, brief subagent.Brief, profile model.Profile) subagent.Task {
	turns := hostedTurns
	if profile.Local {
		turns = localTurns
	}
	return subagent.Task{
		Agent: agent, Brief: brief, Model: j.model, View: j.view, Scope: j.scope, History: history.NewReader(j.workspace),
		MaxTurns: cmp.Or(j.settings.MaxTurns, turns), MaxTokens: j.settings.MaxRunTokens,
		Meter: &j.meter, Progress: j.progress, Trace: j.trace,
	}
}

// account adds a subagent's run to the receipt.
func (j *job) account(outcome *subagent.Outcome) {
	j.receiptMu.Lock()
	defer j.receiptMu.Unlock()
	j.asked, j.paid = true, j.paid || outcome.Asked
	j.reused = j.reused || !outcome.Asked && outcome.Shortfall == ""
	j.sent = append(j.sent, outcome.Sent...)
	j.readBytes += outcome.ReadBytes
	j.dropped += outcome.Dropped
}

// warnOnce adds a warning that several runs may give, from any goroutine.
func (j *job) warnOnce(warning string) {
	j.receiptMu.Lock()
	defer j.receiptMu.Unlock()
	if !slices.Contains(j.warnings, warning) {
		j.warnings = append(j.warnings, warning)
	}
}

// finish completes a result, whose receipt has its depth and reason.
func (j *job) finish(result *Result) *Result {
	if err := cmp.Or(j.view.SaveError, j.view.SaveParses()); err != nil {
		result.Warnings = append(result.Warnings, fmt.Sprintf("the index could not be saved, so the next run builds it again: %v", err))
	}
	result.Schema, result.Warnings = Schema, slices.Concat(j.warnings, result.Warnings)
	if result.Findings == nil {
		result.Findings = []finding.Finding{}
	}
	r := &result.Receipt
	r.ReadTokens, r.ReturnedTokens, r.Dropped = subagent.EstimateTokens(j.readBytes), result.estimateTokens(), j.dropped
	r.Sent = append([]string{}, slices.Compact(slices.Sorted(slices.Values(j.sent)))...)
	r.Skipped = j.view.CountSkipped(j.scope)
	r.Cached = j.reused && !j.paid
	if j.paid {
		calls, usage := j.meter.Total()
		r.Model = &ModelReceipt{
			Name: j.model.Name(), Calls: calls, Cost: costOf(usage, j.settings),
			InputTokens: usage.Input, CachedTokens: usage.Cached, OutputTokens: usage.Output,
		}
	}
	if !j.ofRevision {
		j.upkeep.follow(j.view)
	}
	r.ElapsedMS = time.Since(j.started).Milliseconds()
	return result
}
