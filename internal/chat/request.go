package chat

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"isolate-ls/internal/cache"
	"isolate-ls/internal/job"
	"isolate-ls/internal/model"
)

// remedies stand in for those that are meant for a subagent's run.
var remedies = map[model.FaultKind]string{model.Overflow: compactAdvice, model.NoTools: "name a model that can call tools in ISOLATE_CHAT_MODEL"}

// nextReply shows a reply as it is written, and stores it. With an error, said is how far it got.
func (x *exchange) nextReply(ctx context.Context) (reply model.Reply, said string, err error) {
	var text strings.Builder
	reply, err = x.request(ctx, func(piece string) {
		if text.Len() == 0 && x.hasSpoken {
			x.emit(Event{Kind: Text, Text: "\n\n"})
		}
		text.WriteString(piece)
		x.hasSpoken = true
		x.emit(Event{Kind: Text, Text: piece})
	})
	if fault, ok := errors.AsType[*model.Error](err); ok && remedies[fault.Kind] != "" {
		err = &model.Error{Kind: fault.Kind, Message: fault.Message, Remedy: remedies[fault.Kind]}
	}
	if err != nil {
		return reply, text.String(), err
	}
	return reply, "", x.c.add(record{Message: &reply.Message, Usage: new(usage(reply.Usage))})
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
	timeout := cmp.Or(x.engine.Settings.Timeout, job.LocalTimeout) // an answer may be long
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
