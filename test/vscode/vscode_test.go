// Package vscode tests the built extension in real VS Code: code-server, driven
// in headless Chromium. Go sets the stage and checks what the model was sent;
// a script beside this file plays the user.
package vscode

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
	"isolate-ls/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

const (
	quote       = "return Math.min(delay * 2, LIMIT);"
	replacement = "return Math.min(Math.max(delay, 1) * 2, LIMIT);"
	// markup would be a link, an icon, bold type and an image wherever it was not kept as text.
	markup = "[run](command:isolate.clear) $(bug) <b>bold</b> ![pixel](pixel.png)"
	fault  = "A delay of 0 never grows."
	// endless is a question that the model never answers.
	endless = "something that takes for ever"
	// unknown is a query that the index has nothing for.
	unknown = "zqxv jkwz"
	// worker is in a folder whose name would be markup, or an escape in a link.
	worker = "<b>100%25/worker.js"
	key    = "key-for-the-scripted-model"
)

// A stage is one window's worth of project and model.
type stage struct {
	// worktree is another of root's repository.
	root, worktree string
	model          *modeltest.Server
	environ        []string
	// These files appear when the endless question arrives, and when the server hangs up on it.
	asked, abandoned string
}

func newStage(t *testing.T) *stage {
	t.Helper()
	s := &stage{root: harness.Project(t), environ: append(harness.Environ(t), "HF_ENDPOINT="+harness.StalledHub(t))}
	s.asked, s.abandoned = filepath.Join(s.root, "..", "asked"), filepath.Join(s.root, "..", "abandoned")
	workspacetest.WriteTo(t, s.root, map[string]string{"queue.js": harness.Queue, "urgent.js": harness.UrgentQueue})
	s.worktree = filepath.Join(s.root, "..", "worktree")
	// Target is left out of the commit, which makes it the user's change.
	git := []string{"-C", s.root, "-c", "user.name=test", "-c", "user.email=test@example.com"}
	for _, command := range [][]string{{"init"}, {"add", harness.Caller, "queue.js", "urgent.js"}, {"commit", "--message", "Start"}, {"worktree", "add", s.worktree}} {
		run(t, s.environ, "git", slices.Concat(git, command)...)
	}
	s.model = modeltest.NewServer(t, s.reply)
	return s
}

func report(answer string, findings ...map[string]any) modeltest.Reply {
	return modeltest.Calls(modeltest.Call("report", map[string]any{"answer": answer, "findings": findings}))
}

func (s *stage) reply(request modeltest.Request) modeltest.Reply {
	switch brief := request.Messages[0].Text; {
	case slices.Contains(request.Tools, "delegate"):
		return chatReply(request)
	case strings.Contains(brief, harness.FlowQuestion):
		return harness.FlowReport(worker)
	case strings.Contains(brief, endless):
		// The script fails if either file is missing.
		_ = os.WriteFile(s.asked, nil, 0o644)
		<-request.Context.Done()
		_ = os.WriteFile(s.abandoned, nil, 0o644)
		return modeltest.Say("too late")
	case !strings.HasPrefix(request.System, "You find"): // a reviewer, or a refuter that agrees
		return report("One **fault**, as in ["+harness.Caller+":3]. "+markup, map[string]any{
			"path": harness.Target, "quote": quote, "why": fault + " " + markup, "severity": "high", "confidence": "high", "replacement": replacement,
		})
	case request.Turn == 0:
		return modeltest.Calls(modeltest.Call("search", map[string]any{"query": harness.Search}))
	case strings.Contains(brief, "throw away"):
		return report("Both queues do.",
			map[string]any{"path": "urgent.js", "quote": "this.jobs.length = 0;", "why": "Empties the list in place."},
			map[string]any{"path": "queue.js", "quote": "this.jobs = [];", "why": "Starts a new list."})
	}
	return report("The pause grows.", map[string]any{"path": harness.Target, "quote": quote, "why": harness.Why, "confidence": "high"})
}

// play runs a script, which fails at the first thing that it does not see on screen.
func (s *stage) play(t *testing.T, script, extensions string) {
	t.Helper()
	input, err := json.Marshal(map[string]any{
		"extensions": extensions, "root": s.root, "worktree": s.worktree, "server": harness.Server(t), "modelURL": s.model.URL, "key": key,
		"caller": harness.Caller, "name": harness.Name, "question": harness.Question, "endless": endless,
		"target": harness.Target, "targetLine": harness.TargetLine, "quote": quote, "why": harness.Why,
		"fault": fault, "replacement": replacement, "refusingURL": harness.RefusingURL(t), "unknown": unknown, "flow": harness.FlowQuestion, "asked": s.asked, "abandoned": s.abandoned,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Log(run(t, s.environ, "node", script, string(input)))
}

func run(t *testing.T, environ []string, program string, arguments ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 15*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, program, arguments...)
	command.Env = environ
	// An interrupt lets a script stop the editor and the browser.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = 15 * time.Second
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

// install builds the VSIX as a user would, and returns the folder that it is installed in.
func install(t *testing.T) string {
	t.Helper()
	for _, program := range []string{"code-server", "chromium", "node", "npm"} {
		if _, err := exec.LookPath(program); err != nil {
			harness.Unavailable(t, program+" is not on PATH")
		}
	}
	folder := t.TempDir()
	vsix, extensions := filepath.Join(folder, "isolate-ls.vsix"), filepath.Join(folder, "extensions")
	run(t, os.Environ(), "../../scripts/build-vsix", vsix, harness.Server(t))
	run(t, harness.Environ(t), "node", "install.mjs", extensions, vsix)
	return extensions
}

func TestInRealVSCode(t *testing.T) {
	extensions := install(t)

	t.Run("find, judge and review", func(t *testing.T) {
		s := newStage(t)
		s.play(t, "journey.mjs", extensions)
		requests := s.model.Requests()
		if !slices.ContainsFunc(requests, func(r modeltest.Request) bool { return strings.HasPrefix(r.System, "You review") }) {
			t.Error("no review reached the model")
		}
		for _, request := range requests {
			if strings.Contains(string(request.Body), unknown) {
				t.Error("Enter in a picker with no results asked the model")
			}
			if got := request.Header.Get("Authorization"); got != "Bearer "+key || request.Model != "scripted" {
				t.Errorf("a request is for the model %q, with the authorization %q", request.Model, got)
			}
		}
	})

	t.Run("map, ask, save, fleet, run and chat", func(t *testing.T) {
		s := newStage(t)
		s.environ = append(s.environ, "ISOLATE_MODEL=scripted", "ISOLATE_BASE_URL="+s.model.URL)
		workspacetest.WriteTo(t, s.root, map[string]string{
			".claude/agents/timing.md": "---\nname: timing\ndescription: Knows delays\n---\nMind the clock.\n",
			worker:                     harness.Flow,
			strings.Replace(worker, ".js", ".test.js", 1): harness.QueueTest,
		})
		s.play(t, "pages.mjs", extensions)
		if !slices.ContainsFunc(s.model.Requests(), func(r modeltest.Request) bool { return strings.Contains(string(r.Body), "Mind the clock.") }) {
			t.Error("the agent's prompt did not reach the model")
		}
		s.checkChat(t)
	})

	t.Run("an untrusted workspace, then the editor's model, then faults", func(t *testing.T) {
		s := newStage(t)
		s.environ = append(s.environ, "ISOLATE_MODEL=from-the-environment", "ISOLATE_BASE_URL="+s.model.URL, "ISOLATE_DEPTH=deep")
		workspacetest.WriteTo(t, s.root, map[string]string{".vscode/settings.json": fmt.Sprintf(`{
			"isolate.server_path": %q, "isolate.model": "from-the-workspace", "isolate.editor_model": "scripted/refusing",
			"isolate.exclude": ["urgent.js"]}`, filepath.Join(s.root, "missing"))})
		s.play(t, "guards.mjs", extensions)
		if requests := s.model.Requests(); len(requests) > 0 {
			t.Errorf("the environment's model got %d requests; the first is\n%s", len(requests), requests[0].Body)
		}
	})
}
