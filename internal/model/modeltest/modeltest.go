// Package modeltest is a scripted Chat Completions server on loopback, for
// tests of everything that talks to a model.
package modeltest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"isolate-ls/internal/model"
)

// Request is what the server was asked.
type Request struct {
	// Context ends when the client hangs up or the test is over, so a script may block on it.
	Context context.Context
	Header  http.Header
	Body    []byte
	Model   string
	System  string
	// Messages is the conversation without the system prompt.
	Messages []model.Message
	// Tools are the names of the tools on offer.
	Tools []string
	// Turn counts the assistant messages so far. Scripts that go by it need no
	// state, and so work for parallel subagents.
	Turn   int
	Stream bool
}

// Reply is what the server answers.
type Reply struct {
	Text string
	// Calls without an ID are given one.
	Calls []model.ToolCall
	// Usage is reported as far as it is set.
	Usage     model.Usage
	Truncated bool
	// Finish, if set, is the finish reason.
	Finish string

	// If Status or Body is set, they are sent as they are, in place of the above.
	Status int
	Body   string
	Header http.Header
}

// Say is a reply of text alone.
func Say(text string) Reply { return Reply{Text: text} }

// Calls is a reply that calls tools.
func Calls(calls ...model.ToolCall) Reply { return Reply{Calls: calls} }

// Call is a call of one tool. A string or json.RawMessage is sent as the
// arguments just as it is, even if broken; anything else is encoded as JSON.
func Call(name string, arguments any) model.ToolCall {
	switch arguments := arguments.(type) {
	case string:
		return model.ToolCall{Name: name, Arguments: json.RawMessage(arguments)}
	case json.RawMessage:
		return model.ToolCall{Name: name, Arguments: arguments}
	}
	return model.ToolCall{Name: name, Arguments: mustEncode(arguments)}
}

// Fail is an HTTP error in OpenAI's format. It asks for no delay, so that
// retries do not slow a test.
func Fail(status int, message string) Reply {
	return Reply{
		Status: status,
		Body:   string(mustEncode(fields{"error": fields{"code": status, "message": message}})),
		Header: http.Header{"Retry-After-Ms": {"0"}},
	}
}

// Tokens is a usage with all three counts reported.
func Tokens(input, cached, output int) model.Usage {
	return model.Usage{Input: &input, Cached: &cached, Output: &output}
}

// Turns is a script that answers each conversation with these replies in
// order. A turn past the last is refused.
func Turns(replies ...Reply) func(Request) Reply {
	return func(request Request) Reply {
		if request.Turn >= len(replies) {
			return Fail(http.StatusBadRequest, fmt.Sprintf("the script has no reply for turn %d", request.Turn))
		}
		return replies[request.Turn]
	}
}

type fields = map[string]any

func mustEncode(value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}
