package model

import (
	"encoding/json"
	"slices"
	"strings"
)

const rawVersion = 1

// rawTurn is the format of Message.Raw.
type rawTurn struct {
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

func (c *client) encodeRaw(saved rawTurn) (json.RawMessage, error) {
	saved.Version, saved.Model, saved.API = rawVersion, c.config.Name, c.provider.api
	return json.Marshal(saved)
}

// decodeRaw returns nothing for another model's message, whose signatures
// this one would refuse.
func (c *client) decodeRaw(message Message) rawTurn {
	var saved rawTurn
	if json.Unmarshal(message.Raw, &saved) != nil ||
		saved.Version != rawVersion || saved.Model != c.config.Name || saved.API != c.provider.api {
		return rawTurn{}
	}
	return saved
}

// rawItems returns an assistant turn as its provider sent it, unless its
// calls have changed since: results must answer the calls that are sent back.
func (c *client) rawItems(message Message) []json.RawMessage {
	saved := c.decodeRaw(message)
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
	reply.Message.Raw, err = c.encodeRaw(rawTurn{Items: items, CallIDs: callIDs(reply.Message)})
	return reply, err
}

func callIDs(message Message) []string {
	var ids []string
	for _, call := range message.ToolCalls {
		ids = append(ids, call.ID)
	}
	return ids
}
