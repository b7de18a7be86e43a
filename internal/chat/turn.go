package chat

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"isolate-ls/internal/cache"
	"isolate-ls/internal/model"
	"isolate-ls/internal/workspace"
)

// converse is one turn: a message, and requests until the model has answered it.
func (x *exchange) converse(ctx context.Context, text string) error {
	if err := x.prepare(ctx); err != nil {
		return err
	}
	message := workspace.Redact(text)
	if message != text {
		x.notify("What looks like a secret in your message is masked.")
	}
	opening, err := x.opening(ctx, message)
	if err != nil {
		return err
	}
	if size := len(opening.Message.Text); !x.fits(size) {
		return badInput("nothing was sent, as this would make about %d tokens and the model's window of %d has no room for them and an answer: %s",
			x.c.tokensWith(size), x.profile.ContextTokens, x.waysToShrink())
	}
	if err := x.c.add(opening); err != nil {
		return err
	}
	if said, err := x.answer(ctx); err != nil {
		_ = x.c.endTurn(workspace.Redact(said)) // if this cannot be stored either, the next turn does it
		return err
	}
	x.suggestCompaction()
	return nil
}

// prepare makes the conversation ready for a message from the person.
func (x *exchange) prepare(ctx context.Context) (err error) {
	if x.model, err = x.session.modelFor(x.engine); err != nil {
		return err
	}
	x.profile = x.model.Profile(ctx)
	if x.glance, err = x.engine.Glance(ctx, x.input.Buffers, x.step); err != nil {
		return err
	}
	if x.c.frozen == nil {
		return x.freeze(ctx)
	}
	if x.c.isMidTurn() {
		x.notify("The last turn was interrupted before it was answered.")
	}
	return x.c.endTurn("")
}

// remedies stand in for those that are meant for a subagent's run.
var remedies = map[model.FaultKind]string{model.Overflow: compactAdvice, model.NoTools: "name a model that can call tools in ISOLATE_CHAT_MODEL"}

// answer returns, with an error, what the model had said of an unfinished reply.
func (x *exchange) answer(ctx context.Context) (said string, err error) {
	limits := x.engine.ChatLimits()
	for range limits.Requests {
		switch {
		case !x.fits(0):
			return "", fmt.Errorf("the conversation has filled the model's window of %d tokens: %s", x.profile.ContextTokens, compactAdvice)
		case int(x.spent.Add(int64(x.c.tokensWith(0)))) > limits.Tokens:
			return "", fmt.Errorf("the turn was stopped at its limit of %d tokens (max_command_tokens)", limits.Tokens)
		}
		var text strings.Builder
		reply, err := x.request(ctx, func(piece string) {
			if text.Len() == 0 && x.hasSpoken {
				x.emit(Event{Kind: Text, Text: "\n\n"})
			}
			text.WriteString(piece)
			x.hasSpoken = true
			x.emit(Event{Kind: Text, Text: piece})
		})
		if fault, ok := errors.AsType[*model.Error](err); ok && remedies[fault.Kind] != "" {
			return text.String(), &model.Error{Kind: fault.Kind, Message: fault.Message, Remedy: remedies[fault.Kind]}
		} else if err != nil {
			return text.String(), err
		}
		if err := x.c.add(record{Message: &reply.Message, Usage: new(usage(reply.Usage))}); err != nil {
			return "", err
		}
		switch calls := reply.Message.ToolCalls; {
		case len(calls) > 0:
			if err := x.callTools(ctx, calls); err != nil {
				return "", err
			}
			continue
		case reply.Truncated:
			x.notify("The answer was cut at its limit of %d tokens. Ask for the rest.", x.c.frozen.ReplyTokens)
		case strings.TrimSpace(reply.Message.Text) == "":
			x.notify("The model's answer was empty.")
		}
		return "", nil
	}
	return "", fmt.Errorf("the turn was stopped after %d requests (max_turns): tell the model to go on, if it should", limits.Requests)
}

// request sends the conversation as it stands, past the guard.
func (x *exchange) request(ctx context.Context, onText func(string)) (model.Reply, error) {
	request, destination, isFirst := x.c.request(), x.model.Name(), true
	request.OnText = onText
	request.OnBody = func(body []byte) error {
		defer func() { isFirst = false }()
		return x.guard(destination, body, isFirst)
	}
	if endpoint := model.Endpoint(x.model); endpoint != "" {
		destination += " at " + endpoint
		return x.complete(ctx, request)
	}
	// An editor's model encodes requests out of our sight, so what it is handed is guarded.
	body, err := json.Marshal(map[string]any{"system": request.System, "tools": x.c.frozen.Tools, "messages": request.Messages})
	if err == nil {
		err = request.OnBody(body)
	}
	if err != nil {
		return model.Reply{}, err
	}
	return x.complete(ctx, request)
}

func (x *exchange) complete(ctx context.Context, request model.Request) (model.Reply, error) {
	timeout := x.engine.ChatLimits().Timeout
	bounded, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	reply, err := x.model.Complete(bounded, request)
	if err != nil && ctx.Err() == nil && bounded.Err() != nil {
		err = fmt.Errorf("%s did not finish its answer within %s (timeout)", x.model.Name(), timeout)
	}
	return reply, err
}

// guard compares a request with the last one, and stores its fingerprint before
// it is sent. A break is reported and not refused: it costs money, not truth.
func (x *exchange) guard(destination string, body []byte, isFirstAttempt bool) error {
	prefix, err := cache.PrefixOf(destination, body)
	if err != nil {
		return err
	}
	kept, broke := prefix.After(x.c.prefix)
	if broke != nil {
		x.notify("%s", describeBreak(broke))
	} else if kept == len(prefix) && !isFirstAttempt {
		return nil
	}
	return x.c.add(record{Request: &request{Kept: kept, Added: prefix[kept:], Window: x.profile.ContextTokens}})
}
