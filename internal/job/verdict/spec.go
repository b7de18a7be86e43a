// Package verdict has the jobs on findings that were returned before: checking
// them against today's code, and recording what a person says of them.
package verdict

import (
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// exitStale is check's status when a finding no longer stands.
const exitStale = 1

// The jobs. Editors run them on markers, through a session.
var (
	CheckSpec = &job.Spec{
		Name: "check", Summary: "Spot-check findings, or all confirmed ones. Exits 1 if any is stale.", New: func() job.Request { return &Check{} },
		Usage: "[ID…]", Formats: []render.Format{render.Text, render.JSON, render.Vimgrep},
		Tool: &job.Tool{
			Title:       "Spot-check findings",
			Description: "Show earlier findings as they stand now: whether their code moved or changed, their rivals and their callers. Instant.",
		},
	}
	ConfirmSpec = judgeSpec("confirm", finding.Confirmed, "Mark a finding as right: it leads when the question is asked again.")
	RejectSpec  = judgeSpec("reject", finding.Rejected, "Mark a finding as wrong: it is not offered for that question again.")
	ForgetSpec  = &job.Spec{
		Name: "forget", Summary: "Take a verdict back: the finding is a hypothesis again.", New: func() job.Request { return &Forget{} },
		Usage: "ID", Formats: []render.Format{render.Text, render.JSON},
	}
)

func judgeSpec(name string, verdict finding.State, summary string) *job.Spec {
	return &job.Spec{
		Name: name, Summary: summary, New: func() job.Request { return &Judge{Verdict: verdict} },
		Usage: "ID", Formats: []render.Format{render.Text, render.JSON},
	}
}

// Check asks for a spot-check.
type Check struct {
	// IDs may be cut short while they are unambiguous. None means all that were confirmed.
	IDs []string
	// Rejected asks for all that were rejected instead.
	Rejected bool
}

// Params implements job.Request.
func (r *Check) Params() []job.Param {
	return []job.Param{
		{Value: &r.IDs, Name: "ids", Tool: "From earlier results; default: all that the user confirmed"},
		{Value: &r.Rejected, Flag: "rejected", Help: "list the findings that you rejected"},
	}
}

// SetArgs implements job.Request.
func (r *Check) SetArgs(ids []string) error {
	r.IDs = ids
	return nil
}

// Describe implements job.Request.
func (r *Check) Describe() (subject, title string, err error) {
	if r.Rejected && len(r.IDs) > 0 {
		return "", "", job.BadInput("--rejected lists them all, so it takes no ID")
	}
	return strings.Join(r.IDs, " "), "Checking", nil
}

// ExitStatus implements job.Exiter.
func (r *Check) ExitStatus(res *result.Result) int {
	if !r.Rejected && slices.ContainsFunc(res.Findings, func(f finding.Finding) bool { return f.State == finding.Stale }) {
		return exitStale
	}
	return 0
}

// Judge gives a verdict on one finding.
type Judge struct {
	ID      string
	Verdict finding.State
	// Replaced, if it is set, is told the verdicts that this one takes the place of.
	Replaced func([]store.Record)
}

// Params implements job.Request.
func (*Judge) Params() []job.Param { return nil }

// SetArgs implements job.Request.
func (r *Judge) SetArgs(ids []string) (err error) {
	r.ID, err = oneID(ids)
	return err
}

func oneID(ids []string) (string, error) {
	if len(ids) != 1 {
		return "", job.BadInput("give exactly one ID: it ends the first line of each finding")
	}
	return ids[0], nil
}

// Describe implements job.Request.
func (r *Judge) Describe() (subject, title string, err error) {
	return r.ID, "Recording the verdict", nil
}
