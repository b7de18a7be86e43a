package subagent

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent/tools"
)

const (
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
	declared := tools.Declarations()
	if a.Reviews {
		declared = tools.ReviewDeclarations()
	}
	return append(slices.DeleteFunc(declared, withheld), a.reportTool())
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
	opening, err := e.opening(ctx)
	if err != nil {
		return err
	}
	e.request = model.Request{System: e.Agent.Prompt, Tools: e.Agent.offered()}
	e.say(opening)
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
		if reports, _ := e.Agent.reportsIn(reply); len(reports) > 0 {
			e.outcome.Hurried, e.outcome.Unsearched = limit != nil, !e.served
			switch {
			case e.Agent.refutes:
				e.judge(ctx, reports[0])
				return ctx.Err()
			case !e.Agent.Reviews:
				e.accept(ctx, reports[0])
			case !e.takeFaults(ctx, reply, limit == nil):
				continue
			}
			if limit != nil && len(reports[0].Claims) == 0 {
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

func (e *explorer) opening(ctx context.Context) (string, error) {
	page, err := e.Brief.Opening(ctx, e.box)
	if err != nil {
		return "", err
	}
	writeClaims(page, e.Claims)
	e.box.Briefed = page
	return e.show(page), nil
}

// shrinkBrief writes the brief again for the smallest usual context, after it
// overflowed one of unknown size. It reports whether that made it shorter.
func (e *explorer) shrinkBrief(ctx context.Context) bool {
	const smallPageBytes = 2048
	if e.Brief.Candidates == nil || e.box.MaxBytes <= smallPageBytes {
		return false
	}
	was := e.box.Briefed.String()
	e.box.MaxBytes = smallPageBytes
	opening, err := e.opening(ctx)
	if err != nil || len(opening) >= len(was) {
		return false
	}
	model.DropThinking(e.request.Messages)
	e.request.Messages[0].Text = opening + strings.TrimPrefix(e.request.Messages[0].Text, was)
	return true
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
		if overflowed := model.IsKind(err, model.Overflow); !overflowed || !e.window.evictHalf(e.request.Messages) && !e.shrinkBrief(ctx) {
			e.outcome.Unfit = model.IsKind(err, model.NoTools) || overflowed && !e.served
			return reply, err
		}
	}
}

// reportsIn returns the reply's sound reports, and counts the others. Small
// models write one as their text.
func (a Agent) reportsIn(reply model.Reply) (reports []*report, malformed int) {
	for _, call := range reply.Message.ToolCalls {
		if call.Name != reportTool.Name {
			continue
		}
		if r, err := a.parseReport(call.Arguments); err == nil {
			reports = append(reports, r)
		} else {
			malformed++
		}
	}
	if written, ok := model.RepairJSON(reply.Message.Text); ok && len(reply.Message.ToolCalls) == 0 && !reply.Truncated {
		if r, err := a.parseReport(written); err == nil {
			reports = append(reports, r)
		}
	}
	return reports, malformed
}
