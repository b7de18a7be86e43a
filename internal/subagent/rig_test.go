package subagent

import (
	"cmp"
	"strings"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

const (
	redialQuote = "delay = min(delay*2, p.maxDelay)"
	poolGo      = "package net\n\n// redial waits longer after each failed dial.\nfunc (p *Pool) redial(delay int) int {\n\t" + redialQuote + "\n\treturn delay\n}\n"
)

var (
	readsPool     = modeltest.Calls(modeltest.Call("read", `{"path":"net/pool.go"}`))
	reportsRedial = modeltest.Calls(modeltest.Call("report", `{"answer":"Here.","findings":[{"path":"net/pool.go","quote":"`+redialQuote+`","why":"Doubles it."}]}`))
)

// newTask is a find in a workspace of these files, or of net/pool.go alone.
func newTask(t *testing.T, config model.Config, files map[string]string) Task {
	t.Helper()
	if files == nil {
		files = map[string]string{"net/pool.go": poolGo}
	}
	config.Name = cmp.Or(config.Name, "scripted")
	scripted, err := model.New(config)
	if err != nil {
		t.Fatal(err)
	}
	view, err := index.Open("").View(t.Context(), workspacetest.Snapshot(t, files), nil)
	if err != nil {
		t.Fatal(err)
	}
	return Task{
		Agent: Finder, Model: scripted, View: view, MaxTurns: 8, MaxTokens: 400_000, Meter: &Meter{},
		Brief: Brief{Goal: "how long does it wait after a failed dial", Contract: Contract{Findings: 5, Words: 120}},
	}
}

func explore(t *testing.T, task Task) *Outcome {
	t.Helper()
	outcome, err := Explore(t.Context(), task)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

// expect looks for each part in text, or for its absence if it starts with "!".
func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if part, unwanted := strings.CutPrefix(part, "!"); strings.Contains(text, part) == unwanted {
			t.Errorf("having %q should be %t of:\n%s", part, !unwanted, text)
		}
	}
}
