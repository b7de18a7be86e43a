package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"isolate-ls/internal/job"
	"isolate-ls/internal/model"
)

const (
	// roomyContext holds a deep run's prompt, its brief and a few tool results.
	roomyContext = 8192
	// trialReplyTokens leaves room for hidden reasoning.
	trialReplyTokens = 1024
	// leastReplyTokens is the lowest limit that every provider takes.
	leastReplyTokens = 16
	// fillerLines make a prompt of over 4,096 tokens, the most that any
	// provider needs before it caches.
	fillerLines = 450
)

func checkModel(ctx context.Context, j *job.Job) []HealthCheck {
	switch {
	case j.ModelError != nil:
		return []HealthCheck{failedCheck("model", j.ModelError)}
	case j.Model == nil:
		return []HealthCheck{{"model", Warned, "none is named, so only the index answers and nothing was contacted",
			"set ISOLATE_MODEL, or model in config.toml, to ollama/qwen3, openai/…, anthropic/… or another; add ISOLATE_BASE_URL for your own server"}}
	}
	j.Report("Trying " + j.Model.Name())
	profile := j.Profile(ctx)
	ctx, cancel := j.WithDeadline(ctx, profile)
	defer cancel()

	request, started := trialRequest(profile), time.Now()
	reply, err := j.Model.Complete(ctx, request)
	if model.IsKind(err, model.NoTools) {
		request.Tools = nil
		reply, err = j.Model.Complete(ctx, request)
	}
	if err != nil {
		return []HealthCheck{failedCheck("model", err)}
	}
	reached := fmt.Sprintf("%s at %s answered in %s", j.Model.Name(), model.Endpoint(j.Model), time.Since(started).Round(time.Millisecond))
	return []HealthCheck{
		{"model", Healthy, reached, ""},
		checkTools(request, reply),
		// A model that has answered is loaded, so its server now knows its context.
		checkContext(j.Model.Profile(ctx)),
		checkCaching(ctx, j, request),
	}
}

func trialRequest(profile model.Profile) model.Request {
	request := model.Request{
		System:          "This is a test of the connection.",
		Messages:        []model.Message{{Role: model.User, Text: `Call the search tool with the query "retry".`}},
		MaxOutputTokens: trialReplyTokens, CacheKey: "isolate-doctor",
	}
	if !profile.Local && (profile.ContextTokens == 0 || profile.ContextTokens >= roomyContext) {
		request.System += strings.Repeat("\nThis line only makes the prompt long enough to cache.", fillerLines)
	}
	if profile.CallsTools {
		request.Tools = []model.Tool{{
			Name: "search", Description: "Search the code.",
			Schema: json.RawMessage(`{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}`),
		}}
	}
	return request
}

func failedCheck(name string, err error) HealthCheck {
	if fault, isFault := errors.AsType[*model.Error](err); isFault && fault.Remedy != "" {
		return HealthCheck{name, Failed, fault.Message, fault.Remedy}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return HealthCheck{name, Failed, "no answer came in time", "see the server's log, or raise the timeout setting"}
	}
	return HealthCheck{name, Failed, err.Error(), "check the model's settings"}
}

func checkTools(request model.Request, reply model.Reply) HealthCheck {
	switch {
	case len(request.Tools) == 0:
		return HealthCheck{"tools", Warned, "the server says that the model cannot call tools, so lookups use depth quick",
			"for deep lookups, reviews and high stakes, name a model that can; llama-server needs --jinja"}
	case len(reply.Message.ToolCalls) == 0:
		return HealthCheck{"tools", Warned, "the model was asked to call a tool, and did not",
			"set depth to quick, or name a model that is trained to call tools"}
	}
	return HealthCheck{"tools", Healthy, "the model calls tools", ""}
}

func checkContext(profile model.Profile) HealthCheck {
	size := fmt.Sprintf("%d tokens", profile.ContextTokens)
	switch {
	case profile.ContextTokens == 0 && profile.Local:
		return HealthCheck{"context", Warned, "the server does not say how large it is", "set context_tokens, so that runs are fitted to it"}
	case profile.ContextTokens == 0:
		return HealthCheck{"context", Healthy, "not reported; a run sheds old tool output if the provider refuses it as too long", ""}
	case profile.ContextTokens < roomyContext:
		return HealthCheck{"context", Warned, size + ", so a deep run can hold little at a time",
			fmt.Sprintf("give it %d or more: OLLAMA_CONTEXT_LENGTH, llama-server's --ctx-size, and context_tokens if you set that", roomyContext)}
	}
	return HealthCheck{"context", Healthy, size, ""}
}

// checkCaching repeats a request that has been answered.
func checkCaching(ctx context.Context, j *job.Job, request model.Request) HealthCheck {
	request.MaxOutputTokens = leastReplyTokens
	reply, err := j.Model.Complete(ctx, request)
	switch cached := reply.Usage.Cached; {
	case err != nil:
		return failedCheck("caching", err)
	case cached == nil:
		return HealthCheck{"caching", Warned, "the server does not report cached tokens",
			"none is needed: it may cache anyway, and receipts say null"}
	case *cached == 0:
		return HealthCheck{"caching", Warned, "no token of a repeated prompt was cached",
			"try again, as a cache may take a moment; else see whether the provider caches for this model"}
	default:
		return HealthCheck{"caching", Healthy, fmt.Sprintf("%d tokens of a repeated prompt were cached", *cached), ""}
	}
}
