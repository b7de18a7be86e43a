package job

import (
	"cmp"
	"context"
	"sync"
	"time"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/history"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/model"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/subagent"
)

// The bounds of a run where the settings give none. A local model is slower,
// and needs more turns, but costs nothing.
const (
	HostedTurns   = 8
	LocalTurns    = 16
	HostedTimeout = 2 * time.Minute
	LocalTimeout  = 10 * time.Minute
)

// A Job is what all the steps of one request share: a snapshot, a clock and a budget.
type Job struct {
	Env
	View  *index.View
	Scope index.Scope
	// OfRevision says that the view is not the working tree's, and ends with the job.
	OfRevision bool
	// HasSearched has the receipt say which vectors there were.
	HasSearched bool
	// ReadBytes is for the receipt. Subagents add to it.
	ReadBytes int

	started     time.Time
	embedFailed bool
	// parent, if there is one, has the budget that this job spends.
	parent *Job
	meter  subagent.Meter
	pace   pacer

	// While subagents run side by side, mu guards ReadBytes and all below.
	mu sync.Mutex
	// asked says that a subagent ran, paid that one sent a request, and reused
	// that one answered without.
	asked, paid, reused bool
	sent                []string
	dropped             int
	warnings            []string
	faults              []error
}

// New returns a job that has no view yet.
func New(env Env) *Job {
	return &Job{Env: env, started: time.Now(), meter: subagent.Meter{Limit: env.Settings.MaxCommandTokens}}
}

// Start brings the index up to date, for a job that is confined to these paths.
func Start(ctx context.Context, env Env, in ...string) (j *Job, err error) {
	j = New(env)
	if j.Scope, err = env.ScopeOf(in...); err != nil {
		return nil, err
	}
	if j.View, err = env.View(ctx, env.Buffers, env.Progress); err != nil {
		return nil, err
	}
	return j, nil
}

// Embed makes the vectors that are missing, for a user who asked to wait for
// them. If that fails, words still answer. The job's time starts afterwards.
func (j *Job) Embed(ctx context.Context) error {
	if _, err := j.EmbedView(ctx, j.View, j.Progress); err != nil && ctx.Err() == nil {
		j.Warn(meaningWarning(err))
		j.embedFailed = true
	}
	j.started = time.Now()
	return ctx.Err()
}

func meaningWarning(err error) string { return "search by meaning: " + err.Error() }

// Child returns a job with a receipt of its own, on this one's snapshot and budget.
func (j *Job) Child(progress func(step string)) *Job {
	child := &Job{Env: j.Env, View: j.View, Scope: j.Scope, started: time.Now(), parent: j}
	child.Progress = progress
	return child
}

// WithDeadline gives ctx the deadline of the whole job.
func (j *Job) WithDeadline(ctx context.Context, profile model.Profile) (context.Context, context.CancelFunc) {
	if j.parent != nil && j.Settings.Timeout > 0 {
		// A timeout that the user set is for all the children; the default one is for each.
		return j.parent.WithDeadline(ctx, profile)
	}
	return context.WithDeadline(ctx, j.started.Add(cmp.Or(j.Settings.Timeout, DefaultTimeout(profile))))
}

// DefaultTimeout is for when the settings give none.
func DefaultTimeout(profile model.Profile) time.Duration {
	if profile.Local {
		return LocalTimeout
	}
	return HostedTimeout
}

// Profile asks after the model within the job's time.
func (j *Job) Profile(ctx context.Context) model.Profile {
	ctx, cancel := j.WithDeadline(ctx, model.Profile{})
	defer cancel()
	return j.Model.Profile(ctx)
}

// Task prepares a subagent's run, within the job's limits.
func (j *Job) Task(agent subagent.Agent, brief subagent.Brief, profile model.Profile) subagent.Task {
	turns := HostedTurns
	if profile.Local {
		turns = LocalTurns
	}
	return subagent.Task{
		Agent: agent, Brief: brief, Model: j.Model, View: j.View, Scope: j.Scope, History: history.NewReader(j.Workspace()),
		MaxTurns: cmp.Or(j.Settings.MaxTurns, turns), MaxTokens: j.Settings.MaxRunTokens,
		Meter: &j.meter, Progress: j.Progress, Trace: j.Trace,
	}
}

// Lowest returns limit, or other if that is set and lower.
func Lowest(limit, other int) int { return min(limit, cmp.Or(other, limit)) }

// Examine works out rivals and check lines. It spends least on the guesses, which are seldom read.
func (j *Job) Examine(ctx context.Context, findings []finding.Finding) error {
	const examinedInFull = 3
	graph := xref.New(j.View)
	return parallel.Each(len(findings), func(at int) error {
		effort := finding.Usual
		if f := findings[at]; at > 0 && f.Severity == "" && (f.Confidence == finding.Low || at >= examinedInFull) {
			effort = finding.Glance
		}
		return effort.Examine(ctx, graph, &findings[at])
	})
}
