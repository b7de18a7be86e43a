package job

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"isolate-ls/internal/config"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/model"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
)

// account adds a subagent's run to the receipt.
func (j *Job) account(outcome *subagent.Outcome) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.asked, j.paid = true, j.paid || outcome.Asked
	j.reused = j.reused || !outcome.Asked && outcome.Shortfall == ""
	j.sent = append(j.sent, outcome.Sent...)
	j.ReadBytes += outcome.ReadBytes
	j.dropped += outcome.Dropped
	if outcome.Fault != nil {
		j.faults = append(j.faults, outcome.Fault)
	}
}

// HasDelegated reports whether a subagent has run.
func (j *Job) HasDelegated() bool { return j.asked }

// Warn adds warnings to the result, each only once. It is safe to call from any goroutine.
func (j *Job) Warn(warnings ...string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, warning := range warnings {
		if !slices.Contains(j.warnings, warning) {
			j.warnings = append(j.warnings, warning)
		}
	}
}

// Finish completes a result's warnings and receipt.
func (j *Job) Finish(res *result.Result) *result.Result {
	if err := cmp.Or(j.View.SaveError, j.View.SaveParses()); err != nil {
		res.Warnings = append(res.Warnings, fmt.Sprintf("the index could not be saved, so the next run builds it again: %v", err))
	}
	if j.HasSearched {
		var err error
		if res.Receipt.Semantic, err = j.Semantic(j.View); err != nil && !j.embedFailed {
			j.Warn(meaningWarning(err))
		}
	}
	res.Warnings = slices.Concat(j.warnings, res.Warnings)
	if res.ModelFaults = j.faults; res.Receipt.Cause == result.BadModel && j.ModelError != nil {
		res.ModelFaults = append(res.ModelFaults, j.ModelError)
	}
	if res.Findings == nil {
		res.Findings = []finding.Finding{}
	}
	r := &res.CountReturned().Receipt
	r.ReadTokens, r.Dropped = subagent.EstimateTokens(j.ReadBytes), j.dropped
	r.Sent = append([]string{}, slices.Compact(slices.Sorted(slices.Values(j.sent)))...)
	r.Skipped = j.View.CountSkipped(j.Scope)
	r.Cached = j.reused && !j.paid
	if j.paid {
		calls, usage := j.meter.Total()
		r.Model = &result.ModelReceipt{
			Name: j.Model.Name(), Calls: calls, Cost: costOf(usage, j.Settings),
			InputTokens: usage.Input, CachedTokens: usage.Cached, OutputTokens: usage.Output,
		}
	}
	if !j.OfRevision {
		j.IndexLater(j.View)
	}
	r.ElapsedMS = time.Since(j.started).Milliseconds()
	return res
}

// costOf is nil unless the user has set prices and the provider gave counts.
// Cached tokens that are unreported or unpriced are charged in full.
func costOf(usage model.Usage, prices config.Settings) *float64 {
	if prices.PriceInput == 0 && prices.PriceOutput == 0 || usage.Input == nil || usage.Output == nil {
		return nil
	}
	cached := min(*cmp.Or(usage.Cached, new(0)), *usage.Input)
	written := min(*cmp.Or(usage.CacheWrite, new(0)), *usage.Input-cached)
	perMillion := float64(*usage.Input-cached-written)*prices.PriceInput + float64(written)*prices.CacheWritePrice() +
		float64(cached)*cmp.Or(prices.PriceCachedInput, prices.PriceInput) + float64(*usage.Output)*prices.PriceOutput
	return new(perMillion / 1e6)
}
