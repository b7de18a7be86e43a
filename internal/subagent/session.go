package subagent

import (
	"context"
	"errors"
	"maps"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent/tools"
)

// Task is one subagent's job. Its time is bounded by the context's deadline.
type Task struct {
	Agent Agent
	Brief Brief
	Model model.Model
	View  *index.View
	Scope index.Scope
	// History, if set, answers the tool of that name.
	History tools.History
	// Claims are the findings that a Refuter is to test.
	Claims []finding.Finding
	// MaxTurns and MaxTokens bound this run; Meter is shared with its siblings.
	MaxTurns, MaxTokens int
	Meter               *Meter
	// Progress, if set, is told each step, from any goroutine.
	Progress func(step string)
	// Trace, if set, is given the transcript. It is for debugging alone.
	Trace *Trace
}

// Outcome is all that leaves a subagent.
type Outcome struct {
	Answer   string
	Findings []finding.Finding
	// Verdicts says how each of the task's Claims fared.
	Verdicts []Verdict
	// Dropped counts the findings whose quotes were not in their files.
	Dropped int
	// Omitted counts the sound findings beyond the contract's number.
	Omitted int
	// Searched lists the searches that were made, for an absence to cite.
	Searched []string
	// Stop is why there is no report, and Shortfall says so to a person. Fault
	// is the provider's failure behind that, if any.
	Stop      StopReason
	Shortfall string
	Fault     error
	// Unfit says that the model cannot explore at all: it calls no tools, or
	// the brief overflows its context. A quick run may still work.
	Unfit bool
	// Unsearched says that the model reported before any of its calls had worked.
	Unsearched bool
	// Hurried says that a limit forced the report.
	Hurried bool
	// Asked says that a request may have left: it was neither answered from the
	// cache nor refused before a server was reached.
	Asked bool
	// Sent lists the files whose content went to the model.
	Sent []string
	// ReadBytes is the size of the brief and of all tool output.
	ReadBytes int
}

// Warning returns the shortfall with its remedy, if one is known.
func (o *Outcome) Warning() string {
	if o.Fault != nil {
		return o.Fault.Error()
	}
	return o.Shortfall
}

// A session is the state that both kinds of run share.
type session struct {
	Task
	box     *tools.Box
	window  *window
	spent   int
	shown   map[string][]syntax.Span
	unsent  []*tools.Page
	outcome *Outcome
	traceID int
	// replyLimit is the last request's.
	replyLimit int
}

// ToolBox returns the tools as a run of the task has them.
func (t Task) ToolBox(ctx context.Context) *tools.Box {
	return &tools.Box{
		View: t.View, Scope: t.Scope, Withheld: t.Agent.Withheld,
		MaxBytes: windowOf(t.Model.Profile(ctx)).pageBytes(), ShowsBodies: true, History: t.History, Before: t.Brief.Before,
	}
}

// run frames a conversation. Only cancellation is an error: any other early
// end is a Shortfall, so that the caller can fall back on the index.
func run(ctx context.Context, task Task, converse func(*session, context.Context) error) (*Outcome, error) {
	s := &session{
		Task: task, box: task.ToolBox(ctx), window: windowOf(task.Model.Profile(ctx)),
		shown: map[string][]syntax.Span{}, outcome: &Outcome{}, traceID: task.Trace.begin(),
	}
	var short *stopError
	switch err := converse(s, ctx); {
	case errors.Is(ctx.Err(), context.Canceled):
		return nil, ctx.Err()
	case err == nil:
	case ctx.Err() != nil:
		s.outcome.stopped(errOutOfTime)
	case errors.As(err, &short):
		s.outcome.stopped(short)
	default:
		s.outcome.Stop, s.outcome.Shortfall, s.outcome.Fault = ModelFailed, "the model failed", err
		if fault := (*model.Error)(nil); errors.As(err, &fault) {
			s.outcome.Shortfall += ": " + fault.Message
		}
	}
	return s.outcome, nil
}

func (s *session) tell(step string) {
	if s.Progress != nil {
		s.Progress(step)
	}
}

// show returns a page's text, which is about to be sent.
func (s *session) show(page *tools.Page) string {
	s.unsent = append(s.unsent, page)
	return page.String()
}

// ask makes one request, within the budgets.
func (s *session) ask(ctx context.Context, request model.Request) (model.Reply, error) {
	s.replyLimit = s.window.replyTokens(request)
	request.MaxOutputTokens, request.CacheKey = s.replyLimit, "isolate-"+s.Agent.Name
	tokens := EstimateTokens(sizeOf(request))
	if s.spent+tokens > s.MaxTokens {
		return model.Reply{}, s.outOfRunTokens()
	}
	if err := ctx.Err(); err != nil {
		return model.Reply{}, err
	}
	if !s.Meter.reserve(tokens) {
		return model.Reply{}, s.outOfCommandTokens()
	}
	defer s.Meter.release(tokens)
	for _, page := range s.unsent {
		s.outcome.ReadBytes += len(page.String())
		for path, spans := range page.Shown {
			s.shown[path] = append(s.shown[path], spans...)
		}
	}
	s.unsent = nil

	reply, err := s.Model.Complete(ctx, request)
	s.Trace.exchange(s.traceID, request, reply, err)
	if !reply.Reused && model.WasSent(err) {
		s.outcome.Asked, s.outcome.Sent = true, slices.Sorted(maps.Keys(s.shown))
	}
	if model.IsKind(err, model.Overflow) && s.window.stopUsingFreeRoom(s.replyLimit) {
		// Some servers count the limit as taken, and the prompt may be denser than we guessed.
		return s.ask(ctx, request)
	} else if err != nil {
		return reply, err
	}
	used := countOr(reply.Usage.Input, tokens) + countOr(reply.Usage.Output, EstimateTokens(sizeOfMessage(reply.Message)))
	s.spent += used
	if !reply.Reused {
		s.Meter.record(reply.Usage, used)
	}
	s.window.learn(request, reply.Usage)
	return reply, nil
}

func countOr(reported *int, estimate int) int {
	if reported == nil || *reported <= 0 {
		return estimate
	}
	return *reported
}
