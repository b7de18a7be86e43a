package engine

import (
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

const (
	rigQuery     = "how long does it wait after a failed dial"
	redialQuote  = "delay = min(delay*2, p.maxDelay)"
	dialQuote    = "return p.connect(address)"
	rigAPIKey    = "rig-key-0123456789"
	rigPoolGo    = "package net\n\n// redial waits longer after each failed dial.\nfunc (p *Pool) redial(delay int) int {\n\t" + redialQuote + "\n\tp.attempts++\n\treturn delay\n}\n"
	rigDialGo    = "package net\n\n// dial does not wait; a failed dial is returned.\nfunc (p *Pool) dial(address string) error {\n\t" + dialQuote + "\n}\n"
	rigColoursGo = "package ui\n\nfunc paintBorder() string {\n\treturn \"magenta\"\n}\n"
)

// A rig is a small workspace with a scripted model. Each find starts a new
// engine, as the command line does.
type rig struct {
	t      *testing.T
	root   string
	env    map[string]string
	server *modeltest.Server
	// model, if set, stands in for the one that env names.
	model model.Model
}

func newRig(t *testing.T, script func(modeltest.Request) modeltest.Reply) *rig {
	r := &rig{t: t, server: modeltest.NewServer(t, script)}
	r.root = workspacetest.Write(t, map[string]string{"net/pool.go": rigPoolGo, "net/dial.go": rigDialGo, "ui/colours.go": rigColoursGo})
	r.env = map[string]string{
		"ISOLATE_MODEL": "scripted", "ISOLATE_BASE_URL": r.server.URL, "ISOLATE_API_KEY": rigAPIKey,
		"XDG_CACHE_HOME": t.TempDir(), "XDG_STATE_HOME": t.TempDir(), "GIT_CONFIG_NOSYSTEM": "1",
	}
	return r
}

func (r *rig) write(path, text string) {
	workspacetest.WriteTo(r.t, r.root, map[string]string{path: text})
}

func (r *rig) engine() *Engine {
	r.t.Helper()
	e, err := New(Options{Root: r.root, Model: r.model, Getenv: func(name string) string { return r.env[name] }})
	if err != nil {
		r.t.Fatal(err)
	}
	return e
}

func (r *rig) find(request FindRequest) *Result {
	r.t.Helper()
	if request.Query == "" {
		request.Query = rigQuery
	}
	result, err := r.engine().Find(r.t.Context(), request)
	if err != nil {
		r.t.Fatal(err)
	}
	return result
}

func (r *rig) deep() *Result { r.t.Helper(); return r.find(FindRequest{Depth: DepthDeep}) }

func (r *rig) expectRequests(want int) []modeltest.Request {
	r.t.Helper()
	requests := r.server.Requests()
	if len(requests) != want {
		r.t.Fatalf("the model got %d requests, want %d", len(requests), want)
	}
	return requests
}

// expect checks a result's status and, if any are given, its symbols in order.
func (r *rig) expect(result *Result, status Status, symbols ...string) {
	r.t.Helper()
	var got []string
	for _, f := range result.Findings {
		got = append(got, f.Symbol)
	}
	if result.Status != status || len(symbols) > 0 && !slices.Equal(got, symbols) {
		r.t.Fatalf("got %s %q (%s; %q), want %s %q", result.Status, got, result.Receipt.Reason, result.Warnings, status, symbols)
	}
}

func (r *rig) expectPartial(result *Result, reason string) {
	r.t.Helper()
	r.expect(result, Partial)
	r.expectIn(result.Receipt.Reason, reason)
	if len(result.Findings) == 0 {
		r.t.Error("the index's candidates do not stand in")
	}
}

func (r *rig) expectIn(text string, parts ...string) {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.t.Errorf("%q is missing from %q", part, text)
		}
	}
}

func (r *rig) expectNotIn(text string, parts ...string) {
	r.t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			r.t.Errorf("%q is in %q", part, text)
		}
	}
}

type scriptedClaim = map[string]any

var (
	redialClaim = scriptedClaim{"path": "net/pool.go", "quote": redialQuote, "why": "Doubles the wait.", "confidence": "high"}
	dialClaim   = scriptedClaim{"path": "net/dial.go", "quote": dialQuote, "why": "Opens it.", "confidence": "high"}
	readsPool   = modeltest.Calls(modeltest.Call("read", `{"path":"net/pool.go"}`))
)

func reporting(answer string, claims ...scriptedClaim) modeltest.Reply {
	return modeltest.Calls(modeltest.Call("report", map[string]any{"answer": answer, "findings": append([]scriptedClaim{}, claims...)}))
}

func readThenReport() func(modeltest.Request) modeltest.Reply {
	return modeltest.Turns(readsPool, reporting("It is in redial.", redialClaim))
}

// quickScript searches for the backoff, then answers the choices with pick.
func quickScript(pick func(choices string) string) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		if strings.Contains(request.System, `"picks"`) {
			return modeltest.Say(pick(request.Messages[0].Text))
		}
		return modeltest.Say(`{"searches": ["redial delay", "dial address"]}`)
	}
}

// numberOf returns the number under which a file is on offer.
func numberOf(choices, path string) string {
	before, _, _ := strings.Cut(choices, "] "+path)
	return before[strings.LastIndex(before, "[")+1:]
}

func picksRedial(choices string) string {
	return `{"picks": [` + numberOf(choices, "net/pool.go") + `], "answer": "It is in redial."}`
}

func lastText(request modeltest.Request) string {
	return request.Messages[len(request.Messages)-1].Text
}
