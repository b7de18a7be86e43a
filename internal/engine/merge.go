package engine

import (
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/subagent"
)

// merge makes one result of the finds in several workspace folders. Scores do
// not compare across folders, so the confirmed lead, and the rest go by
// confidence and then by rank. The answer and the reason are those of the
// folder with the best finding.
func merge(top int, results ...*Result) *Result {
	if len(results) == 1 {
		return results[0]
	}
	type ranked struct {
		finding.Finding
		from *Result
		rank int
	}
	var all []ranked
	anyFound := slices.ContainsFunc(results, func(r *Result) bool { return r.Status != NotFound && len(r.Findings) > 0 })
	for _, result := range results {
		for rank, f := range result.Findings {
			if result.Status != NotFound || !anyFound {
				all = append(all, ranked{f, result, rank})
			}
		}
	}
	levels := []finding.Level{finding.High, finding.Medium, finding.Low}
	slices.SortStableFunc(all, func(a, b ranked) int {
		if isFirst := a.State == finding.Confirmed; isFirst != (b.State == finding.Confirmed) {
			if isFirst {
				return -1
			}
			return 1
		}
		if a.Confidence != b.Confidence {
			return slices.Index(levels, a.Confidence) - slices.Index(levels, b.Confidence)
		}
		return a.rank - b.rank
	})
	leader := results[0]
	if len(all) > 0 {
		leader = all[0].from
	}
	merged := &Result{
		Schema: Schema, Status: leader.Status, Answer: leader.Answer, Findings: []finding.Finding{}, WantsModel: leader.WantsModel,
		Receipt: Receipt{Depth: leader.Receipt.Depth, Reason: leader.Receipt.Reason, Cached: true, Sent: []string{}, Skipped: map[string]int{}},
	}
	if top < 1 {
		top = len(slices.MaxFunc(results, func(a, b *Result) int { return len(a.Findings) - len(b.Findings) }).Findings)
	}
	for _, each := range all[:min(len(all), top)] {
		merged.Findings = append(merged.Findings, each.Finding)
	}
	for _, result := range results {
		if result.Status == Partial {
			merged.Status, merged.Receipt.Reason = Partial, result.Receipt.Reason
		}
		merged.Warnings = append(merged.Warnings, result.Warnings...)
		merged.PassedOver = append(merged.PassedOver, result.PassedOver...)
		merged.Receipt.add(result.Receipt)
	}
	merged.Receipt.ReturnedTokens = merged.estimateTokens()
	return merged
}

// add counts in a job that ran beside this one.
func (r *Receipt) add(other Receipt) {
	r.Cached = r.Cached && other.Cached
	r.ElapsedMS = max(r.ElapsedMS, other.ElapsedMS)
	r.ReadTokens += other.ReadTokens
	r.Dropped += other.Dropped
	r.Sent = append(r.Sent, other.Sent...)
	for reason, count := range other.Skipped {
		r.Skipped[reason] += count
	}
	switch m, o := r.Model, other.Model; {
	case o == nil:
	case m == nil:
		r.Model = new(*o)
	default:
		m.Calls += o.Calls
		m.InputTokens, m.CachedTokens = subagent.Sum(m.InputTokens, o.InputTokens), subagent.Sum(m.CachedTokens, o.CachedTokens)
		m.OutputTokens, m.Cost = subagent.Sum(m.OutputTokens, o.OutputTokens), subagent.Sum(m.Cost, o.Cost)
	}
}
