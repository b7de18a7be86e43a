// Package jobtest runs jobs in a small workspace, with a scripted model.
package jobtest

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/workspace/workspacetest"
)

// The workspace's files, and a question about them.
const (
	Query       = "how long does it wait after a failed dial"
	RedialQuote = "delay = min(delay*2, p.maxDelay)"
	DialQuote   = "return p.connect(address)"
	APIKey      = "rig-key-0123456789"
	PoolGo      = "package net\n\n// redial waits longer after each failed dial.\nfunc (p *Pool) redial(delay int) int {\n\t" + RedialQuote + "\n\tp.attempts++\n\treturn delay\n}\n"
	DialGo      = "package net\n\n// dial does not wait; a failed dial is returned.\nfunc (p *Pool) dial(address string) error {\n\t" + DialQuote + "\n}\n"
	ColoursGo   = "package ui\n\nfunc paintBorder() string {\n\treturn \"magenta\"\n}\n"
)

// A Rig is a workspace with a scripted model. Each job starts a new
// engine, as the command line does.
type Rig struct {
	T      *testing.T
	Root   string
	Env    map[string]string
	Server *modeltest.Server
	// Buffers and Trace are given to each job.
	Buffers map[string]string
	Trace   *subagent.Trace
}

// New starts a model that follows script.
func New(t *testing.T, script func(modeltest.Request) modeltest.Reply) *Rig {
	r := &Rig{T: t, Server: modeltest.NewServer(t, script)}
	r.Root = workspacetest.Write(t, map[string]string{"net/pool.go": PoolGo, "net/dial.go": DialGo, "ui/colours.go": ColoursGo})
	r.Env = map[string]string{
		"ISOLATE_MODEL": "scripted", "ISOLATE_BASE_URL": r.Server.URL, "ISOLATE_API_KEY": APIKey,
		"XDG_CACHE_HOME": t.TempDir(), "XDG_STATE_HOME": t.TempDir(), "GIT_CONFIG_NOSYSTEM": "1",
	}
	return r
}

// Write adds or replaces a file.
func (r *Rig) Write(path, text string) {
	workspacetest.WriteTo(r.T, r.Root, map[string]string{path: text})
}

// Options are those of the rig's engines.
func (r *Rig) Options() engine.Options {
	return engine.Options{Root: r.Root, Getenv: func(name string) string { return r.Env[name] }}
}

// Engine returns a new one.
func (r *Rig) Engine() *engine.Engine {
	r.T.Helper()
	e, err := engine.New(r.Options())
	if err != nil {
		r.T.Fatal(err)
	}
	return e
}

// JobEnv has a new engine.
func (r *Rig) JobEnv() job.Env {
	return job.Env{Engine: r.Engine(), Buffers: r.Buffers, Trace: r.Trace}
}

// Run runs a job that must not fail.
func (r *Rig) Run(request job.Request) *result.Result {
	r.T.Helper()
	res, err := request.Run(r.T.Context(), r.JobEnv())
	if err != nil {
		r.T.Fatal(err)
	}
	return res
}

// Find looks for Query, unless the brief has one of its own.
func (r *Rig) Find(brief find.Brief) *result.Result {
	r.T.Helper()
	brief.Query = cmp.Or(brief.Query, Query)
	return r.Run(&find.Request{Brief: brief})
}

// Deep has a subagent look for Query.
func (r *Rig) Deep() *result.Result { r.T.Helper(); return r.Find(find.Brief{Depth: result.DepthDeep}) }

// ExpectRequests returns what the model got.
func (r *Rig) ExpectRequests(want int) []modeltest.Request {
	r.T.Helper()
	requests := r.Server.Requests()
	if len(requests) != want {
		r.T.Fatalf("the model got %d requests, want %d", len(requests), want)
	}
	return requests
}

// Expect checks a result's status and, if any are given, its symbols in order.
func (r *Rig) Expect(res *result.Result, status result.Status, symbols ...string) {
	r.T.Helper()
	var got []string
	for _, f := range res.Findings {
		got = append(got, f.Symbol)
	}
	if res.Status != status || len(symbols) > 0 && !slices.Equal(got, symbols) {
		r.T.Fatalf("got %s %q (%s; %q), want %s %q", res.Status, got, res.Receipt.Reason, res.Warnings, status, symbols)
	}
}

// ExpectPartial checks that the index's candidates stand in, and why.
func (r *Rig) ExpectPartial(res *result.Result, reason string) {
	r.T.Helper()
	r.Expect(res, result.Partial)
	r.ExpectIn(res.Receipt.Reason, reason)
	if len(res.Findings) == 0 {
		r.T.Error("the index's candidates do not stand in")
	}
}

// ExpectIn checks that text has every part.
func (r *Rig) ExpectIn(text string, parts ...string) {
	r.T.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.T.Errorf("%q is missing from %q", part, text)
		}
	}
}

// ExpectNotIn checks that text has no part.
func (r *Rig) ExpectNotIn(text string, parts ...string) {
	r.T.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			r.T.Errorf("%q is in %q", part, text)
		}
	}
}

// A Claim is a finding as a model reports it.
type Claim = map[string]any

// What a model may say of the workspace.
var (
	RedialClaim = Claim{"path": "net/pool.go", "quote": RedialQuote, "why": "Doubles the wait.", "confidence": "high"}
	DialClaim   = Claim{"path": "net/dial.go", "quote": DialQuote, "why": "Opens it.", "confidence": "high"}
	ReadsPool   = modeltest.Calls(modeltest.Call("read", `{"path":"net/pool.go"}`))
)

// Reporting is a call of report.
func Reporting(answer string, claims ...Claim) modeltest.Reply {
	return modeltest.Calls(modeltest.Call("report", map[string]any{"answer": answer, "findings": append([]Claim{}, claims...)}))
}

// ReadThenReport finds Pool.redial in two turns.
func ReadThenReport() func(modeltest.Request) modeltest.Reply {
	return modeltest.Turns(ReadsPool, Reporting("It is in redial.", RedialClaim))
}

// QuickScript searches for the backoff, then answers the choices with pick.
func QuickScript(pick func(choices string) string) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		if strings.Contains(request.System, `"picks"`) {
			return modeltest.Say(pick(request.Messages[0].Text))
		}
		return modeltest.Say(`{"searches": ["redial delay", "dial address"]}`)
	}
}

// NumberOf returns the number under which a file is on offer.
func NumberOf(choices, path string) string {
	before, _, _ := strings.Cut(choices, "] "+path)
	return before[strings.LastIndex(before, "[")+1:]
}

// PicksRedial is a pick for QuickScript.
func PicksRedial(choices string) string {
	return `{"picks": [` + NumberOf(choices, "net/pool.go") + `], "answer": "It is in redial."}`
}

// LastText returns the text of a request's last message.
func LastText(request modeltest.Request) string {
	return request.Messages[len(request.Messages)-1].Text
}
