package main

import (
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

// chatShell's model delegates a question, fails on "fail", and else repeats the message's last line.
func chatShell(t *testing.T) *shell {
	s := poolShell(t)
	server := modeltest.NewServer(t, func(request modeltest.Request) modeltest.Reply {
		switch last := request.Messages[len(request.Messages)-1]; {
		case last.Role == model.ToolResult:
			return modeltest.Say("It is in redial.")
		case strings.HasSuffix(last.Text, "?"):
			return modeltest.Calls(modeltest.Call("delegate", `{"goal":"Pool.redial","agent":"find"}`))
		case strings.HasSuffix(last.Text, "fail"):
			return modeltest.Fail(400, "no\x1b[2J")
		default:
			return modeltest.Say(last.Text[strings.LastIndex(last.Text, "\n")+1:])
		}
	})
	s.variables["ISOLATE_MODEL"], s.variables["ISOLATE_BASE_URL"] = "scripted", server.URL
	return s
}

func TestChatFromAScript(t *testing.T) {
	s := chatShell(t)
	workspacetest.WriteTo(t, s.dir, map[string]string{"note.md": "## Next\r\n- jitter\r\n"})
	for _, step := range []struct {
		stdin, arguments string
		status           int
		stdout, stderr   string
	}{
		{"", "--name a Where?", 0, "It is in redial.\n", filepath.FromSlash("net/pool.go") + ":4 Pool.redial [hypothesis "},
		{"", "--name a \x1b]0;title\a\u202e", 0, "\ufffd]0;title\ufffd\ufffd\n", ""},
		{"one\r\n\nfail\ntwo\n/quit\nthree\n", "--name a", 2, "one\ntwo\n", "no [2J"},
		{"first\n/run false\n", "--name b --from note.md --inline -", 0, "/run false\n", ""},
		{"/run false", "--name b -", 0, "/run false\n", ""},
		{"\xff\xfea\x00\n\x00", "", 2, "", "give - for MESSAGE"},
		{"", "", 0, "", ""},
		{"", "--delete b", 0, "", ""},
		{"", "--delete b", 2, "", "no conversation b"},
		{"", "two words", 2, "", "in quotes"},
		{"", "--list --name a", 2, "", "nothing but --root"},
		{"", "--name= hello", 2, "", "cannot be empty"},
	} {
		s.stdin = step.stdin
		stdout, stderr := s.run(step.status, append([]string{"chat"}, strings.Fields(step.arguments)...)...)
		if stdout != step.stdout || !strings.Contains(stderr, step.stderr) || strings.Contains(stderr, "\x1b") {
			t.Errorf("chat %q printed %q and %q", step.arguments, stdout, stderr)
		}
	}
	if stdout, _ := s.run(0, "chat", "--name", "a", "/cache"); !strings.Contains(stdout, "   5 █") || !strings.Contains(stdout, "never broke") {
		t.Errorf("the explorer shows\n%s", stdout)
	}

	delete(s.variables, "ISOLATE_MODEL")
	if _, stderr := s.run(2, "chat", "hello"); !strings.Contains(stderr, "ISOLATE_MODEL=") {
		t.Errorf("with no model it says %q", stderr)
	}
	if stdout, _ := s.run(0, "chat", "--list"); strings.Count(stdout, "\n") != 1 || !strings.Contains(stdout, "5 turns  Where?") {
		t.Errorf("the list is\n%s", stdout)
	}
}

func TestAChatsAnswerIsNoCommandToARunner(t *testing.T) {
	s := chatShell(t)
	s.variables["GITHUB_ACTIONS"] = "true"
	if stdout, _ := s.run(0, "chat", "::error x ##[y"); stdout != ": :error x ## [y\n" {
		t.Errorf("got %q", stdout)
	}
}
