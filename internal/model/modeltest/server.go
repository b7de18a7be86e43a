package modeltest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"isolate-ls/internal/model"
)

// Server answers POST /v1/chat/completions from a script, and 404 to all else.
type Server struct {
	// URL is the base URL, ending in /v1.
	URL string

	t      testing.TB
	script func(Request) Reply

	mutex    sync.Mutex
	requests []Request
}

// NewServer starts a server that stops with the test. The script is called
// concurrently for concurrent requests.
func NewServer(t testing.TB, script func(Request) Reply) *Server {
	t.Helper()
	server := &Server{t: t, script: script}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/chat/completions", server.complete)
	listener := httptest.NewUnstartedServer(routes)
	listener.Config.BaseContext = func(net.Listener) context.Context { return t.Context() }
	listener.Start()
	t.Cleanup(listener.Close)
	server.URL = listener.URL + "/v1"
	return server
}

// Model returns a model named "scripted" that talks to this server.
func (s *Server) Model() model.Model {
	s.t.Helper()
	scripted, err := model.New(model.Config{Name: "scripted", BaseURL: s.URL})
	if err != nil {
		s.t.Fatal(err)
	}
	return scripted
}

// Requests returns the completion requests so far, in order of arrival.
func (s *Server) Requests() []Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) complete(w http.ResponseWriter, r *http.Request) {
	request, err := decodeRequest(r)
	if err != nil {
		send(w, request, Fail(http.StatusBadRequest, err.Error()))
		return
	}
	s.mutex.Lock()
	s.requests = append(s.requests, request)
	s.mutex.Unlock()
	if err := checkToolResults(request.Messages); err != nil {
		send(w, request, Fail(http.StatusBadRequest, err.Error()))
		return
	}
	send(w, request, s.script(request))
}

type function struct{ Name, Arguments string }

func decodeRequest(r *http.Request) (Request, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return Request{}, err
	}
	var sent struct {
		Model    string
		Stream   bool
		Tools    []struct{ Function function }
		Messages []struct {
			Role, Content string
			ToolCallID    string `json:"tool_call_id"`
			ToolCalls     []struct {
				ID       string
				Function function
			} `json:"tool_calls"`
		}
	}
	if err := json.Unmarshal(body, &sent); err != nil {
		return Request{}, err
	}
	request := Request{Context: r.Context(), Header: r.Header, Body: body, Model: sent.Model, Stream: sent.Stream}
	for _, tool := range sent.Tools {
		request.Tools = append(request.Tools, tool.Function.Name)
	}
	for _, m := range sent.Messages {
		if m.Role == "system" {
			request.System = m.Content
			continue
		}
		message := model.Message{Role: model.Role(m.Role), Text: m.Content, ToolCallID: m.ToolCallID}
		for _, call := range m.ToolCalls {
			message.ToolCalls = append(message.ToolCalls,
				model.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: json.RawMessage(call.Function.Arguments)})
		}
		if message.Role == model.Assistant {
			request.Turn++
		}
		request.Messages = append(request.Messages, message)
	}
	return request, nil
}

// checkToolResults refuses what hosted providers refuse: a call without its
// result straight after it, or a result without a call.
func checkToolResults(messages []model.Message) error {
	var open []string
	for _, message := range messages {
		if message.Role == model.ToolResult {
			i := slices.Index(open, message.ToolCallID)
			if i < 0 {
				return fmt.Errorf("the tool result %q answers no call", message.ToolCallID)
			}
			open = slices.Delete(open, i, i+1)
			continue
		}
		if len(open) > 0 {
			break
		}
		for _, call := range message.ToolCalls {
			open = append(open, call.ID)
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("the tool calls %q have no result", open)
	}
	return nil
}

// send ignores write errors: a client may hang up at any time.
func send(w http.ResponseWriter, request Request, reply Reply) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	maps.Copy(w.Header(), reply.Header)
	switch {
	case reply.Status != 0 || reply.Body != "":
		w.WriteHeader(cmp.Or(reply.Status, http.StatusOK))
		_, _ = io.WriteString(w, reply.Body)
	case request.Stream:
		w.Header().Set("Content-Type", "text/event-stream")
		for _, chunk := range chunks(request, reply) {
			_, _ = fmt.Fprintf(w, "data: %s\n\n", mustEncode(chunk))
			_ = http.NewResponseController(w).Flush()
		}
		_, _ = io.WriteString(w, "data: [DONE]\n\n")
	default:
		message := fields{"role": "assistant", "content": reply.Text}
		if len(reply.Calls) > 0 {
			message["tool_calls"] = encodeCalls(request, reply)
		}
		_, _ = w.Write(mustEncode(fields{
			"object": "chat.completion", "model": request.Model, "usage": encodeUsage(reply.Usage),
			"choices": []fields{{"index": 0, "message": message, "finish_reason": finishReason(reply)}},
		}))
	}
}

// chunks follows llama-server: the role with null content, the pieces, an
// empty delta with the finish reason, then usage without choices.
func chunks(request Request, reply Reply) []fields {
	chunk := func(delta fields, finishReason any) fields {
		return fields{
			"object": "chat.completion.chunk", "model": request.Model,
			"choices": []fields{{"index": 0, "delta": delta, "finish_reason": finishReason}},
		}
	}
	all := []fields{chunk(fields{"role": "assistant", "content": nil}, nil)}
	for word := range strings.SplitAfterSeq(reply.Text, " ") {
		all = append(all, chunk(fields{"content": word}, nil))
	}
	for i, call := range encodeCalls(request, reply) {
		call["index"] = i
		all = append(all, chunk(fields{"tool_calls": []fields{call}}, nil))
	}
	return append(all, chunk(fields{}, finishReason(reply)), fields{"choices": []fields{}, "usage": encodeUsage(reply.Usage)})
}

func encodeCalls(request Request, reply Reply) []fields {
	var calls []fields
	for i, call := range reply.Calls {
		calls = append(calls, fields{
			"id": cmp.Or(call.ID, fmt.Sprintf("call_%d_%d", request.Turn, i)), "type": "function",
			"function": fields{"name": call.Name, "arguments": string(call.Arguments)},
		})
	}
	return calls
}

func encodeUsage(usage model.Usage) fields {
	if usage == (model.Usage{}) {
		return nil
	}
	return fields{
		"prompt_tokens": usage.Input, "completion_tokens": usage.Output,
		"prompt_tokens_details": fields{"cached_tokens": usage.Cached, "cache_write_tokens": usage.CacheWrite},
	}
}

func finishReason(reply Reply) string {
	switch {
	case reply.Finish != "":
		return reply.Finish
	case reply.Truncated:
		return "length"
	case len(reply.Calls) > 0:
		return "tool_calls"
	}
	return "stop"
}
