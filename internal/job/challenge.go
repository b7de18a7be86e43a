package job

import (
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
		j.LeaveUntested(findings, "high stakes need a model, and none is named in ISOLATE_MODEL")
		return nil
	}
	profile := j.Profile(ctx)
	if !profile.CallsTools {
		j.LeaveUntested(findings, "the model cannot call tools")
		return ctx.Err()
	}
	task := j.Task(subagent.Refuter, subagent.RefutationOf(question, len(findings)), profile)
	task.Claims = findings
	outcome, err := j.Explore(ctx, task, noCache)
	switch {
	case err != nil:
		return err
	case outcome.Shortfall != "":
		j.LeaveUntested(findings, outcome.Warning())
		return nil
	case slices.Contains(outcome.Verdicts, finding.Untested):
		j.Warn("the second subagent gave no clear verdict on the findings marked untested")
	}
	for at, verdict := range outcome.Verdicts {
		findings[at].Challenge = verdict
	}
	return nil
}

// LeaveUntested marks findings that no subagent could challenge, and warns of why.
func (j *Job) LeaveUntested(findings []finding.Finding, reason string) {
	for at := range findings {
		findings[at].Challenge = finding.Untested
	}
	j.Warn("no second subagent tested the findings: " + reason)
}
