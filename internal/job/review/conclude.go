package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/result"
	"isolate-ls/internal/review"
	"isolate-ls/internal/review/change"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/workspace"
)

// conclude cuts the findings to the contract, and says what was covered.
func (r *run) conclude(ctx context.Context, faults []review.Fault) (*result.Result, error) {
	coverage := r.Coverage
	findings := findingsOf(review.Merge(faults, review.Duplicates))
	coverage.Merged += len(faults) - len(findings)
	coverage.Definitions, coverage.OverTop = nil, max(0, len(findings)-r.Top)
	findings = findings[:len(findings)-coverage.OverTop]
	var prose []*string
	for at := range findings {
		prose = append(prose, &findings[at].Why, &findings[at].Check)
	}
	subagent.Contract{Words: r.MaxWords}.Fit(prose...)
	r.Remember(store.ReviewJob, "Review "+r.subject(r.named), findings)

	res := result.New(result.Review, result.Found, result.Delegated, r.describePasses())
	res.Findings, res.Receipt.Depth = findings, result.DepthDeep
	res.Answer = fmt.Sprintf("Reviewed %s: %s.", coverage.Extent(), review.Count(len(findings), "finding"))
	if short := coverage.Shortfalls(); len(short) > 0 {
		res.Status, res.Receipt.Cause, res.Receipt.Reason = result.Partial, result.CutShort, short[0].Shortfall
		res.Answer = fmt.Sprintf("The review of %s was cut short in %s (%s): %s so far.",
			coverage.Extent(), review.Count(len(short), "part"), short[0].Shortfall, review.Count(len(findings), "finding"))
	} else if len(findings) == 0 {
		res.Status = result.NotFound
	}
	return res, ctx.Err()
}

// block keeps a review from passing while a file that matters is unread.
func (r *run) block(res *result.Result) {
	blocking := r.Coverage.Blocking()
	if len(blocking) == 0 {
		return
	}
	reason := fmt.Sprintf("%s could not be read", review.Count(len(blocking), "file"))
	if slices.ContainsFunc(blocking, func(o change.Omission) bool { return o.Reason != string(workspace.Unreadable) }) {
		reason = fmt.Sprintf("the change keeps %s from being read", review.Count(len(blocking), "file"))
	}
	if r.Coverage.Files == 0 {
		res.Answer = "No review was made."
	}
	res.Answer += " It cannot pass: " + reason + "."
	if res.Status != result.Partial {
		res.Status, res.Receipt.Cause, res.Receipt.Reason = result.Partial, result.CutShort, reason
	}
}

func (r *run) describePasses() string {
	var names []string
	passes := 0
	for _, part := range r.Parts {
		passes += len(part.Passes)
		for name := range strings.SplitSeq(strings.Join(part.Perspectives, "+"), "+") {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return review.Count(passes, "pass") + " for " + strings.Join(names, ", ")
}
