//go:build unix

// Package helix tests the server and the shipped configuration in real Helix,
// which it runs in tmux.
package helix

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"isolate-ls/internal/workspace/workspacetest"
	"isolate-ls/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// patience only ends a test that would otherwise hang.
const patience = 60 * time.Second

type editor struct {
	t       *testing.T
	socket  string
	environ []string
}

// start opens a file of a new project, with a model if url is not empty.
func start(t *testing.T, file, url string) *editor {
	t.Helper()
	for _, program := range []string{"hx", "tmux"} {
		if _, err := exec.LookPath(program); err != nil {
			harness.Unavailable(t, program+" is not on PATH")
		}
	}
	languages := read(t, "../../editors/helix/languages.toml")
	if url != "" {
		languages = regexp.MustCompile(`# config = .*`).ReplaceAllString(languages, fmt.Sprintf(`config = { model = "scripted", base_url = %q }`, url))
	}
	config := workspacetest.Write(t, map[string]string{"helix/languages.toml": languages})
	sockets, err := os.MkdirTemp("", "hx") //nolint:usetesting // A test's own folder has too long a path for a socket.
	if err != nil {
		t.Fatal(err)
	}
	e := &editor{t: t, socket: filepath.Join(sockets, "tmux"), environ: append(harness.Environ(t),
		"XDG_CONFIG_HOME="+config, "PATH="+filepath.Dir(harness.Server(t))+":"+os.Getenv("PATH"))}
	e.tmux("new-session", "-d", "-x", "160", "-y", "30", "-c", harness.Project(t), "hx", file)
	t.Cleanup(func() {
		defer func() {
			_ = e.command("kill-server").Run() // it has gone by itself unless the test failed
			_ = os.RemoveAll(sockets)
		}()
		if !t.Failed() {
			e.keys(":quit-all!", "Enter")
			e.until("Helix to quit", func() bool { return e.command("has-session").Run() != nil })
		}
	})
	e.await(" NOR ")
	return e
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func (e *editor) command(arguments ...string) *exec.Cmd {
	command := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", e.socket}, arguments...)...)
	command.Env = e.environ
	return command
}

func (e *editor) tmux(arguments ...string) string {
	e.t.Helper()
	output, err := e.command(arguments...).CombinedOutput()
	if err != nil {
		e.t.Fatalf("tmux %s: %v\n%s", arguments, err, output)
	}
	return string(output)
}

func (e *editor) keys(keys ...string) {
	e.t.Helper()
	e.tmux(append([]string{"send-keys"}, keys...)...)
}

func (e *editor) shows(text string) bool {
	return strings.Contains(e.tmux("capture-pane", "-p"), text)
}

// until polls, as a terminal has no events to wait on.
func (e *editor) until(what string, done func() bool) {
	e.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			e.t.Fatalf("gave up waiting for %s:\n%s", what, e.tmux("capture-pane", "-p"))
		}
	}
}

func (e *editor) await(text string) {
	e.t.Helper()
	e.until(text, func() bool { return e.shows(text) })
}

// act picks the code action whose title starts so, which must be at that place in the menu.
func (e *editor) act(title string, place int) {
	e.t.Helper()
	e.keys("Space", "a")
	e.until(title, func() bool {
		if e.shows("No configured language server") || e.shows("No code actions") { // the server is still starting
			e.keys("Space", "a")
		}
		return e.shows(title)
	})
	for range place {
		e.keys("Down")
	}
	e.keys("Enter")
}

func TestFindAndConfirm(t *testing.T) {
	e := start(t, harness.Caller, "")
	e.keys("/"+harness.Name, "Enter")
	e.act("Find where `"+harness.Name, 0)
	e.until("the jump", func() bool {
		if e.shows("isolate: hypothesis for") { // too late for a jump, on a busy machine
			e.act("Find where", 0)
		}
		return e.shows("function " + harness.Name)
	})
	e.await("Hypothesis: " + harness.Name)
	e.act("Confirm", 1)
	e.await("Confirmed: " + harness.Name)
}

func TestReviewAndQuickFix(t *testing.T) {
	e := start(t, harness.Target, harness.Reviewer(t).URL)
	e.keys("4Ggs")
	e.act("Review this module", 2)
	e.await("isolate: 1 finding")
	e.await("Hypothesis: " + harness.Fault)
	e.act("Apply the suggested fix", 0)
	e.await(harness.Fix)
}

func TestManualShowsTheShippedConfiguration(t *testing.T) {
	if !strings.Contains(read(t, "../../docs/editors.md"), read(t, "../../editors/helix/languages.toml")) {
		t.Error("docs/editors.md differs from editors/helix/languages.toml")
	}
}
