package harness

import (
	"path/filepath"
	"testing"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

// Landmarks of the project.
const (
	// Caller is a file that holds both Name and Question.
	Caller = "main.js"
	// Name has one definition, so the index is sure of it.
	Name = "nextDelay"
	// Question is a comment about that definition in other words than its own.
	Question = "wait longer after each failure"

	// Target is the file that defines Name, on the line TargetLine, from 1.
	Target     = "réseau/back off.js"
	TargetLine = 3
	// TargetPrefix is what precedes Name there. Its length differs in bytes,
	// characters and UTF-16 units.
	TargetPrefix = "/* ⏳😀 */ export function "

	// Search and Why are what the scripted model searches for and reports.
	Search = "double the delay"
	Why    = "Doubles the pause, up to a minute."
)

const quote = "return Math.min(delay * 2, LIMIT);"

// Project writes a small repository and returns its root.
func Project(t testing.TB) string {
	t.Helper()
	// An editor reports real paths, and a temporary folder may be behind a link.
	parent, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(parent, "my project")
	workspacetest.WriteTo(t, root, map[string]string{
		".git/HEAD": "ref: refs/heads/main\n",
		Caller: "export async function run(job) {\n" +
			"  // " + Question + "\n" +
			"  await sleep(/* 😀😀😀😀😀😀😀😀😀😀😀😀 */ " + Name + "(job.delay));\n" +
			"}\n" +
			"import { " + Name + " } from './" + Target + "';\n",
		Target: "const LIMIT = 60;\r\n\r\n" + TargetPrefix + Name + "(delay) {\r\n  " + quote + "\r\n}",
	})
	return root
}

// Model starts a scripted model that searches once and then reports Target.
func Model(t testing.TB) *modeltest.Server {
	t.Helper()
	return modeltest.NewServer(t, searchAndReport)
}

var searchAndReport = modeltest.Turns(
	modeltest.Calls(modeltest.Call("search", map[string]any{"query": Search})),
	modeltest.Calls(modeltest.Call("report", map[string]any{
		"answer":   "The pause grows in " + Name + ".",
		"findings": []map[string]any{{"path": Target, "quote": quote, "why": Why, "confidence": "high"}},
	})),
)

// What the scripted reviewer says of Target, and offers in place of its faulty line.
const (
	Fault = "A delay of zero never grows."
	Fix   = "return Math.min(Math.max(delay, 1) * 2, LIMIT);"
)

// Reviewer starts a scripted model whose reviewers and refuters all report Fault.
func Reviewer(t testing.TB) *modeltest.Server {
	t.Helper()
	return modeltest.NewServer(t, modeltest.Turns(modeltest.Calls(modeltest.Call("report", map[string]any{
		"answer":   "One fault.",
		"findings": []map[string]any{{"path": Target, "quote": quote, "why": Fault, "severity": "high", "replacement": Fix}},
	}))))
}

// Settings are the editor settings that name a scripted model.
func Settings(model *modeltest.Server) map[string]any {
	return map[string]any{"model": "scripted", "base_url": model.URL}
}
