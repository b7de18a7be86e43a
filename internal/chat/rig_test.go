package chat

import (
	"bytes"
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

const (
	redialQuote = "delay = min(delay*2, p.maxDelay)"
	unreadLine  = "p.attemptsThatNobodyQuotes++"
	poolGo      = "package net\n\n// redial waits longer after each failed dial.\nfunc (p *Pool) redial(delay int) int {\n\t" +
		redialQuote + "\n\t" + unreadLine + "\n\treturn delay\n}\n"
	goodNote = "## Decided\n- Backoff is in redial.\n\n## Touched\n- net/pool.go\n\n## Next\n- Add jitter.\n"
)

// A rig is a small workspace, a scripted model and a session. Each message gets
// a new engine, as after a change of settings.
type rig struct {
	*testing.T
	root    string
	env     map[string]string
	server  *modeltest.Server
	editors model.Model
	session *Session
	events  []Event
}

// newRig's script answers the chat. A subagent reads net/pool.go and reports redial.
func newRig(t *testing.T, script func(modeltest.Request) modeltest.Reply) *rig {
	return newWholeRig(t, func(request modeltest.Request) modeltest.Reply {
		if isSubagent(request) {
			return readThenReport(request)
		}
		return script(request)
	})
}

func newWholeRig(t *testing.T, script func(modeltest.Request) modeltest.Reply) *rig {
	r := &rig{T: t, server: modeltest.NewServer(t, script)}
	r.root = workspacetest.Write(t, map[string]string{"net/pool.go": poolGo, "AGENTS.md": "Use tabs.\n"})
	r.env = map[string]string{
		"ISOLATE_MODEL": "scripted", "ISOLATE_BASE_URL": r.server.URL,
		"XDG_CACHE_HOME": t.TempDir(), "XDG_STATE_HOME": t.TempDir(), "GIT_CONFIG_NOSYSTEM": "1",
	}
	return r
}

var readThenReport = modeltest.Turns(
	modeltest.Calls(modeltest.Call("read", `{"path":"net/pool.go"}`)),
	modeltest.Calls(modeltest.Call("report", `{"answer":"It is in redial.","findings":[{"path":"net/pool.go","quote":"`+redialQuote+`","why":"Doubles it."}]}`)),
)

func isSubagent(request modeltest.Request) bool { return slices.Contains(request.Tools, "report") }

func saysOK(modeltest.Request) modeltest.Reply { return modeltest.Say("All right.") }

func last(request modeltest.Request) model.Message { return request.Messages[len(request.Messages)-1] }

// callsThenSays answers each message with these calls, and their results with text.
func callsThenSays(calls ...model.ToolCall) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		if last(request).Role == model.User {
			return modeltest.Calls(calls...)
		}
		return saysOK(request)
	}
}

func delegating(goal string) model.ToolCall {
	return modeltest.Call("delegate", map[string]any{"goal": goal})
}

func (r *rig) must(err error) {
	if r.Helper(); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) engine() *engine.Engine {
	e, err := engine.New(engine.Options{Root: r.root, Model: r.editors, Getenv: func(name string) string { return r.env[name] }})
	r.must(err)
	return e
}

func (r *rig) write(path, text string) {
	workspacetest.WriteTo(r, r.root, map[string]string{path: text})
}

// open closes any session first, as a restart does.
func (r *rig) open(options Options) {
	if r.Helper(); r.session != nil {
		r.must(r.session.Close())
	}
	session, err := Open(r.engine(), options)
	r.must(err)
	r.session = session
	r.Cleanup(func() { _ = session.Close() })
}

func (r *rig) try(ctx context.Context, input Input) error {
	if r.events = nil; r.session == nil {
		r.open(Options{Name: "work"})
	}
	return r.session.Send(ctx, r.engine(), input, func(event Event) { r.events = append(r.events, event) })
}

func (r *rig) send(texts ...string) {
	r.Helper()
	for _, text := range texts {
		r.must(r.try(r.Context(), Input{Text: text}))
	}
}

// tell sends a message, and returns it as the model got it.
func (r *rig) tell(input Input) string {
	r.Helper()
	r.must(r.try(r.Context(), input))
	return last(r.lastRequest()).Text
}

func (r *rig) refuse(text, reason string) {
	r.Helper()
	r.expectError(r.try(r.Context(), Input{Text: text}), reason)
}

func (r *rig) expectError(err error, reason string) {
	if r.Helper(); err == nil || !strings.Contains(err.Error(), reason) {
		r.Errorf("got the error %v, want %q", err, reason)
	}
}

// shown joins the last Send's events of one kind.
func (r *rig) shown(kind Kind) (text string) {
	for _, event := range r.events {
		if event.Kind == kind {
			text += event.Text
		}
	}
	return text
}

func (r *rig) requests() []modeltest.Request {
	return slices.DeleteFunc(r.server.Requests(), isSubagent)
}

func (r *rig) lastRequest() modeltest.Request { all := r.requests(); return all[len(all)-1] }

func (r *rig) path(name string) string {
	stem, err := stemOf(r.engine(), name)
	r.must(err)
	return stem + journalSuffix
}

func (r *rig) stored(name string) string {
	content, err := os.ReadFile(r.path(name))
	r.must(err)
	return string(content)
}

func (r *rig) explore() *Exploration {
	exploration, err := Explore(r.engine(), r.session.Name())
	r.must(err)
	return exploration
}

// expect looks for each part in text, or for its absence if it starts with "!".
func (r *rig) expect(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if part, isUnwanted := strings.CutPrefix(part, "!"); strings.Contains(text, part) == isUnwanted {
			r.Errorf("having %q should be %t of %q", part, !isUnwanted, text)
		}
	}
}

// expectAppended checks that each body repeats the one before, up to its closing brackets.
func (r *rig) expectAppended(bodies ...[]byte) {
	r.Helper()
	for at := 1; at < len(bodies); at++ {
		if !bytes.HasPrefix(bodies[at], bytes.TrimSuffix(bodies[at-1], []byte("]}"))) {
			r.Fatalf("request %d breaks the prefix:\n%s\n%s", at+1, bodies[at-1], bodies[at])
		}
	}
}

func (r *rig) expectUnbroken() {
	r.Helper()
	var bodies [][]byte
	for _, request := range r.requests() {
		bodies = append(bodies, request.Body)
	}
	r.expectAppended(bodies...)
	r.expect(r.explore().String(), "never broke")
}
