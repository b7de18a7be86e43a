package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/review"
	"isolate-ls/internal/subagent"
)

// faultQuestion is all that a refuter learns of the review's aim, and the same
// for every one, so that its answer can be reused.
const faultQuestion = "Which of these defects does the code have?"

// refute has a fresh subagent test some of a part's faults, and adds those that
// it cannot rule out to the outcome.
func (r *run) refute(ctx context.Context, part *review.Part, faults []review.Fault, rejected []finding.Finding, outcome *partOutcome) error {
	ctx, cancel := r.forOneStep(ctx)
	defer cancel()
	claims := findingsOf(faults)
	brief := part.Evidence(claims)
	brief.Goal = faultQuestion
	for at, f := range claims {
		if old, resembles := resembled(f, rejected); resembles {
			brief.Facts = append(brief.Facts, fmt.Sprintf(
				"A person rejected this about the code of claim %d: %q. Set distinct to true if the claim is another defect.", at+1, old.Why))
		}
	}
	task := r.Task(subagent.FaultRefuter, brief, r.modelProfile)
	task.Claims = claims
	tested, err := r.TestClaims(ctx, task, r.NoCache)
	if err != nil {
		return err
	}
	if tested.Shortfall != "" {
		part.Shortfall = cmp.Or(part.Shortfall, "a second subagent could not test every finding")
	}
	for at, f := range claims {
		switch old, resembles := resembled(f, rejected); {
		case f.Challenge == finding.Refuted:
			outcome.refuted++
		case resembles && !tested.Verdicts[at].Distinct && (old.Overlaps(f.Place) || f.Challenge == finding.Held):
			// On its own line, a person's verdict stands until it is shown to be about something else.
			outcome.rejected++
		default:
			outcome.held = append(outcome.held, review.Fault{Finding: f, Pass: faults[at].Pass})
		}
	}
	return nil
}

// wasRejected reports whether a person has rejected much the same words about the same line.
func wasRejected(f finding.Finding, rejected []finding.Finding) bool {
	return slices.ContainsFunc(rejected, func(old finding.Finding) bool { return old.Overlaps(f.Place) && review.Alike(old.Why, f.Why) })
}

// resembled returns a rejected finding that f may repeat in other words, or at
// another line. Only a model can tell, but a graver fault is always a new one.
func resembled(f finding.Finding, rejected []finding.Finding) (finding.Finding, bool) {
	for _, old := range rejected {
		if old.Severity.AtLeast(f.Severity) && (old.Overlaps(f.Place) || review.InOneDefinition(old, f) && review.Alike(old.Why, f.Why)) {
			return old, true
		}
	}
	return finding.Finding{}, false
}

func findingsOf(faults []review.Fault) []finding.Finding {
	findings := make([]finding.Finding, len(faults))
	for at, f := range faults {
		findings[at] = f.Finding
	}
	return findings
}
