package subagent

import (
	"context"
	"fmt"
	"slices"

	"isolate-ls/internal/model"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/subagent/tools"
)

const maxParallelCalls = 8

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
	box.MaxBytes = min(box.MaxBytes, e.window.shareOf(e.request, min(len(calls), maxParallelCalls)))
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
			if search := redact.Text(tools.Describe(calls[at])); !page.Failed && tools.IsSearch(calls[at]) && !slices.Contains(e.outcome.Searched, search) {
				e.outcome.Searched = append(e.outcome.Searched, search)
			}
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
		_, err := e.Agent.parseReport(call.Arguments)
		return fmt.Sprintf("Error: %v.", err)
	case at >= maxParallelCalls:
		return fmt.Sprintf("Error: at most %d calls a turn. Make this one again in your next turn.", maxParallelCalls)
	case repeated && !e.window.evicted[earlier]:
		return "Error: you made this very call before, and its result is above. Try something else, or call report."
	}
	return ""
}
