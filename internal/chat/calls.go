package chat

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/ask"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/model"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/subagent/tools"
)

const (
	maxCallsAtOnce = 8
	// smallLookupBytes keeps a read that should have been delegated from costing every later turn.
	smallLookupBytes = 4000
	maxBriefWords    = 400
)

// callTools runs a reply's calls side by side, and returns their results in the
// calls' order. Those that finished before a cancel are kept.
func (x *exchange) callTools(ctx context.Context, reply model.Reply, log *callLog) []record {
	calls, refusals := reply.Message.ToolCalls, log.admit(reply)
	pageBytes, running := smallLookupBytes, min(len(calls), maxCallsAtOnce)
	if x.c.inline {
		pageBytes = tools.DefaultBytes
	}
	box := x.box(pageBytes, 1/float64(running+1)) // together they leave most of a small window free
	records := make([]record, len(calls))
	var group parallel.Group
	group.SetLimit(atOnce(ctx, x.engine, running))
	for at, call := range calls {
		r := &records[at]
		r.Message = &model.Message{Role: model.ToolResult, ToolCallID: call.ID, Text: cmp.Or(refusals[at], interruptedCall)}
		group.Go(func() error {
			if refusals[at] != "" || ctx.Err() != nil {
				return nil
			}
			if text, err := x.callTool(ctx, call, box, r); err == nil {
				r.Message.Text = text
			} else if ctx.Err() == nil {
				r.Message.Text = "Error: " + redact.Text(err.Error())
				x.notify("The model's call of %s failed: %v", titleOf(call.Name), err)
			}
			return nil
		})
	}
	_ = group.Wait() // each fault has become a result
	for at, r := range records {
		if len(r.Sent) > 0 {
			log.lookups = append(log.lookups, tools.Describe(calls[at])+"\n"+r.Message.Text)
		}
	}
	return records
}

// callTool returns what the model is told, and puts the rest in r.
func (x *exchange) callTool(ctx context.Context, call model.ToolCall, box *tools.Box, r *record) (text string, err error) {
	var offered []string
	for _, tool := range x.c.frozen.Tools {
		offered = append(offered, tool.Name)
	}
	switch {
	case !slices.Contains(offered, call.Name):
		return "", fmt.Errorf("there is no such tool, only %s", strings.Join(offered, ", "))
	case call.Name == delegateTool.Name:
		if r.Job, err = x.delegate(ctx, call.Arguments); err != nil {
			return "", err
		}
		return r.Job.forModel(), nil
	}
	_, tell := x.progress()
	tell(tools.Describe(call))
	page, err := box.Call(ctx, call)
	r.Sent = slices.Sorted(maps.Keys(page.Shown))
	return page.String(), err
}

// A brief is delegate's arguments. Stored conversations offer these names for ever.
type brief struct {
	Goal                string
	Facts, Files, Hints texts
	Agent               string
	Stakes              finding.Level
	MaxWords            json.Number `json:"max_words"`
}

// texts is a list, which small models also send as its one item.
type texts []string

func (t *texts) UnmarshalJSON(raw []byte) error {
	if bytes.HasPrefix(raw, []byte(`"`)) {
		raw = slices.Concat([]byte("["), raw, []byte("]"))
	}
	err := json.Unmarshal(raw, (*[]string)(t))
	*t = slices.DeleteFunc(*t, func(text string) bool { return strings.TrimSpace(text) == "" })
	return err
}

func (x *exchange) delegate(ctx context.Context, arguments json.RawMessage) (*finished, error) {
	var b brief
	if err := json.Unmarshal(arguments, &b); err != nil || strings.TrimSpace(b.Goal) == "" {
		return nil, job.BadInput("delegate needs a JSON object with a goal; facts, files and hints are lists of texts, and max_words is a number")
	}
	asked, _ := b.MaxWords.Int64() // left out, it follows the settings
	words := int(max(0, min(asked, maxBriefWords)))
	agent := subagent.AgentName(cmp.Or(strings.TrimPrefix(b.Agent, "@"), subagent.Asker.Name))
	shared := find.Brief{Query: b.Goal, Facts: b.Facts, Hints: b.Hints, Stakes: b.Stakes, MaxWords: words}
	if agent == subagent.Finder.Name && len(b.Files) == 0 {
		// As a find, it needs no model when the index is sure.
		return x.perform(ctx, agent+": "+b.Goal, &find.Request{Brief: shared})
	}
	return x.perform(ctx, agent+": "+b.Goal, &ask.Request{Brief: shared, Agent: agent, Files: b.Files})
}
