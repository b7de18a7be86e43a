package job

import (
	"context"
	"fmt"
	"path/filepath"

	"isolate-ls/internal/cache"
	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent"
)

// A RunFunc is a kind of run, such as subagent.Explore or subagent.Quick.
type RunFunc func(context.Context, subagent.Task) (*subagent.Outcome, error)

// Explore delegates to a subagent that reads with tools.
func (j *Job) Explore(ctx context.Context, task subagent.Task, noCache bool) (*subagent.Outcome, error) {
	return j.Delegate(ctx, subagent.Explore, task, noCache)
}

// Delegate runs a subagent through the answer cache, and accounts for it. It is
// safe to call side by side, and fails only if ctx is cancelled.
func (j *Job) Delegate(ctx context.Context, run RunFunc, task subagent.Task, noCache bool) (*subagent.Outcome, error) {
	if j.parent != nil {
		task.Model, task.Meter = j.meter.Counting(task.Model), &j.parent.meter
		outcome, err := j.parent.Delegate(ctx, run, task, noCache)
		if err == nil {
			j.account(outcome)
		}
		return outcome, err
	}
	profile := j.Profile(ctx)
	if _, timed := ctx.Deadline(); !timed {
		var cancel context.CancelFunc
		ctx, cancel = j.WithDeadline(ctx, profile)
		defer cancel()
	}
	// A trace is for seeing what the model does.
	reuse := !noCache && task.Trace == nil
	if reuse {
		if outcome, err := j.replay(ctx, run, task); outcome != nil || err != nil {
			return outcome, err
		}
	}
	defer j.pace.takeSlot(ctx, profile)()
	recording := j.answers().Record(j.pace.warming(task, profile), reuse)
	defer recording.Close()
	task.Model = recording
	outcome, err := run(ctx, task)
	if err != nil {
		return nil, err
	}
	j.account(outcome)
	if outcome.Shortfall == "" && !outcome.Hurried {
		if err := recording.Keep(); err != nil {
			j.Warn(fmt.Sprintf("the answer could not be kept for reuse: %v", err))
		}
	}
	return outcome, nil
}

// replay returns the stored run's outcome on today's code, or nil if that run
// would now go differently.
func (j *Job) replay(ctx context.Context, run RunFunc, task subagent.Task) (*subagent.Outcome, error) {
	stored := j.answers().Replay(task.Model)
	task.Model, task.Meter, task.Progress = stored, &subagent.Meter{}, nil
	outcome, err := run(ctx, task)
	if err != nil || !stored.Matched() || outcome.Shortfall != "" {
		return nil, err
	}
	j.account(outcome)
	return outcome, nil
}

func (j *Job) answers() cache.Answers {
	s := j.Settings
	answers := cache.Answers{
		Identity: fmt.Sprintf("%q", []string{j.FolderName(), j.Model.Name(), model.Endpoint(j.Model), s.BaseURL, s.API, s.ReasoningEffort}),
	}
	if j.CacheDir != "" {
		answers.Dir = filepath.Join(j.CacheDir, "answers")
	}
	return answers
}
