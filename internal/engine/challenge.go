package engine

import (
	"context"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/subagent"
)

// challenge has a fresh subagent try to refute findings, and sets each one's
// Challenge. It is safe to call side by side, and fails only if ctx is cancelled.
func (j *job) challenge(ctx context.Context, question string, findings []finding.Finding, noCache bool) error {
	switch {
	case len(findings) == 0:
		return nil
	case j.modelError != nil:
		j.leaveUntested(findings, j.modelError.Error())
		return nil
	case j.model == nil:
		j.leaveUntested(findings, "high stakes need a model, and none is named in ISOLATE_MODEL")
		return nil
	}
	profile := j.profile(ctx)
	if !profile.CallsTools {
		j.leaveUntested(findings, "the model cannot call tools")
		return ctx.Err()
	}
	task := j.task(subagent.Refuter, subagent.RefutationOf(question, len(findings)), profile)
	task.Claims = findings
	outcome, err := j.explore(ctx, task, noCache)
	switch {
	case err != nil:
		return err
	case outcome.Shortfall != "":
		j.leaveUntested(findings, outcome.Warning())
		return nil
	case slices.Contains(outcome.Verdicts, finding.Untested):
		j.warnOnce("the second subagent gave no clear verdict on the findings marked untested")
	}
	for at, verdict := range outcome.Verdicts {
		findings[at].Challenge = verdict
	}
	return nil
}

func (j *job) leaveUntested(findings []finding.Finding, reason string) {
	for at := range findings {
		findings[at].Challenge = finding.Untested
	}
	j.warnOnce("no second subagent tested the findings: " + reason)
}

// raiseStakes challenges a lookup's findings. A refuter can be wrong too, so
// what it refutes is marked and goes last, but stays.
func (l *lookup) raiseStakes(ctx context.Context, result *Result) error {
	findings := result.Findings
	switch {
	case result.Status == NotFound || len(findings) == 0:
		return nil
	case result.Status == Partial:
		l.leaveUntested(findings, "the search itself was cut short")
		return nil
	case l.Depth == DepthIndex:
		l.leaveUntested(findings, "depth index calls no model")
		return nil
	}
	if err := l.challenge(ctx, l.Query, findings, l.NoCache); err != nil {
		return err
	}
	leader := findings[0]
	var standing, refuted []finding.Finding
	for _, f := range findings {
		if f.Challenge == finding.Refuted {
			f.Confidence = finding.Low
			refuted = append(refuted, f)
		} else {
			standing = append(standing, f)
		}
	}
	result.Findings = slices.Concat(standing, refuted)
	// The answer was written about the leader.
	if len(standing) == 0 {
		result.Answer = "A second subagent refuted every finding."
	} else if leader.Challenge == finding.Refuted {
		result.Answer = "A second subagent refuted " + nameOf(leader.Place) + ". The best that is left is " + nameOf(standing[0].Place) + "."
	}
	return nil
}
