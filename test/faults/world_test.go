//go:build linux

// Package faults_test kills the real program, spoils and withholds its storage,
// and checks that nothing is lost. It knows the program only from outside: by
// its commands, and by the XDG folders that it is given.
package faults_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
	"isolate-ls/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// A world is a workspace with its own cache, state and scripted model.
type world struct {
	t                  *testing.T
	root, cache, state string
	environ            []string
	model              *modeltest.Server
}

const modules = 40

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	w := &world{t: t, root: t.TempDir(), environ: harness.Environ(t), model: modeltest.NewServer(t, script)}
	storage, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	w.cache, w.state = filepath.Join(storage, "cache"), filepath.Join(storage, "state")
	for n := range modules {
		w.writeModule(n, 0)
	}
	return w
}

// writeModule writes the nth file, whose function stands below some blank lines.
func (w *world) writeModule(n, blankLines int) {
	text := fmt.Sprintf("// Doubles the pause of queue %d.\nfunction %s(delay) {\n  %s\n}\n", n, nameOf(n), quoteOf(n))
	workspacetest.WriteTo(w.t, w.root, map[string]string{pathOf(n): strings.Repeat("\n", blankLines) + text})
}

func pathOf(n int) string  { return fmt.Sprintf("src/queue%d.js", n) }
func nameOf(n int) string  { return fmt.Sprintf("backOff%c%c", 'A'+n/26, 'a'+n%26) }
func quoteOf(n int) string { return fmt.Sprintf("return Math.min(delay * 2, %d);", 1000+n) }

// script reads and reports the first module, or in a chat repeats the last word at length.
func script(request modeltest.Request) modeltest.Reply {
	if !slices.Contains(request.Tools, "report") {
		words := strings.Fields(request.Messages[len(request.Messages)-1].Text)
		return modeltest.Say(replyTo(words[len(words)-1]))
	}
	return modeltest.Turns(
		modeltest.Calls(modeltest.Call("read", map[string]any{"path": pathOf(0)})),
		modeltest.Calls(modeltest.Call("report", map[string]any{
			"answer":   "The first queue does.",
			"findings": []map[string]any{{"path": pathOf(0), "quote": quoteOf(0), "why": strings.Repeat("Exponential. ", 60)}},
		})),
	)(request)
}

func replyTo(message string) string { return strings.Repeat("You said "+message+". ", 40) + "Over." }

// The two ways to an answer.
var (
	askIndex = []string{"--query", "double the pause of a queue", "--depth", "index", "--format", "json"}
	askModel = []string{"--query", "who waits longer each time", "--depth", "deep", "--format", "json"}
)

// An outcome is how a run of the program ended.
type outcome struct {
	status         int
	stdout, stderr string
}

func (w *world) command(arguments ...string) *exec.Cmd {
	command := exec.CommandContext(w.t.Context(), harness.Server(w.t), arguments...)
	command.Dir = w.root
	command.Env = slices.Concat(w.environ, []string{
		"XDG_CACHE_HOME=" + w.cache, "XDG_STATE_HOME=" + w.state, "ISOLATE_MODEL=scripted", "ISOLATE_BASE_URL=" + w.model.URL,
		"GORACE=halt_on_error=1 atexit_sleep_ms=0",
	})
	return command
}

func (w *world) finish(command *exec.Cmd) outcome {
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		stderr.WriteString(err.Error())
	}
	return outcome{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// run expects success without a warning.
func (w *world) run(arguments ...string) outcome {
	w.t.Helper()
	got := w.finish(w.command(arguments...))
	if got.status != 0 || got.warns() {
		w.t.Fatalf("%q: %+v", arguments, got)
	}
	return got
}

func (o outcome) warns() bool { return strings.Contains(o.stderr, "warning:") }

// A result is what a fault must not change: all but the receipt.
type result struct {
	Status, Answer string
	Findings       []map[string]any
}

func (w *world) resultOf(got outcome) (r result) {
	w.t.Helper()
	if err := json.Unmarshal([]byte(got.stdout), &r); err != nil || got.status != 0 || len(r.Findings) == 0 {
		w.t.Fatalf("no findings (%v): %+v", err, got)
	}
	return r
}

// truth is the result with an empty cache.
func (w *world) truth(question []string) result {
	w.t.Helper()
	fresh := *w
	fresh.cache = w.t.TempDir()
	return w.resultOf(fresh.run(question...))
}

func (w *world) expect(got outcome, want result) {
	w.t.Helper()
	if r := w.resultOf(got); !reflect.DeepEqual(r, want) {
		w.t.Fatalf("got  %+v\nwant %+v\n%s", r, want, got.stderr)
	}
}

// pathsUnder lists a folder and all below it that is, or is not, a folder.
func (w *world) pathsUnder(folder string, folders bool) (paths []string) {
	w.t.Helper()
	w.must(filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() == folders {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}
