package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/job"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/review"
	"isolate-ls/internal/subagent"
)

// How many parts are under way at once. A local server's slots are few, and a
// pass that waits for one spends its time.
const hostedParts, localParts = 3, 1

// claimsAtOnce is the most that one refuter is given.
const claimsAtOnce = 12

// reviewParts reviews the parts side by side, and returns the findings that stand.
func (r *run) reviewParts(ctx context.Context) ([]review.Fault, error) {
	rejected, err := r.Judged(ctx, func(old store.Record) bool { return old.Job == store.ReviewJob && old.State == finding.Rejected })
	if err != nil {
		return nil, err
	}
	group, ctx := parallel.WithContext(ctx)
	group.SetLimit(hostedParts)
	if r.modelProfile.Local {
		group.SetLimit(localParts)
	}
	outcomes := make([]partOutcome, len(r.Parts))
	var started atomic.Int32
	for at, part := range r.Parts {
		group.Go(func() (err error) {
			r.Report(fmt.Sprintf("Reviewing part %d of %d", started.Add(1), len(r.Parts)))
			outcomes[at], err = r.reviewPart(ctx, part, job.FindingsOf(rejected))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var faults []review.Fault
	for _, outcome := range outcomes {
		faults = append(faults, outcome.held...)
		r.Coverage.Rejected += outcome.rejected
		r.Coverage.Refuted += outcome.refuted
		r.Coverage.Merged += outcome.merged
	}
	return faults, nil
}

// A partOutcome accounts for every fault that a part's passes raised.
type partOutcome struct {
	held                      []review.Fault
	merged, rejected, refuted int
}

// reviewPart challenges a part's findings apart from the others', so that all
// its runs are reused while the part stays as it is.
func (r *run) reviewPart(ctx context.Context, part *review.Part, rejected []finding.Finding) (outcome partOutcome, err error) {
	raised, err := r.runPasses(ctx, part)
	if err != nil {
		return outcome, err
	}
	fresh := slices.DeleteFunc(slices.Clone(raised), func(f review.Fault) bool { return wasRejected(f.Finding, rejected) })
	claims := review.Merge(fresh, review.Repeats)
	outcome.rejected, outcome.merged = len(raised)-len(fresh), len(fresh)-len(claims)
	for some := range slices.Chunk(claims, claimsAtOnce) {
		if err := r.refute(ctx, part, some, rejected, &outcome); err != nil {
			return outcome, err
		}
	}
	return outcome, nil
}

func (r *run) runPasses(ctx context.Context, part *review.Part) ([]review.Fault, error) {
	ctx, cancel := r.forOneStep(ctx)
	defer cancel()
	group, ctx := parallel.WithContext(ctx)
	outcomes := make([]*subagent.Outcome, len(part.Passes))
	for at, pass := range part.Passes {
		group.Go(func() (err error) {
			outcomes[at], err = r.Explore(ctx, r.Task(subagent.Reviewer, pass.Brief, r.modelProfile), r.NoCache)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var faults []review.Fault
	for at, outcome := range outcomes {
		for _, f := range outcome.Findings {
			faults = append(faults, review.Fault{Finding: f, Pass: &part.Passes[at]})
		}
		if outcome.Shortfall != "" {
			r.Warn(outcome.Warning())
			part.Shortfall = cmp.Or(part.Shortfall, outcome.Shortfall)
		} else if outcome.Hurried {
			part.Shortfall = cmp.Or(part.Shortfall, "a subagent had to report before it was done")
		}
	}
	return faults, nil
}

// forOneStep bounds a part's passes, or its refutation. A timeout that the user
// set is for the whole review; the default one would not let a large one finish.
func (r *run) forOneStep(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.Settings.Timeout > 0 {
		return r.WithDeadline(ctx, r.modelProfile)
	}
	return context.WithTimeout(ctx, job.DefaultTimeout(r.modelProfile))
}
