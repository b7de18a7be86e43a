package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

const testKey = "sk-test-0123456789"

var testTools = []Tool{
	{Name: "search", Description: "Search.", Schema: json.RawMessage(`{"type":"object","properties":{"query":{"type":"string"}}}`)},
	{Name: "read", Schema: json.RawMessage(
		`{"type":"object","properties":{"path":{"type":"string"},"start_line":{"type":"integer"},"tags":{"type":"array"}}}`)},
}

func question() Request {
	return Request{System: "Be brief.", Messages: []Message{{Role: User, Text: "Where?"}}, Tools: testTools}
}

type canned struct {
	status int
	header http.Header
	body   string
}

func ok(body string) canned { return canned{body: body} }

func chatText(text string) canned {
	return ok(`{"choices":[{"message":{"role":"assistant","content":` + string(quote(text)) + `},"finish_reason":"stop"}]}`)
}

func events(data ...string) canned { return ok("data: " + strings.Join(data, "\n\ndata: ") + "\n\n") }

func delta(fields string) string { return `{"choices":[{"delta":` + fields + `}]}` }

const chatStop = `{"choices":[{"delta":{},"finish_reason":"stop"}]}`

type sent struct {
	method, uri string
	header      http.Header
	body        string
}

// at returns the JSON at a dotted path in the body, or "" if there is none.
func (s sent) at(path string) string {
	value := json.RawMessage(s.body)
	for step := range strings.SplitSeq(path, ".") {
		var members object
		var list []json.RawMessage
		if i, err := strconv.Atoi(step); err == nil && json.Unmarshal(value, &list) == nil && i < len(list) {
			value = list[i]
		} else if json.Unmarshal(value, &members) == nil {
			value = members[step]
		} else {
			return ""
		}
	}
	return string(value)
}

func (s sent) expect(t *testing.T, want map[string]string) {
	t.Helper()
	for path, value := range want {
		if got := s.at(path); got != value {
			t.Errorf("%s = %s, want %s\nin %s", path, got, value, s.body)
		}
	}
}

// fixture is a client and the loopback server that it talks to.
type fixture struct {
	*client
	url   string
	mutex sync.Mutex
	seen  []sent
	waits []time.Duration
}

func serveFunc(t *testing.T, config Config, answer func(sent) canned) *fixture {
	t.Helper()
	f := &fixture{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		request := sent{r.Method, r.RequestURI, r.Header, string(body)}
		f.mutex.Lock()
		f.seen = append(f.seen, request)
		reply := answer(request)
		f.mutex.Unlock()
		maps.Copy(w.Header(), reply.header)
		w.WriteHeader(cmp.Or(reply.status, http.StatusOK))
		_, _ = io.WriteString(w, reply.body)
	}))
	t.Cleanup(server.Close)
	f.url = server.URL
	config.BaseURL = server.URL + cmp.Or(config.BaseURL, "/v1")
	f.client = mustNew(t, config)
	f.sleep = func(_ context.Context, wait time.Duration) error {
		f.waits = append(f.waits, wait)
		return nil
	}
	return f
}

// serve answers with the replies in order, and then with the last again.
func serve(t *testing.T, config Config, replies ...canned) *fixture {
	t.Helper()
	next := -1
	return serveFunc(t, config, func(sent) canned {
		next = min(next+1, len(replies)-1)
		return replies[next]
	})
}

func named(name string) Config { return Config{Name: name, APIKey: testKey} }

func mustNew(t testing.TB, config Config) *client {
	t.Helper()
	built, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return built.(*client)
}

func (f *fixture) requests() []sent {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return slices.Clone(f.seen)
}

func (f *fixture) last() sent {
	requests := f.requests()
	return requests[len(requests)-1]
}

func (f *fixture) ask(t *testing.T, request Request) Reply {
	t.Helper()
	reply, err := f.Complete(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

// followUp asks a question, answers the reply's calls, and returns the request that follows.
func (f *fixture) followUp(t *testing.T) sent {
	t.Helper()
	f.ask(t, answered(question(), f.ask(t, question()).Message))
	return f.last()
}

func answered(request Request, message Message) Request {
	request.Messages = append(slices.Clone(request.Messages), message)
	for _, call := range message.ToolCalls {
		request.Messages = append(request.Messages, Message{Role: ToolResult, ToolCallID: call.ID, Text: "found"})
	}
	return request
}

func expectFault(t *testing.T, err error, kind FaultKind, phrase string) {
	t.Helper()
	fault, _ := errors.AsType[*Error](err)
	if !IsKind(err, kind) || !strings.Contains(err.Error(), phrase) || fault.Remedy == "" {
		t.Fatalf("got %#v, want kind %s with %q and a remedy", err, kind, phrase)
	}
	if strings.Contains(err.Error(), testKey) || strings.ContainsAny(err.Error(), "\n\x1b") {
		t.Errorf("unfit to show: %q", err)
	}
}

func expectEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %#v, want %#v", what, got, want)
	}
}

func showUsage(usage Usage) string {
	encoded, _ := json.Marshal([]*int{usage.Input, usage.Cached, usage.Output})
	return string(encoded)
}

func showCalls(calls []ToolCall) string {
	var shown []string
	for _, call := range calls {
		arguments := string(call.Arguments)
		if strings.HasPrefix(arguments, "{") {
			arguments = sendableArguments(call)
		}
		shown = append(shown, call.Name+arguments)
	}
	return strings.Join(shown, " ")
}

func noSleep(context.Context, time.Duration) error { return nil }
