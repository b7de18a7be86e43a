package subagent

import (
	"context"
	"fmt"
	"slices"
	"time"

	"isolate-ls/internal/model"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/subagent/tools"
)

const (
	maxParallelCalls = 8
	// maxIdleTurns is how many turns in a row may bring nothing new before the
	// report is asked for.
	maxIdleTurns = 2

	lastTurnRequest = "This is your last turn. Call report now with what you have; report no findings if you found nothing."
	cutReminder     = "Your reply was cut off at its limit. Think less, and call a tool or report."
	reportReminder  = "Only a call of the report tool reaches whoever asked. Call report now, or another tool to go on."
)

// Explore runs a subagent that reads with tools until it reports. It fails only
// if ctx is cancelled.
func Explore(ctx context.Context, task Task) (*Outcome, error) {
	return run(ctx, task, func(s *session, ctx context.Context) error {
		return (&explorer{session: s, answered: map[string]int{}}).explore(ctx)
	})
}

// offered returns the tools that the agent may call.
func (a Agent) offered() []model.Tool {
	withheld := func(t model.Tool) bool { return slices.Contains(a.Withheld, t.Name) }
	return append(slices.DeleteFunc(tools.Declarations(), withheld), reportTool)
}

// SharedPrefix returns the text that an exploration has in common with its
// siblings, and so what a provider could cache for them.
func (t Task) SharedPrefix() string {
	prefix := t.Agent.Prompt
	for _, tool := range t.Agent.offered() {
		prefix += tool.Name + tool.Description + string(tool.Schema)
	}
	if t.Brief.Material != nil {
		prefix += t.Brief.Material.String()
	}
	return prefix
}

type explorer struct {
	*session
	request model.Request
	// answered maps each call made to the message that holds its result.
	answered map[string]int
	// served says that some call has been answered with more than an error.
	served bool
	// wasCut says that the last reply ended before the model was done.
	wasCut    bool
	idleTurns int
	slowest   time.Duration
}

func (e *explorer) explore(ctx context.Context) error {
	opening, err := e.Brief.Opening(ctx, e.box)
	if err != nil {
		return err
	}
	writeClaims(opening, e.Claims)
	e.request = model.Request{System: e.Agent.Prompt, Tools: e.Agent.offered()}
	e.say(e.show(opening))
	for turn := 1; ; turn++ {
		limit := e.limitReached(ctx, turn)
		if limit != nil {
			e.say(lastTurnRequest)
		}
		e.tell(fmt.Sprintf("Asking %s (turn %d)", e.Model.Name(), turn))
		reply, err := e.askToFit(ctx)
		if err != nil {
			return err
		}
		if r := reportIn(reply); r != nil {
			e.outcome.Hurried, e.outcome.Unsearched = limit != nil, !e.served
			if len(e.Claims) > 0 {
				e.judge(ctx, r)
			} else {
				e.accept(ctx, r)
			}
			if limit != nil && len(r.Claims) == 0 {
				// Finding nothing before a limit is not finding that nothing is there.
				return limit
			}
			return ctx.Err()
		}
		wasCut := e.wasCut
		e.wasCut = reply.Truncated || isIncomplete(reply) && len(reply.Message.ToolCalls) == 0
		switch {
		case e.wasCut && (wasCut || limit != nil):
			return e.endedEarly(reply)
		case limit != nil:
			e.outcome.Unfit = e.idleTurns >= maxIdleTurns && !e.served
			return limit
		case reply.Truncated && len(reply.Message.ToolCalls) == 0:
			// Its thinking used up the reply. Sent back, that would only take more room.
			e.window.makeRoom(e.request.Messages)
			e.say(cutReminder)
			continue
		}
		if err := e.respond(ctx, reply); err != nil {
			return err
		}
	}
}

// say joins a message that is still unsent, as some chat templates refuse two
// of the user's in a row.
func (e *explorer) say(text string) {
	if last := len(e.request.Messages) - 1; last >= 0 && e.request.Messages[last].Role == model.User {
		e.request.Messages[last].Text += "\n\n" + text
		return
	}
	e.request.Messages = append(e.request.Messages, model.Message{Role: model.User, Text: text})
}

// limitReached says which limit makes this turn the last, or returns nil.
func (e *explorer) limitReached(ctx context.Context, turn int) *stopError {
	twoMore := 2*EstimateTokens(sizeOf(e.request)) + 2*EstimateTokens(e.box.MaxBytes)
	deadline, timed := ctx.Deadline()
	switch {
	case turn >= e.MaxTurns:
		return stop(OutOfTurns, "out of turns: %d a run (max_turns)", e.MaxTurns)
	case e.idleTurns >= maxIdleTurns:
		return stop(NoProgress, "the model went round in circles without reporting")
	case e.spent+twoMore > e.MaxTokens:
		return e.outOfRunTokens()
	case !e.Meter.affords(twoMore):
		return e.outOfCommandTokens()
	case timed && time.Until(deadline) < 2*e.slowest:
		return errOutOfTime
	}
	return nil
}

// askToFit evicts old tool output before the context overflows, and again if
// the provider says that it has.
func (e *explorer) askToFit(ctx context.Context) (model.Reply, error) {
	started := time.Now()
	defer func() { e.slowest = max(e.slowest, time.Since(started)) }()
	if err := e.window.fit(e.request); err != nil {
		e.outcome.Unfit = !e.served
		return model.Reply{}, err
	}
	for {
		reply, err := e.ask(ctx, e.request)
		if overflowed := model.IsKind(err, model.Overflow); !overflowed || !e.window.evictHalf(e.request.Messages) {
			e.outcome.Unfit = model.IsKind(err, model.NoTools) || overflowed && !e.served
			return reply, err
		}
	}
}

// reportIn returns the reply's report, if it has a sound one. Small models
// write it as their text.
func reportIn(reply model.Reply) *report {
	for _, call := range reply.Message.ToolCalls {
		if r, err := parseReport(call.Arguments); call.Name == reportTool.Name && err == nil {
			return r
		}
	}
	if written, ok := model.RepairJSON(reply.Message.Text); ok && len(reply.Message.ToolCalls) == 0 && !reply.Truncated {
		if r, err := parseReport(written); err == nil {
			return r
		}
	}
	return nil
}

// respond appends the reply and a result for each of its calls, run side by side.
func (e *explorer) respond(ctx context.Context, reply model.Reply) error {
	calls := reply.Message.ToolCalls
	e.request.Messages = append(e.request.Messages, reply.Message)
	e.window.addThinking(reply)
	e.idleTurns++
	if len(calls) == 0 {
		e.say(reportReminder)
		return nil
	}
	first := len(e.request.Messages)
	pages := make([]*tools.Page, len(calls))
	box := *e.box
	box.MaxBytes = e.window.shareOf(e.request, min(len(calls), maxParallelCalls))
	group, ctx := parallel.WithContext(ctx)
	for at, call := range calls {
		refusal := e.refusalOf(call, at, reply.Truncated && at == len(calls)-1)
		e.request.Messages = append(e.request.Messages, model.Message{Role: model.ToolResult, ToolCallID: call.ID, Text: refusal})
		if refusal != "" {
			continue
		}
		e.answered[call.Key()], e.idleTurns = first+at, 0
		e.tell(tools.Describe(call))
		group.Go(func() (err error) {
			pages[at], err = box.Call(ctx, call)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for at, page := range pages {
		if page != nil {
			e.request.Messages[first+at].Text = e.show(page)
			e.served = e.served || !page.Failed
		}
	}
	return nil
}

// refusalOf says why a call is not run and how to mend it, or returns "".
func (e *explorer) refusalOf(call model.ToolCall, at int, truncated bool) string {
	earlier, repeated := e.answered[call.Key()]
	switch {
	case truncated:
		return "Error: your reply was cut off in this call. Make it again, shorter."
	case call.Name == reportTool.Name:
		_, err := parseReport(call.Arguments)
		return fmt.Sprintf("Error: %v.", err)
	case at >= maxParallelCalls:
		return fmt.Sprintf("Error: at most %d calls a turn. Make this one again in your next turn.", maxParallelCalls)
	case repeated && !e.window.evicted[earlier]:
		return "Error: you made this very call before, and its result is above. Try something else, or call report."
	}
	return ""
}
