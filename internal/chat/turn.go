package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"isolate-ls/internal/job"
	"isolate-ls/internal/model"
	"isolate-ls/internal/redact"
)

// converse is one turn: a message, and requests until the model has answered it.
func (x *exchange) converse(ctx context.Context, text string) error {
	if err := x.prepare(ctx); err != nil {
		return err
	}
	message := redact.Text(text)
	if message != text {
		x.notify("What looks like a secret in your message is masked.")
	}
	opening, err := x.opening(ctx, message)
	if err != nil {
		return err
	}
	if size := len(opening.Message.Text); !x.fits(size) {
		return job.BadInput("nothing was sent, as this would make about %d tokens and the model's window of %d has no room for them and an answer: %s",
			x.c.tokensWith(size), x.profile.ContextTokens, x.waysToShrink())
	}
	if err := x.c.add(opening); err != nil {
		return err
	}
	if said, err := x.answer(ctx); err != nil {
		_ = x.c.endTurn(redact.Text(said)) // if this cannot be stored either, the next turn does it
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
	if x.reader, err = job.Start(ctx, x.env(ctx, x.step)); err != nil {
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

// answer returns, with an error, what the model had said of an unfinished reply.
func (x *exchange) answer(ctx context.Context) (said string, err error) {
	maxRequests, maxTokens := cmp.Or(x.engine.Settings.MaxTurns, job.LocalTurns), x.engine.Settings.MaxCommandTokens
	log := &callLog{made: map[string]bool{}}
	// lastReason is set once the next request is the last.
	lastReason := lastRequestReason(1, maxRequests, log)
	for number := 1; ; number++ {
		switch {
		case !x.fits(0):
			return "", x.stop(log, fmt.Sprintf("as the conversation has filled the model's window of %d tokens: %s", x.profile.ContextTokens, compactAdvice))
		case int(x.spent.Add(int64(x.c.tokensWith(0)))) > maxTokens:
			return "", x.stop(log, fmt.Sprintf("at its limit of %d tokens (max_command_tokens)", maxTokens))
		}
		reply, said, err := x.nextReply(ctx)
		if err != nil {
			return said, err
		}
		if len(reply.Message.ToolCalls) == 0 {
			x.remarkOn(reply)
			return "", nil
		}
		results, wasLast := x.callTools(ctx, reply, log), lastReason != ""
		if !wasLast {
			if lastReason = lastRequestReason(number+1, maxRequests, log); lastReason != "" {
				results[len(results)-1].Message.Text += "\n\n" + answerNow
			}
		}
		for _, r := range results {
			if err := x.c.add(r); err != nil {
				return "", err
			}
		}
		if ctx.Err() != nil {
			return "", ctx.Err()
		} else if wasLast {
			return "", x.stop(log, lastReason)
		}
	}
}

// lastRequestReason says why the request with this number is a turn's last, or returns "".
func lastRequestReason(number, limit int, log *callLog) string {
	switch {
	case log.isCircling():
		return "as the model kept repeating its calls: ask in other words, or name a stronger model in ISOLATE_CHAT_MODEL"
	case number >= limit:
		return fmt.Sprintf("after %d requests (max_turns): tell the model to go on, if it should", limit)
	}
	return ""
}

// stop ends a turn that has no answer, with what its lookups found. The person
// has seen the results of its delegations already.
func (x *exchange) stop(log *callLog, reason string) error {
	if len(log.lookups) > 0 {
		x.notify("The model gave no answer. This is what it looked up:")
		x.emit(Event{Kind: Listing, Text: log.listing()})
	}
	return errors.New("the turn was stopped " + reason)
}

func (x *exchange) remarkOn(answer model.Reply) {
	switch {
	case answer.Truncated:
		x.notify("The answer was cut at its limit of %d tokens. Ask for the rest.", x.c.frozen.ReplyTokens)
	case answer.UnknownFinish != "":
		x.notify("The provider ended the answer with %q, so it may be incomplete.", answer.UnknownFinish)
	case strings.TrimSpace(answer.Message.Text) == "":
		x.notify("The model's answer was empty.")
	}
}
