package chat

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"isolate-ls/internal/cache"
	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
)

// A wire is a format, its replies with text and with two calls, and what asks for its cache.
type wire struct{ model, says, calls, caches string }

const (
	readArguments = `{"path": "net/pool.go", "symbol": "<a&b>\u2028é"}`
	findArguments = `{"goal": "Pool.redial", "agent": "find"}`
)

var wires = map[string]wire{
	"chat": {
		"openai/scripted", `{"choices":[{"finish_reason":"stop","message":{"content":"a < b \ud83d","reasoning_content":"x & y"}}]}`,
		fmt.Sprintf(`{"choices":[{"finish_reason":"tool_calls","message":{"tool_calls":[
			{"id":"a#","function":{"name":"read","arguments":%q}},{"id":"b#","function":{"name":"delegate","arguments":%q}}]}}]}`, readArguments, findArguments),
		`"prompt_cache_key":"isolate-chat-`,
	},
	"responses": {
		"openai/scripted", `{"status":"completed","output":[{"type":"message","role":"assistant","content":[{"type":"output_text","text":"a < b"}]}]}`,
		fmt.Sprintf(`{"status":"completed","output":[{"type":"reasoning", "encrypted_content":"<é>"},
			{"type":"function_call","call_id":"a#","name":"read","arguments":%q},{"type":"function_call","call_id":"b#","name":"delegate","arguments":%q}]}`, readArguments, findArguments),
		`"prompt_cache_key":"isolate-chat-`,
	},
	"anthropic": {
		"anthropic/scripted", `{"type":"message","stop_reason":"end_turn","content":[{"type":"text","text":"a < b"}]}`,
		`{"type":"message","stop_reason":"tool_use","content":[{"type":"thinking", "thinking":"x & y","signature":"<é>"},
			{"type":"tool_use","id":"a#","name":"read","input":` + readArguments + `},{"type":"tool_use","id":"b#","name":"delegate","input":` + findArguments + `}]}`,
		`"cache_control":{"type":"ephemeral"}`,
	},
}

// A wireRig answers in one format, with the replies that are queued and then with text.
type wireRig struct {
	*rig
	mu     sync.Mutex
	queued []string
	bodies [][]byte
}

func newWireRig(t *testing.T, api string) *wireRig {
	r := &wireRig{rig: newRig(t, nil)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.bodies, r.queued = append(r.bodies, body), append(r.queued, wires[api].says)
		reply := strings.ReplaceAll(r.queued[0], "#", fmt.Sprint(len(r.bodies)))
		if r.queued = r.queued[1:]; reply == "" {
			w.WriteHeader(http.StatusBadRequest)
		}
		_, _ = io.WriteString(w, reply)
	}))
	t.Cleanup(server.Close)
	r.env["ISOLATE_MODEL"], r.env["ISOLATE_BASE_URL"], r.env["ISOLATE_API"], r.env["ISOLATE_API_KEY"] = wires[api].model, server.URL, api, "test-key"
	return r
}

func (r *wireRig) queue(reply string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queued = []string{reply}
}

func TestThePrefixHoldsOnEveryWire(t *testing.T) {
	for api, w := range wires {
		t.Run(api, func(t *testing.T) {
			r := newWireRig(t, api)
			r.queue(w.calls)
			r.send("Where is the backoff? <&> \xff")

			r.open(Options{Name: "work"})
			r.write("AGENTS.md", "Use spaces.\n")
			r.write("net/pool.go", "package net\n\nfunc other() {}\n")
			r.must(r.try(t.Context(), Input{Text: "And now?", File: "net/pool.go", StartLine: 1, EndLine: 3}))
			r.queue("")
			r.refuse("This one fails.", "400")

			r.queue(w.calls)
			ctx, cancel := context.WithCancel(t.Context())
			r.expectError(r.session.Send(ctx, r.engine(), Input{Text: "This one is cancelled."}, func(event Event) {
				if event.Job > 0 {
					cancel()
				}
			}), "canceled")
			cancel()

			r.open(Options{Name: "work"})
			r.send("/find other", "Go on.")
			if len(r.bodies) != 6 {
				t.Fatalf("got %d requests, want 6", len(r.bodies))
			}
			r.expectAppended(r.bodies...)
			r.expect(string(r.bodies[5]), w.caches, "Use tabs.", "Use spaces.", "is now stale", interruptedTurn)
			r.expect(r.explore().String(), "never broke")
		})
	}
}

// The samples hold fingerprints of what their version sent. If this fails, an
// upgrade would break the prefix of every stored conversation: never rewrite them.
func TestAnUpgradeSendsTheSameBytes(t *testing.T) {
	for api := range wires {
		t.Run(api, func(t *testing.T) {
			r := newWireRig(t, api)
			sample, err := os.ReadFile(filepath.Join("testdata", "v1", api+journalSuffix))
			r.must(err)
			r.must(os.MkdirAll(filepath.Dir(r.path("work")), 0o700))
			r.must(os.WriteFile(r.path("work"), sample, 0o600))
			old, err := load(r.engine(), "work")
			r.must(err)
			today := chatPrompt
			defer func() { chatPrompt = today }()
			chatPrompt = "A later version's prompt."

			r.send("Go on.")
			sent, err := cache.PrefixOf(old.prefix[0].Value, r.bodies[0]) // the port is not the sample's
			r.must(err)
			if kept, broke := sent.After(old.prefix); broke != nil || kept < 15 {
				t.Errorf("%d parts were kept, and then: %v", kept, broke)
			}
			if !strings.HasPrefix(r.stored("work"), string(sample)) || len(old.turns) != 5 {
				t.Errorf("the sample was rewritten, or has %d turns", len(old.turns))
			}
		})
	}
}

// A kill leaves some whole records, and perhaps a part of the next.
func TestAKillAtAnyRecordLosesOnlyTheTurnInFlight(t *testing.T) {
	r := newRig(t, func(request modeltest.Request) modeltest.Reply {
		if strings.HasSuffix(last(request).Text, "Second.") {
			return modeltest.Calls(delegating("backoff"), modeltest.Call("search", `{"query":"redial"}`))
		}
		return saysOK(request)
	})
	r.send("First.", "Second.")
	whole, before, lines := r.stored("work"), r.requests(), 0
	for end := range len(whole) {
		if whole[end] != '\n' {
			continue
		}
		kept, torn := whole[:end+1], whole[end+1:min(len(whole), end+1+lines%2*20)]
		lines++
		r.must(os.WriteFile(r.path("work"), []byte(kept+torn), 0o600))
		r.open(Options{Name: "work"})
		r.send("After.") // the server refuses a call that has no result
		if sent := strings.Count(kept, `{"request":`); sent > 0 {
			r.expectAppended(before[sent-1].Body, r.lastRequest().Body)
		}
		if torn != "" {
			r.expect(r.shown(Notice), "was cut short")
		}
		r.expect(r.stored("work"), kept)
		r.expect(r.explore().String(), "never broke")
	}
	if lines != 12 {
		t.Errorf("%d records were tried", lines)
	}
}

func TestARequestIsStoredBeforeItIsSent(t *testing.T) {
	var r *rig
	r = newRig(t, func(request modeltest.Request) modeltest.Reply {
		r.expect(r.stored("work"), "Is it there?", `{"request":`)
		return saysOK(request)
	})
	r.send("Is it there?")
	r.must(os.Remove(r.path("work")))
	r.refuse("Again.", "cannot be stored")
	if len(r.requests()) != 1 {
		t.Error("a request that was not stored was sent")
	}
}

func TestTheGuardSaysWhereAndWhy(t *testing.T) {
	for want, change := range map[string]func(*rig){
		"at the model: changed from scripted at http://127.0.0.1:": func(r *rig) { r.env["ISOLATE_CHAT_MODEL"] = "other" },
		`at the settings: changed from {} to {"reasoning_effort"`:  func(r *rig) { r.env["ISOLATE_REASONING_EFFORT"] = "low" },
		"at the system prompt: its bytes changed":                  editing("Use tabs.", "Use none."),
		"at the tools: its bytes changed":                          editing("Have a subagent", "Let a subagent"),
		"at message 2: its bytes changed":                          editing("All right.", "All wrong."),
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t, saysOK)
			r.send("One.", "Two.")
			change(r)
			r.send("Three.")
			r.expect(r.shown(Notice), want)
			r.send("Four.", "/cache")
			r.expect(r.shown(Explored), want, "!never broke")
			if turns := r.explore().Turns; turns[2].Reused >= turns[1].Reused+turns[1].New || turns[3].Break != nil {
				t.Errorf("the break does not cost turn 3 alone: %+v", turns)
			}
		})
	}
}

func editing(old, changed string) func(*rig) {
	return func(r *rig) {
		r.must(os.WriteFile(r.path("work"), []byte(strings.Replace(r.stored("work"), old, changed, 1)), 0o600))
		r.open(Options{Name: "work"})
	}
}

func TestWhatAServerRefusesOfTheTransportIsNoBreak(t *testing.T) {
	r := newRig(t, func(request modeltest.Request) modeltest.Reply {
		if bytes.Contains(request.Body, []byte("stream_options")) {
			return modeltest.Fail(http.StatusBadRequest, "unknown field stream_options")
		}
		return saysOK(request)
	})
	r.send("One.", "Two.")
	if r.expect(r.explore().String(), "never broke"); len(r.requests()) != 4 || r.explore().Turns[1].Requests != 1 {
		t.Errorf("%d attempts made %+v", len(r.requests()), r.explore().Turns)
	}
}

// opaque hides a model's endpoint, as an editor does.
type opaque struct{ model.Model }

func (o opaque) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	request.OnBody = nil
	return o.Model.Complete(ctx, request)
}

func TestAnEditorsModelIsGuardedToo(t *testing.T) {
	r := newRig(t, saysOK)
	r.editors = opaque{r.server.Model()}
	r.send("One.", "Two.")
	r.expectUnbroken()
	editing("All right.", "All wrong.")(r)
	r.send("Three.")
	r.expect(r.shown(Notice), "at message 2")
}

func TestTheExplorerSetsTheProvidersCountBesideOurs(t *testing.T) {
	r := newWholeRig(t, func(request modeltest.Request) modeltest.Reply {
		if isSubagent(request) {
			return readThenReport(request)
		}
		return []modeltest.Reply{
			{Calls: []model.ToolCall{delegating("backoff")}, Usage: modeltest.Tokens(900, 0, 9)},
			{Text: "There.", Usage: modeltest.Tokens(1000, 900, 9)},
			{Text: "Yes.", Usage: modeltest.Tokens(1100, 896, 9)},
			{Text: "No counts."},
		}[request.Turn]
	})
	r.write("net/pool.go", poolGo+strings.Repeat("// Some more that a subagent reads.\n", 200))
	r.send("Where?", "/find Pool.redial", "Sure?", "Really?", "/cache")
	turns := r.events[0].Cache.Turns
	encoded, err := json.Marshal(turns)
	r.must(err)
	r.expect(string(encoded), `"requests":2,"reused":0,"new":1000,`, `"sent":["AGENTS.md","net/pool.go"]`,
		`"reused":1000,"new":100,"kept_out":0,"cached":896,`, `"break":null`, `"reused":1100,`, `"cached":null`)
	if turns[0].KeptOut < 1500 {
		t.Errorf("only %d tokens were kept out", turns[0].KeptOut)
	}
	r.expect(r.shown(Explored), "▒····", "██▒ ", " 1000      896    100 ", " 1100        ? ")
}
