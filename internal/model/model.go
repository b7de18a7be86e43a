// Package model puts hosted and local language models behind one small
// interface. It owns wire formats, provider quirks, retries and the mending of
// sloppy replies.
package model

import (
	"context"
	"encoding/json"
	"fmt"
)

// Model is a named language model. It is safe for concurrent use.
type Model interface {
	// Name is the name as the user gave it, prefix included.
	Name() string
	// Complete asks for the next assistant message, retrying passing faults.
	// It fails with an *Error, or with the context's error once that has ended.
	Complete(context.Context, Request) (Reply, error)
	// Profile says what is known of the model's limits. It is cached, takes a
	// bounded time and contacts only the model's own server.
	Profile(context.Context) Profile
}

// Role says who a message is from.
type Role string

// The roles of a conversation. The system prompt is a field of Request.
const (
	User       Role = "user"
	Assistant  Role = "assistant"
	ToolResult Role = "tool"
)

// ToolCall is a model's wish to run a tool.
type ToolCall struct {
	// ID is unique within the conversation.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments is a JSON object, mended if need be. Arguments past mending are
	// a JSON string that holds the text as sent: the message can still be
	// stored, and decoding them into a struct fails.
	Arguments json.RawMessage `json:"arguments"`
}

// Key is the same for two calls that differ only in ID, spacing or key order.
func (c ToolCall) Key() string {
	var arguments any
	if json.Unmarshal(c.Arguments, &arguments) != nil {
		arguments = string(c.Arguments)
	}
	return fmt.Sprint(c.Name, arguments)
}

// Message is one turn of a conversation. A round trip through JSON does not
// change the bytes that it is sent as.
type Message struct {
	Role       Role       `json:"role"`
	Text       string     `json:"text,omitempty"`
	ToolCalls  []ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
	// Raw is what the provider needs sent back, such as signed reasoning. It is
	// sent back only to the model that wrote it.
	Raw json.RawMessage `json:"raw,omitempty"`
}

// Tool is a function that a model may call. Schema describes its arguments.
type Tool struct {
	Name        string
	Description string
	Schema      json.RawMessage
}

// Request is a conversation so far. Equal requests are sent as equal bytes,
// and appending messages only appends to those bytes.
type Request struct {
	System   string
	Messages []Message
	Tools    []Tool
	// MaxOutputTokens counts hidden reasoning too. Zero sets no limit of ours.
	MaxOutputTokens int
	// CacheKey groups requests that share a prefix, where the provider routes by it.
	CacheKey string
	// ReplySchema constrains the reply to a request without tools, where the
	// provider can. The caller must still validate the reply.
	ReplySchema json.RawMessage
	// OnText, if set, receives the reply's text piece by piece, on the calling
	// goroutine. A request is not retried once a piece has been delivered.
	OnText func(string)
	// OnBody, if set, is given each attempt's bytes before they are sent, and
	// stops the request with an error. Only a model with an Endpoint calls it.
	OnBody func([]byte) error
}

// Usage holds the provider's token counts; nil means not reported.
// Input includes Cached and CacheWrite on every provider, and Output includes
// hidden reasoning.
type Usage struct {
	Input, Cached, Output *int
	// CacheWrite is the input that was written to the cache, which costs extra.
	CacheWrite *int
}

// Reply is a model's next message.
type Reply struct {
	Message Message
	Usage   Usage
	// Truncated says that a token limit ended the message. Arguments that were
	// cut short are never mended.
	Truncated bool
	// UnknownFinish is the provider's reason for ending the message, if it is
	// none that we know. The message may then be incomplete.
	UnknownFinish string
	// Reused says that another run paid for the reply, so nothing was sent for this one.
	Reused bool
}

// Profile is what a caller needs to fit a run to a model.
type Profile struct {
	// Local says that the model runs on this machine or a private network.
	Local bool
	// ContextTokens bounds prompt and reply together; 0 is unknown.
	ContextTokens int
	// MaxReplyTokens is the user's limit on one reply; 0 leaves it to the caller.
	MaxReplyTokens int
	// CallsTools is false only if the server says that the model cannot.
	CallsTools bool
	// Slots is how many requests the server works on at once; 0 is unknown.
	Slots int
}

// Config names a model and says how to reach it.
type Config struct {
	// Name is PROVIDER/MODEL, or with BaseURL whatever the server calls the model.
	Name    string
	BaseURL string
	// APIKey comes before APIKeyCommand, and that before the provider's usual variable.
	APIKey string
	// APIKeyCommand prints the key. It runs on first use, without a shell.
	APIKeyCommand []string
	// API overrides the provider's wire format: "chat", "responses" or "anthropic".
	API             string
	ReasoningEffort string
	// LoopbackOnly refuses a model that is not served from this machine.
	LoopbackOnly bool
	// ContextTokens stands in for the server's figure, unless that is smaller.
	ContextTokens int
	// MaxReplyTokens is passed on in the Profile.
	MaxReplyTokens int
	// Getenv reads the provider's usual variables; nil reads none.
	Getenv func(string) string
}
