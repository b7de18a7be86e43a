package compat_test

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/test/harness"
)

// A user has a repository, a home folder and a scripted model of their own.
type user struct {
	t     *testing.T
	root  string
	home  string
	env   []string
	model *modeltest.Server
}

func newUser(t *testing.T) *user {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	// Without this, a program built with the race detector sleeps for a second as it exits.
	u := &user{t: t, root: root, env: append(harness.Environ(t), "GORACE=halt_on_error=1 atexit_sleep_ms=0"), model: modeltest.NewServer(t, script)}
	for _, entry := range u.env {
		if home, is := strings.CutPrefix(entry, "HOME="); is {
			u.home = home
		}
	}
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	must(t, err)
	writeStage := func(wanted string) {
		for _, file := range archive.Files {
			stage, path, _ := strings.Cut(file.Name, "/")
			if stage != "staged" && stage != "edited" {
				stage, path = "committed", file.Name
			}
			if stage == wanted {
				write(t, filepath.Join(root, path), string(file.Data))
			}
		}
	}
	writeStage("committed")
	u.git("init", "--initial-branch=main")
	u.git("add", ".")
	u.git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=Start")
	writeStage("staged")
	u.git("add", ".")
	writeStage("edited")
	return u
}

func (u *user) git(arguments ...string) string {
	u.t.Helper()
	command := exec.Command("git", arguments...)
	command.Dir, command.Env = u.root, u.env
	output, err := command.Output()
	must(u.t, err)
	return string(output)
}

// folder is the program's folder under an XDG variable.
func (u *user) folder(variable string) string { return filepath.Join(u.home, variable, "isolate-ls") }

func (u *user) modelEnv() []string {
	return []string{"ISOLATE_MODEL=scripted", "ISOLATE_BASE_URL=" + u.model.URL}
}

func (u *user) command(env []string, arguments ...string) *exec.Cmd {
	program := *binary
	if program == "" {
		program = harness.Server(u.t)
	}
	command := exec.CommandContext(u.t.Context(), program, arguments...)
	command.Dir, command.Env = u.root, slices.Concat(u.env, env)
	return command
}

// run runs the program to its end.
func (u *user) run(env []string, stdin string, arguments ...string) (stdout, stderr string, status int) {
	u.t.Helper()
	var out, errs strings.Builder
	command := u.command(env, arguments...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &out, &errs
	if err := command.Run(); command.ProcessState == nil {
		u.t.Fatal(err)
	}
	return out.String(), errs.String(), command.ProcessState.ExitCode()
}

// json runs a command that must succeed.
func (u *user) json(env []string, arguments ...string) any {
	u.t.Helper()
	stdout, stderr, status := u.run(env, "", append(arguments, "--format=json")...)
	if status != 0 {
		u.t.Fatalf("isolate-ls %q exited %d:\n%s%s", arguments, status, stdout, stderr)
	}
	return decode(u.t, stdout)
}

// sent is all that the model was sent since the last call.
func (u *user) sent() (text string) {
	for _, request := range u.model.Requests() {
		text += string(request.Body)
	}
	u.model.Forget()
	return text
}

// report serves as every subagent's report: a finder's, a reviewer's and a refuter's.
const report = `{"answer": "It is paid back.", "fields": {"amount": "all"}, "verdicts": [{"claim": 1, "verdict": "holds", "why": "No guard."}],
	"findings": [{"path": "billing/refund.go", "quote": "return card.Credit(cents)", "why": "The amount may be negative.",
	"confidence": "high", "severity": "medium", "replacement": "return card.Credit(max(cents, 0))"}]}`

func script(request modeltest.Request) modeltest.Reply {
	reply := modeltest.Say("## Decided\n- Heard.\n## Touched\n- billing\n## Next\n- Go on.\n")
	switch {
	case slices.Contains(request.Tools, "report"):
		reply = modeltest.Calls(modeltest.Call("report", report))
	case slices.Contains(request.Tools, "delegate") && strings.HasSuffix(request.Messages[len(request.Messages)-1].Text, "Delegate."):
		reply = modeltest.Calls(modeltest.Call("delegate", `{"goal": "Who pays?"}`))
	case len(request.Tools) == 1:
		reply = modeltest.Calls(modeltest.Call(request.Tools[0], "{}"))
	}
	reply.Usage = modeltest.Tokens(100, 50, 10)
	return reply
}

// expect fails unless text holds each of the wanted, and none of those that start with "!".
func expect(t *testing.T, what, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if part, unwanted := strings.CutPrefix(want, "!"); strings.Contains(text, part) == unwanted {
			t.Errorf("%s does not fit %q:\n%.2000s", what, want, cmp.Or(text, "(nothing)"))
		}
	}
}
