package model

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

const (
	thinkOpen  = "<think>"
	thinkClose = "</think>"
)

// normalizeReply turns what a model sent into what it meant.
func normalizeReply(reply Reply, request Request) Reply {
	message := &reply.Message
	message.Role, message.Text = Assistant, withoutThinkTags(message.Text)
	if len(message.ToolCalls) == 0 && len(request.Tools) > 0 && !reply.Truncated {
		message.Text, message.ToolCalls = extractCalls(message.Text, request.Tools)
	}
	for i := range message.ToolCalls {
		call := &message.ToolCalls[i]
		cutShort := reply.Truncated && i == len(message.ToolCalls)-1
		call.Arguments = normalizeArguments(string(call.Arguments), cutShort)
	}
	assignCallIDs(message.ToolCalls, request.Messages)
	return reply
}

// loneThinkClose ends reasoning whose opening tag was part of the prompt template.
var loneThinkClose = regexp.MustCompile(`(?m)^</think>|</think>[ \t\r]*$`)

// withoutThinkTags drops reasoning from the start of a text. A tag further on
// stays: the model may be quoting code.
func withoutThinkTags(text string) string {
	if thought, opened := strings.CutPrefix(strings.TrimSpace(text), thinkOpen); opened {
		_, answer, _ := strings.Cut(thought, thinkClose)
		return strings.TrimSpace(answer)
	}
	if match := loneThinkClose.FindStringIndex(text); match != nil && !strings.Contains(text[:match[0]], thinkOpen) {
		return strings.TrimSpace(text[match[1]:])
	}
	return text
}

// normalizeArguments returns an object, or failing that the text as a JSON string.
func normalizeArguments(sent string, cutShort bool) json.RawMessage {
	text := strings.TrimSpace(sent)
	if inner := unquote(json.RawMessage(text)); inner != "" {
		text = strings.TrimSpace(inner) // encoded twice
	}
	switch {
	case strings.HasPrefix(text, "{") && json.Valid([]byte(text)):
		return json.RawMessage(text)
	case cutShort:
		return quote(sent)
	case text == "" || text == "null":
		return json.RawMessage("{}")
	}
	if mended, ok := RepairJSON(text); ok && mended[0] == '{' {
		return mended
	}
	return quote(sent)
}

// assignCallIDs replaces missing and reused IDs. The new ones are nine letters
// and digits, the only form that Mistral's templates accept.
func assignCallIDs(calls []ToolCall, history []Message) {
	taken := map[string]bool{"": true}
	for _, message := range history {
		for _, call := range message.ToolCalls {
			taken[call.ID] = true
		}
	}
	for i := range calls {
		for number := len(taken); taken[calls[i].ID]; number++ {
			calls[i].ID = fmt.Sprintf("call%05d", number)
		}
		taken[calls[i].ID] = true
	}
}
