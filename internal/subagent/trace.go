package subagent

import (
	"encoding/json"
	"io"
	"sync"

	"isolate-ls/internal/model"
)

// Trace writes transcripts as JSON lines, one for each request. It is safe for
// concurrent use, and a nil Trace writes nothing.
type Trace struct {
	mu      sync.Mutex
	encoder *json.Encoder
	runs    int
	err     error
}

// NewTrace returns a trace that writes to out.
func NewTrace(out io.Writer) *Trace {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return &Trace{encoder: encoder}
}

// Err returns the first failure to write.
func (t *Trace) Err() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.err
}

type tracedMessage struct {
	Role  model.Role `json:"role"`
	Text  string     `json:"text,omitempty"`
	Calls []string   `json:"calls,omitempty"`
}

type tracedExchange struct {
	Run          int             `json:"run"`
	System       string          `json:"system"`
	Tools        []string        `json:"tools,omitempty"`
	Messages     []tracedMessage `json:"messages"`
	Reply        *tracedMessage  `json:"reply,omitempty"`
	Error        string          `json:"error,omitempty"`
	InputTokens  *int            `json:"input_tokens"`
	CachedTokens *int            `json:"cached_tokens"`
	OutputTokens *int            `json:"output_tokens"`
}

// begin numbers a run, so that the lines of runs side by side can be told apart.
func (t *Trace) begin() int {
	if t == nil {
		return 0
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.runs++
	return t.runs
}

func (t *Trace) exchange(run int, request model.Request, reply model.Reply, failure error) {
	if t == nil {
		return
	}
	line := tracedExchange{
		Run: run, System: request.System,
		InputTokens: reply.Usage.Input, CachedTokens: reply.Usage.Cached, OutputTokens: reply.Usage.Output,
	}
	for _, tool := range request.Tools {
		line.Tools = append(line.Tools, tool.Name)
	}
	for _, message := range request.Messages {
		line.Messages = append(line.Messages, traced(message))
	}
	if failure != nil {
		line.Error = failure.Error()
	} else {
		line.Reply = new(traced(reply.Message))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.err == nil {
		t.err = t.encoder.Encode(line)
	}
}

// traced writes arguments as text, since broken ones are what a trace is for.
func traced(message model.Message) tracedMessage {
	out := tracedMessage{Role: message.Role, Text: message.Text}
	for _, call := range message.ToolCalls {
		out.Calls = append(out.Calls, call.Name+" "+string(call.Arguments))
	}
	return out
}
