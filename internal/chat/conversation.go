package chat

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/model"
)

// A conversation is what its records add up to. It changes only by add.
type conversation struct {
	name   string
	inline bool
	// journal is nil for a branch, which is thrown away.
	journal *journal

	frozen   *frozen
	messages []model.Message
	held     []held
	told     map[string]string
	// findings are those that the messages name, oldest first.
	findings  []finding.Finding
	lastJob   *finished
	successor string
	history   []Event
	ledger
}

// add stores a record and then applies it as read back, so that a restart finds
// exactly what is in memory, even after invalid UTF-8.
func (c *conversation) add(r record) error {
	line, err := json.Marshal(r)
	if err == nil && c.journal != nil {
		err = c.journal.append(header{formatName, formatVersion, c.inline}, append(line, '\n'))
	}
	if err != nil {
		return fmt.Errorf("the conversation cannot be stored: %w", err)
	}
	return c.applyLine(line)
}

func (c *conversation) applyLine(line []byte) error {
	var r record
	switch err := json.Unmarshal(line, &r); {
	case err != nil:
		return err
	case !c.admits(r):
		return errors.New("it does not follow from the lines before")
	}
	if r.Typed != "" {
		c.history = append(c.history, Event{Kind: Typed, Text: r.Typed})
	}
	if r.Job != nil && r.Replaces == 0 {
		c.lastJob = r.Job
		c.history = append(c.history, Event{Kind: Finished, Text: r.Job.Title, Result: r.Job.Result, Delegated: r.Message != nil})
	}
	switch {
	case r.Frozen != nil:
		c.frozen = r.Frozen
		c.unsentBytes += len(line)
	case r.Held != nil:
		if r.Held.job = r.Job; r.Replaces > 0 {
			c.held[r.Replaces-1] = *r.Held
		} else {
			c.held = append(c.held, *r.Held)
		}
	case r.Message != nil:
		c.applyMessage(r)
	case r.Request != nil:
		c.countRequest(*r.Request)
	case r.Successor != "":
		c.successor = r.Successor
		c.history = append(c.history, Event{Kind: Notice, Text: "Compacted into " + r.Successor + "."})
	}
	if c.told == nil {
		c.told = map[string]string{}
	}
	maps.Copy(c.told, r.Told)
	return nil
}

// admits refuses what only damage could have put in a file.
func (c *conversation) admits(r record) bool {
	switch {
	case r.Job != nil && (r.Job.Result == nil || slices.Contains(r.Job.Result.Results, nil)), r.Replaces < 0 || r.Replaces > len(c.held):
		return false
	case r.Message != nil:
		return c.frozen != nil && (len(c.messages) > 0 || r.Message.Role == model.User)
	case r.Request != nil:
		return len(c.messages) > 0 && r.Request.Kept >= 0 && r.Request.Kept <= len(c.prefix)
	}
	return true
}

func (c *conversation) applyMessage(r record) {
	m := *r.Message
	switch m.Role {
	case model.User:
		c.startTurn(r.Typed)
		for _, h := range c.held {
			c.findings = append(c.findings, h.job.findings()...)
			c.countJob(h.job)
		}
		c.held = nil
	case model.Assistant:
		if text := strings.TrimSpace(m.Text); text != "" {
			c.history = append(c.history, Event{Kind: Text, Text: text + "\n\n"})
		}
	case model.ToolResult:
		c.findings = append(c.findings, r.Job.findings()...)
		c.countJob(r.Job)
	}
	c.messages = append(c.messages, m)
	c.countMessage(m, r.Usage)
	c.countSent(r.Sent)
}

func (j *finished) findings() []finding.Finding {
	if j == nil {
		return nil
	}
	all := slices.Clone(j.Result.Findings)
	for _, each := range j.Result.Results {
		all = append(all, each.Findings...)
	}
	return all
}

// branch returns a copy that can be added to without touching c or its file.
func (c *conversation) branch() *conversation {
	b := *c
	b.journal, b.history, b.told = nil, nil, maps.Clone(c.told)
	b.messages, b.held, b.findings, b.turns = slices.Clone(c.messages), slices.Clone(c.held), slices.Clone(c.findings), slices.Clone(c.turns)
	return &b
}

func (c *conversation) request() model.Request {
	request := model.Request{System: c.frozen.System, Messages: c.messages, CacheKey: c.frozen.CacheKey, MaxOutputTokens: c.frozen.ReplyTokens}
	for _, tool := range c.frozen.Tools {
		request.Tools = append(request.Tools, model.Tool(tool))
	}
	return request
}

// isMidTurn says whether the model still owes an answer.
func (c *conversation) isMidTurn() bool {
	if len(c.messages) == 0 {
		return false
	}
	last := c.messages[len(c.messages)-1]
	return last.Role != model.Assistant || len(last.ToolCalls) > 0
}

// endTurn closes a turn that was cut short, by appending alone. Providers refuse
// a call without its result, and some refuse two messages in a row from the user.
func (c *conversation) endTurn(said string) error {
	if !c.isMidTurn() {
		return nil
	}
	asking := len(c.messages) - 1
	for c.messages[asking].Role == model.ToolResult {
		asking--
	}
	calls := c.messages[asking].ToolCalls
	for _, call := range calls[min(len(calls), len(c.messages)-1-asking):] {
		if err := c.add(record{Message: &model.Message{Role: model.ToolResult, ToolCallID: call.ID, Text: interruptedCall}}); err != nil {
			return err
		}
	}
	return c.add(record{Message: &model.Message{Role: model.Assistant, Text: strings.TrimSpace(said + "\n\n" + interruptedTurn)}})
}

const (
	interruptedCall = "Error: interrupted before it finished."
	interruptedTurn = "[This turn was interrupted.]"
)
