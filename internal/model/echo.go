package model

import (
	"encoding/json"
	"slices"
	"strings"
)

const echoVersion = 1

// echo is the format of Message.Raw.
type echo struct {
	Version int    `json:"version"`
	Model   string `json:"model"`
	API     string `json:"api"`
	// Chat Completions: fields of the message, and each call's extra_content.
	Fields     object            `json:"fields,omitempty"`
	CallExtras []json.RawMessage `json:"call_extras,omitempty"`
	// Responses and Anthropic: the whole turn, and the calls that are in it.
	Items   []json.RawMessage `json:"items,omitempty"`
	CallIDs []string          `json:"call_ids,omitempty"`
}

func (c *client) encodeEcho(saved echo) (json.RawMessage, error) {
	saved.Version, saved.Model, saved.API = echoVersion, c.config.Name, c.row.api
	return json.Marshal(saved)
}

// decodeEcho returns nothing for another model's message, whose signatures
// this one would refuse.
func (c *client) decodeEcho(message Message) echo {
	var saved echo
	if json.Unmarshal(message.Raw, &saved) != nil ||
		saved.Version != echoVersion || saved.Model != c.config.Name || saved.API != c.row.api {
		return echo{}
	}
	return saved
}

// echoedItems returns an assistant turn as its provider sent it, unless its
// calls have changed since: results must answer the calls that are sent back.
func (c *client) echoedItems(message Message) []json.RawMessage {
	saved := c.decodeEcho(message)
	if !slices.Equal(saved.CallIDs, callIDs(message)) {
		return nil
	}
	return saved.Items
}

// keepItems stores the items that a reply came as. Providers refuse to take
// back a turn that was cut short or is only reasoning.
func (c *client) keepItems(reply Reply, items []json.RawMessage) (Reply, error) {
	if reply.Truncated || strings.TrimSpace(reply.Message.Text) == "" && len(reply.Message.ToolCalls) == 0 {
		return reply, nil
	}
	var err error
	reply.Message.Raw, err = c.encodeEcho(echo{Items: items, CallIDs: callIDs(reply.Message)})
	return reply, err
}

func callIDs(message Message) []string {
	var ids []string
	for _, call := range message.ToolCalls {
		ids = append(ids, call.ID)
	}
	return ids
}
