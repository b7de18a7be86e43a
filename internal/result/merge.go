package result

import (
	"slices"

	"isolate-ls/internal/finding"
)

// Merge makes one result of the finds in several workspace folders. Scores do
// not compare across folders, so the confirmed lead, and the rest go by
// confidence and then by rank. The answer and the reason are those of the
// folder with the best finding.
func Merge(top int, results ...*Result) *Result {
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
	merged := New(Places, leader.Status, leader.Receipt.Cause, leader.Receipt.Reason)
	merged.Answer, merged.BestMatch, merged.PlacesOnly, merged.WantsModel = leader.Answer, leader.BestMatch, true, leader.WantsModel
	merged.Receipt.Depth, merged.Receipt.Cached = leader.Receipt.Depth, true
	if top < 1 {
		top = len(slices.MaxFunc(results, func(a, b *Result) int { return len(a.Findings) - len(b.Findings) }).Findings)
	}
	for _, each := range all[:min(len(all), top)] {
		merged.Findings = append(merged.Findings, each.Finding)
	}
	for _, result := range results {
		if result.Status == Partial {
			merged.Status, merged.Receipt.Cause, merged.Receipt.Reason = Partial, result.Receipt.Cause, result.Receipt.Reason
		}
		merged.Warnings = append(merged.Warnings, result.Warnings...)
		merged.ModelFaults = append(merged.ModelFaults, result.ModelFaults...)
		merged.PassedOver = append(merged.PassedOver, result.PassedOver...)
		merged.Receipt.add(result.Receipt)
	}
	return merged.CountReturned()
}
