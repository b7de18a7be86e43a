package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"isolate-ls/internal/config"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/model"
)

// ChatModel returns the model that holds the main conversation. It contacts nothing.
func (e *Engine) ChatModel() (model.Model, error) {
	s := e.settings
	switch {
	case s.ChatModel == "" && e.model == nil && e.modelError == nil:
		return nil, errors.New("the chat needs a model: name one with ISOLATE_MODEL=ollama/qwen3, or openai/…, anthropic/… and others, or as model in your config.toml")
	case s.ChatModel == "":
		return e.model, e.modelError
	}
	chosen := model.Config{Name: s.ChatModel, LoopbackOnly: s.LoopbackOnly, MaxReplyTokens: s.MaxReplyTokens, Getenv: e.workspace.Getenv}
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

// ChatLimits bound one turn of the chat. Each job that it starts has its own.
type ChatLimits struct {
	Requests, Tokens int
	// Timeout is for one request, whose answer may be long.
	Timeout time.Duration
}

// ChatLimits returns the limits that the settings give.
func (e *Engine) ChatLimits() ChatLimits {
	s := e.settings
	return ChatLimits{Requests: cmp.Or(s.MaxTurns, localTurns), Tokens: s.MaxCommandTokens, Timeout: cmp.Or(s.Timeout, localTimeout)}
}

// AtOnce returns how many of some jobs can run together without spending their
// time in a local server's queue.
func (e *Engine) AtOnce(ctx context.Context, jobs int) int {
	if jobs < 2 || e.model == nil || e.modelError != nil {
		return jobs
	}
	return lowered(jobs, e.model.Profile(ctx).Slots)
}

// ChatFolder returns where this workspace's conversations are kept. It may not exist.
func (e *Engine) ChatFolder() (string, error) {
	state, err := config.StateDir(e.workspace.Getenv)
	if err != nil {
		return "", fmt.Errorf("there is no folder to keep conversations in: %w", err)
	}
	folder := filepath.Join(state, "chats", e.folderName())
	if _, err := e.workspace.Rel(folder); err == nil {
		return "", fmt.Errorf("conversations would be searched, as %s is inside the workspace; set XDG_STATE_HOME to a folder outside it", state)
	}
	return folder, nil
}

// A Glance is the workspace at one moment, for the reading that the chat does itself.
type Glance struct {
	View *index.View
	job  *job
}

// Glance brings the index up to date.
func (e *Engine) Glance(ctx context.Context, buffers map[string]string, progress func(string)) (*Glance, error) {
	j, err := e.startJob(ctx, nil, buffers, progress)
	if err != nil {
		return nil, err
	}
	return &Glance{View: j.view, job: j}, nil
}

// Agents lists the agents that Ask can run, each as "name: description".
func (g *Glance) Agents() (lines []string) {
	for _, agent := range g.job.loadAgents(g.View.Snapshot()).agents {
		lines = append(lines, agent.Name+": "+oneLine(agent.Description))
	}
	return lines
}

// Standing returns the findings with these IDs as they stand now, but for the expired.
func (g *Glance) Standing(ctx context.Context, ids []string) ([]finding.Finding, error) {
	verdicts, err := g.job.verdicts(ctx)
	if err != nil {
		return nil, err
	}
	records, err := g.job.recordsOf(ids, verdicts)
	if err != nil {
		return nil, err
	}
	standings, err := g.job.follow(ctx, records)
	return findingsOf(standings), err
}
