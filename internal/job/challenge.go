package job

import (
	"cmp"
	"context"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/subagent"
)

// Challenge has a fresh subagent try to refute findings, and sets each one's
// Challenge. It is safe to call side by side, and fails only if ctx is cancelled.
func (j *Job) Challenge(ctx context.Context, question string, findings []finding.Finding, noCache bool) error {
	switch {
	case len(findings) == 0:
		return nil
	case j.ModelError != nil:
		j.LeaveUntested(findings, j.ModelError.Error())
		return nil
	case j.Model == nil:
		j.LeaveUntested(findings, "that needs a model, and none is named in ISOLATE_MODEL")
		return nil
	}
	profile := j.Profile(ctx)
	if !profile.CallsTools {
		j.LeaveUntested(findings, "the model cannot call tools")
		return ctx.Err()
	}
	task := j.Task(subagent.Refuter, subagent.Brief{Goal: question}, profile)
	task.Claims = findings
	_, err := j.TestClaims(ctx, task, noCache)
	return err
}

// TestClaims runs a refuter's task, and writes each verdict into its claim. The
// outcome has a verdict for every claim, even if it fell short.
func (j *Job) TestClaims(ctx context.Context, task subagent.Task, noCache bool) (*subagent.Outcome, error) {
	outcome, err := j.Explore(ctx, task, noCache)
	if err != nil {
		return nil, err
	}
	if outcome.Shortfall != "" {
		j.LeaveUntested(task.Claims, outcome.Warning())
		outcome.Verdicts = slices.Repeat([]subagent.Verdict{{Challenge: finding.Untested}}, len(task.Claims))
		return outcome, nil
	}
	for at, verdict := range outcome.Verdicts {
		f := &task.Claims[at]
		f.Challenge, f.Severity = verdict.Challenge, cmp.Or(verdict.Severity, f.Severity)
		if verdict.Evidence != nil {
			f.Related = append(slices.Clip(f.Related), *verdict.Evidence)
		}
		if f.Challenge == finding.Untested {
			j.Warn("the second subagent gave no clear verdict on the findings marked untested")
		}
	}
	return outcome, nil
}

// LeaveUntested marks findings that no subagent could challenge, and warns of why.
func (j *Job) LeaveUntested(findings []finding.Finding, reason string) {
	for at := range findings {
		findings[at].Challenge = finding.Untested
	}
	j.Warn("no second subagent tested the findings: " + reason)
}
