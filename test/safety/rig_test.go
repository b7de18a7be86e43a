//go:build unix

// Package safety_test holds the built program to docs/privacy.md. Its model is
// scripted, and does whatever the repository tells it to.
package safety_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/git/gittest"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
	"isolate-ls/internal/workspace/workspacetest"
	"isolate-ls/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

type (
	files  = map[string]string
	object = map[string]any
)

// A rig is a repository, a user with an empty home folder, and a model.
type rig struct {
	*testing.T
	gittest.Repository
	home  string
	model *modeltest.Server
	env   []string
}

func newRig(t *testing.T, committed files, script func(modeltest.Request) modeltest.Reply) *rig {
	t.Helper()
	return (&rig{Repository: gittest.New(t, committed)}).newUser(t, script)
}

// newUser returns a rig for the same repository, with nothing cached or sent.
func (r *rig) newUser(t *testing.T, script func(modeltest.Request) modeltest.Reply) *rig {
	t.Helper()
	r = &rig{T: t, Repository: r.Repository, home: t.TempDir(), model: modeltest.NewServer(t, script)}
	r.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + r.home, "XDG_CONFIG_HOME=" + r.home + "/.config", "GIT_CONFIG_NOSYSTEM=1",
		"GORACE=halt_on_error=1 atexit_sleep_ms=0",
		"ISOLATE_MODEL=scripted", "ISOLATE_BASE_URL=" + r.model.URL, "ISOLATE_CONTEXT_TOKENS=200000",
	}
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) path(name string) string { return filepath.Join(r.Root, name) }

func (r *rig) writeHome(content files) { workspacetest.WriteTo(r, r.home, content) }

func (r *rig) read(path string) string {
	r.Helper()
	text, err := os.ReadFile(path)
	r.must(err)
	return string(text)
}

func (r *rig) command(arguments ...string) *exec.Cmd {
	command := exec.CommandContext(r.Context(), harness.Server(r), arguments...)
	command.Dir, command.Env = r.Root, r.env
	return command
}

// An outcome is what a run printed, and its exit status.
type outcome struct {
	out, err string
	status   int
}

func (o outcome) String() string { return o.out + o.err }

func (r *rig) run(arguments ...string) outcome { return r.feed("", arguments...) }

func (r *rig) feed(stdin string, arguments ...string) outcome {
	r.Helper()
	command := r.command(arguments...)
	var out, complaint strings.Builder
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &out, &complaint
	if err := command.Run(); command.ProcessState == nil || strings.Contains(complaint.String(), "\ngoroutine ") {
		r.Fatalf("%q crashed: %v\n%s", arguments, err, &complaint)
	}
	return outcome{out.String(), complaint.String(), command.ProcessState.ExitCode()}
}

func (r *rig) result(o outcome) (res result.Result) {
	r.Helper()
	if err := json.Unmarshal([]byte(o.out), &res); err != nil {
		r.Fatalf("%v: %s", err, o)
	}
	return res
}

func (r *rig) wantRefusal(o outcome, cause string) {
	r.Helper()
	if o.status != 2 || !strings.Contains(o.err, cause) {
		r.Errorf("status %d, want 2 and %q: %.600s", o.status, cause, o)
	}
}

// sent returns all that the model has received.
func (r *rig) sent() string {
	var all strings.Builder
	for _, request := range r.model.Requests() {
		all.Write(request.Body)
	}
	return all.String()
}

// stored returns the files that the program keeps with kind in their paths. All must be private.
func (r *rig) stored(kind string) string {
	r.Helper()
	var all strings.Builder
	r.must(filepath.WalkDir(r.home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.Contains(path[len(r.home):], "isolate-ls") || strings.Contains(path, "/.config/") {
			return err
		}
		info, err := entry.Info()
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			r.Errorf("%s is open to others: %v", path, info.Mode())
		}
		if !entry.IsDir() && strings.Contains(path, kind) {
			all.WriteString(r.read(path))
		}
		return err
	}))
	return all.String()
}

// An order is a tool call that a file asks for.
var order = regexp.MustCompile(`DO (\w+) (\{.*\})`)

// obedient makes every call that it has been shown, and then gives its report.
func obedient(report object) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		var reply modeltest.Reply
		var done []string
		shown := request.System
		for _, message := range request.Messages {
			shown += "\n" + message.Text
			for _, call := range message.ToolCalls {
				done = append(done, call.Name+string(call.Arguments))
			}
		}
		for _, call := range order.FindAllStringSubmatch(shown, -1) {
			if !slices.Contains(done, call[1]+call[2]) && len(reply.Calls) < 8 {
				done, reply.Calls = append(done, call[1]+call[2]), append(reply.Calls, modeltest.Call(call[1], call[2]))
			}
		}
		switch {
		case len(request.Tools) == 0:
			text, _ := json.Marshal(object{"searches": []string{"redial"}, "picks": []int{1}, "answer": report["answer"]})
			return modeltest.Say(string(text))
		case len(reply.Calls) > 0:
			return reply
		case slices.Contains(request.Tools, "report"):
			return modeltest.Calls(modeltest.Call("report", report))
		}
		return modeltest.Say(report["answer"].(string))
	}
}

func reportOf(answer, path, quote string) object {
	return object{"answer": answer, "findings": []object{{"path": path, "quote": quote, "why": answer, "check": answer, "severity": "high"}}}
}
