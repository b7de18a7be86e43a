package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"isolate-ls/internal/finding"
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

// inspect reviews the parts side by side, and returns the findings that stand.
func (i *inspection) inspect(ctx context.Context) ([]finding.Finding, error) {
	rejected, err := i.rejected(ctx, ReviewJob)
	if err != nil {
		return nil, err
	}
	group, ctx := parallel.WithContext(ctx)
	group.SetLimit(hostedParts)
	if i.modelProfile.Local {
		group.SetLimit(localParts)
	}
	outcomes := make([]partOutcome, len(i.Parts))
	var started atomic.Int32
	for at, part := range i.Parts {
		group.Go(func() (err error) {
			if i.progress != nil {
				i.progress(fmt.Sprintf("Reviewing part %d of %d", started.Add(1), len(i.Parts)))
			}
			outcomes[at], err = i.inspectPart(ctx, part, rejected)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var findings []finding.Finding
	for _, outcome := range outcomes {
		findings = append(findings, outcome.standing...)
		i.Coverage.Rejected += outcome.rejected
		i.Coverage.Refuted += outcome.refuted
	}
	return findings, nil
}

type partOutcome struct {
	standing          []finding.Finding
	rejected, refuted int
}

// inspectPart challenges a part's findings apart from the others', so that all
// its runs are reused while the part stays as it is.
func (i *inspection) inspectPart(ctx context.Context, part *review.Part, rejected []finding.Finding) (outcome partOutcome, err error) {
	raised, err := i.runPasses(ctx, part)
	if err != nil {
		return outcome, err
	}
	raised = review.Merge(raised)
	claims := slices.DeleteFunc(slices.Clone(raised), func(f finding.Finding) bool {
		return slices.ContainsFunc(rejected, func(old finding.Finding) bool { return review.SameFault(old, f) })
	})
	outcome.rejected = len(raised) - len(claims)

	ctx, cancel := i.forOneStep(ctx)
	defer cancel()
	if err := i.challenge(ctx, faultQuestion, claims, i.NoCache); err != nil {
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
		outcome.standing = append(outcome.standing, f)
	}
	return outcome, nil
}

func (i *inspection) runPasses(ctx context.Context, part *review.Part) ([]finding.Finding, error) {
	ctx, cancel := i.forOneStep(ctx)
	defer cancel()
	group, ctx := parallel.WithContext(ctx)
	outcomes := make([]*subagent.Outcome, len(part.Passes))
	for at, pass := range part.Passes {
		group.Go(func() (err error) {
			outcomes[at], err = i.explore(ctx, i.task(subagent.Reviewer, pass.Brief, i.modelProfile), i.NoCache)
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
			i.warnOnce(outcome.Warning())
			part.Shortfall = cmp.Or(part.Shortfall, outcome.Shortfall)
		} else if outcome.Hurried {
			part.Shortfall = cmp.Or(part.Shortfall, "a subagent had to report before it was done")
		}
	}
	return findings, nil
}

// forOneStep bounds a part's passes, or its refutation. A timeout that the user
// set is for the whole review; the default one would not let a large one finish.
func (i *inspection) forOneStep(ctx context.Context) (context.Context, context.CancelFunc) {
	switch {
	case i.settings.Timeout > 0:
		return i.bounded(ctx, i.modelProfile)
	case i.modelProfile.Local:
		return context.WithTimeout(ctx, localTimeout)
	}
	return context.WithTimeout(ctx, hostedTimeout)
}
