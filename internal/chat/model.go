package chat

import (
	"context"
	"fmt"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/model"
)

// Model returns the model that holds the main conversation. It contacts nothing.
func Model(e *engine.Engine) (model.Model, error) {
	s := e.Settings
	switch {
	case s.ChatModel == "" && e.Model == nil && e.ModelError == nil:
		return nil, &model.Error{
			Kind:    model.BadConfig,
			Message: "the chat needs a model: name one with ISOLATE_MODEL=ollama/qwen3, or openai/…, anthropic/… and others, or as model in your config.toml",
		}
	case s.ChatModel == "":
		return e.Model, e.ModelError
	}
	chosen := model.Config{Name: s.ChatModel, LoopbackOnly: s.LoopbackOnly, MaxReplyTokens: s.MaxReplyTokens, Getenv: e.Workspace().Getenv}
	// A key that was set for one provider must never reach another.
	if s.Model == "" || model.SameProvider(s.Model, s.ChatModel) {
		chosen.BaseURL, chosen.APIKey, chosen.APIKeyCommand = s.BaseURL, s.APIKey, s.APIKeyCommand
		chosen.API, chosen.ReasoningEffort, chosen.ContextTokens = s.API, s.ReasoningEffort, s.ContextTokens
	}
	m, err := model.New(chosen)
	if err != nil {
		return nil, fmt.Errorf("chat_model: %w", err)
	}
	return m, nil
}

// atOnce returns how many of some jobs can run together without spending their
// time in a local server's queue.
func atOnce(ctx context.Context, e *engine.Engine, jobs int) int {
	if jobs < 2 || e.Model == nil || e.ModelError != nil {
		return jobs
	}
	return job.Lowest(jobs, e.Model.Profile(ctx).Slots)
}
