// Package jobs is the one list of jobs, which every front end reads.
package jobs

import (
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/ask"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/fleet"
	"isolate-ls/internal/job/history"
	"isolate-ls/internal/job/overview"
	"isolate-ls/internal/job/refs"
	"isolate-ls/internal/job/review"
	"isolate-ls/internal/job/run"
	"isolate-ls/internal/job/verdict"
)

// All is in the order of the help. Another agent gets its tools in this order
// too, so changing it breaks that agent's prompt cache once.
var All = []*job.Spec{
	find.Spec, ask.Spec, fleet.Spec, overview.Spec, review.Spec, run.Spec,
	verdict.CheckSpec, verdict.ConfirmSpec, verdict.RejectSpec, verdict.ForgetSpec, history.Spec, refs.Spec,
}
