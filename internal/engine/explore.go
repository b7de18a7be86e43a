package engine

import (
	"context"
	"fmt"
	"path/filepath"

	"isolate-ls/internal/cache"
	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent"
)

// A runFunc is a kind of run: subagent.Explore or subagent.Quick.
type runFunc func(context.Context, subagent.Task) (*subagent.Outcome, error)

// explore runs a subagent through the answer cache, and accounts for it. It is
// safe to call side by side, and fails only if ctx is cancelled.
func (j *job) explore(ctx context.Context, task subagent.Task, noCache bool) (*subagent.Outcome, error) {
	return j.runCached(ctx, subagent.Explore, task, noCache)
}

func (j *job) runCached(ctx context.Context, run runFunc, task subagent.Task, noCache bool) (*subagent.Outcome, error) {
	profile := j.profile(ctx)
	if _, timed := ctx.Deadline(); !timed {
		var cancel context.CancelFunc
		ctx, cancel = j.bounded(ctx, profile)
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
			j.warnOnce(fmt.Sprintf("the answer could not be kept for reuse: %v", err))
		}
	}
	return outcome, nil
}

// replay returns the stored run's outcome on today's code, or nil if that run
// would now go differently.
func (j *job) replay(ctx context.Context, run runFunc, task subagent.Task) (*subagent.Outcome, error) {
	stored := j.answers().Replay(task.Model)
	task.Model, task.Meter, task.Progress = stored, &subagent.Meter{}, nil
	outcome, err := run(ctx, task)
	if err != nil || !stored.Matched() || outcome.Shortfall != "" {
		return nil, err
	}
	j.account(outcome)
	return outcome, nil
}

func (e *Engine) answers() cache.Answers {
	s := e.settings
	answers := cache.Answers{
		Identity: fmt.Sprintf("%q", []string{e.folderName(), e.model.Name(), model.Endpoint(e.model), s.BaseURL, s.API, s.ReasoningEffort}),
	}
	if e.cacheDir != "" {
		answers.Dir = filepath.Join(e.cacheDir, "answers")
	}
	return answers
}
