package doctor

import (
	"context"
	"errors"

	"isolate-ls/internal/job"
	"isolate-ls/internal/model"
)

// TryModel reports why the named model does not answer one short request, which
// holds nothing of the workspace.
func TryModel(ctx context.Context, env job.Env) error {
	switch {
	case env.ModelError != nil:
		return env.ModelError
	case env.Model == nil:
		return errors.New("none is named")
	}
	j := job.New(env)
	ctx, cancel := j.WithDeadline(ctx, j.Profile(ctx))
	defer cancel()
	_, err := env.Model.Complete(ctx, model.Request{
		System: "This is a test of the connection.", Messages: []model.Message{{Role: model.User, Text: "Say OK."}}, MaxOutputTokens: trialReplyTokens,
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("no answer came in time")
	}
	return err
}
