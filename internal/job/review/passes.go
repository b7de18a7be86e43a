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

// faultQuestion is all that a refuter learns of the review, and the same for
// every one, so that its answer can be reused.
const faultQuestion = "Which faults does this code have?"

// reviewParts reviews the parts side by side, and returns the findings that stand.
func (r *run) reviewParts(ctx context.Context) ([]finding.Finding, error) {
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
	var findings []finding.Finding
	for _, outcome := range outcomes {
		findings = append(findings, outcome.held...)
		r.Coverage.Rejected += outcome.rejected
		r.Coverage.Refuted += outcome.refuted
	}
	return findings, nil
}

type partOutcome struct {
	held              []finding.Finding
	rejected, refuted int
}

// reviewPart challenges a part's findings apart from the others', so that all
// its runs are reused while the part stays as it is.
func (r *run) reviewPart(ctx context.Context, part *review.Part, rejected []finding.Finding) (outcome partOutcome, err error) {
	raised, err := r.runPasses(ctx, part)
	if err != nil {
		return outcome, err
	}
	raised = review.Merge(raised)
	claims := slices.DeleteFunc(slices.Clone(raised), func(f finding.Finding) bool {
		return slices.ContainsFunc(rejected, func(old finding.Finding) bool { return review.SameFault(old, f) })
	})
	outcome.rejected = len(raised) - len(claims)

	ctx, cancel := r.forOneStep(ctx)
	defer cancel()
	if err := r.Challenge(ctx, faultQuestion, claims, r.NoCache); err != nil {
		return outcome, err
	}
	for _, f := range claims {
		switch f.Challenge {
		case finding.Refuted:
			outcome.refuted++
			continue
		case finding.Untested:
			part.Shortfall = cmp.Or(part.Shortfall, "a second subagent could not test every finding")
		}
		outcome.held = append(outcome.held, f)
	}
	return outcome, nil
}

func (r *run) runPasses(ctx context.Context, part *review.Part) ([]finding.Finding, error) {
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
	var findings []finding.Finding
	for _, outcome := range outcomes {
		findings = append(findings, outcome.Findings...)
		if outcome.Shortfall != "" {
			r.Warn(outcome.Warning())
			part.Shortfall = cmp.Or(part.Shortfall, outcome.Shortfall)
		} else if outcome.Hurried {
			part.Shortfall = cmp.Or(part.Shortfall, "a subagent had to report before it was done")
		}
	}
	return findings, nil
}

// forOneStep bounds a part's passes, or its refutation. A timeout that the user
// set is for the whole review; the default one would not let a large one finish.
func (r *run) forOneStep(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.Settings.Timeout > 0 {
		return r.WithDeadline(ctx, r.modelProfile)
	}
	return context.WithTimeout(ctx, job.DefaultTimeout(r.modelProfile))
}
