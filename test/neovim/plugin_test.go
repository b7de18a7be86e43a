package neovim

import (
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/git/gittest"
	"isolate-ls/internal/index/embed/embedtest"
	"isolate-ls/internal/lsp"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/test/harness"
)

// scenario runs a file of the scenarios folder, which makes its own checks.
func scenario(t *testing.T, name string, more map[string]any) {
	t.Helper()
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	input := map[string]any{
		"scenario": name, "repository": repository, "root": harness.Project(t), "patience_ms": 60_000,
		"caller": harness.Caller, "name": harness.Name, "question": harness.Question,
		"target": harness.Target, "line": harness.TargetLine, "column": len(harness.TargetPrefix),
		"why": harness.Why, "fault": harness.Fault, "fix": harness.Fix,
	}
	maps.Copy(input, more)
	runScript(t, "plugin.lua", input, &struct{}{})
}

func TestPluginFindsConfirmsAndGoesStale(t *testing.T) {
	scenario(t, "hypothesis", map[string]any{"settings": harness.Settings(harness.Model(t))})
}

func TestPluginFromTheCommandLine(t *testing.T) {
	scenario(t, "command_line", nil)
}

func TestPluginReviewsAndAppliesTheFix(t *testing.T) {
	scenario(t, "review", map[string]any{"settings": harness.Settings(harness.Reviewer(t))})
}

func TestPluginKeepsAReviewWhileTheModelIsDown(t *testing.T) {
	model := harness.Reviewer(t)
	scenario(t, "model_down", map[string]any{"settings": harness.Settings(model), "refusing": harness.RefusingURL(t)})
}

func TestPluginMapsAsksSavesAndRuns(t *testing.T) {
	scenario(t, "pages", map[string]any{"settings": harness.Settings(harness.Model(t))})
}

func TestPluginJumpsFromAName(t *testing.T) {
	model := harness.Model(t)
	scenario(t, "name", map[string]any{"settings": harness.Settings(model)})
	if requests := model.Requests(); len(requests) > 0 {
		t.Errorf("an empty prompt or a plain name reached the model:\n%s", requests[0].Body)
	}
}

func queueRepository(t *testing.T) gittest.Repository {
	t.Helper()
	r := gittest.New(t, nil)
	r.CommitAs("Add a queue", map[string]string{
		"queue.js": harness.Queue, "urgent.js": harness.UrgentQueue, "lib/worker.js": harness.Flow, "lib/worker.test.js": harness.QueueTest,
	})
	return r
}

func TestPluginHasVerdictsInEveryWorktree(t *testing.T) {
	r, elsewhere := queueRepository(t), t.TempDir()
	worktree := filepath.Join(elsewhere, "worktree")
	r.Git("worktree", "add", "--quiet", worktree)
	scenario(t, "worktrees", map[string]any{"root": r.Root, "worktree": worktree, "moved": filepath.Join(elsewhere, "moved")})
}

func TestPluginTracesAndWalksTheCode(t *testing.T) {
	r := queueRepository(t)
	model := modeltest.NewServer(t, modeltest.Turns(harness.FlowReport("lib/worker.js")))
	scenario(t, "walk", map[string]any{"root": r.Root, "settings": harness.Settings(model), "flow": harness.FlowQuestion})
}

func TestPluginOffersSearchByMeaningOnce(t *testing.T) {
	t.Setenv("HF_ENDPOINT", harness.StalledHub(t))
	endpoint := map[string]any{"embedding_model": "custom/words", "base_url": new(embedtest.Scripted).Serve(t)}
	scenario(t, "meaning", map[string]any{"endpoint": endpoint})
}

func TestPluginChats(t *testing.T) {
	scenario(t, "chat", map[string]any{
		"settings": harness.Settings(harness.Chatter(t)), "answer": harness.Answer, "stall": harness.Stall, "decision": harness.Decision,
	})
}

func TestPluginChatWithNoModelKeepsTheMessage(t *testing.T) {
	scenario(t, "chat_refused", nil)
}

func TestPluginStreamsALongLineInLinearWork(t *testing.T) {
	scenario(t, "long_reply", nil)
}

func TestPluginCancelsAJob(t *testing.T) {
	silent := modeltest.NewServer(t, func(request modeltest.Request) modeltest.Reply {
		<-request.Context.Done()
		return modeltest.Say("")
	})
	scenario(t, "cancel", map[string]any{"settings": harness.Settings(silent)})
}

func TestPluginLeavesItsNeighboursAlone(t *testing.T) {
	scenario(t, "neighbours", nil)
}

// shareGoCaches tells Go where its caches are, as the editor's home is empty.
func shareGoCaches(t *testing.T) {
	t.Helper()
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPATH"} {
		value, err := exec.Command("go", "env", name).Output()
		if err != nil {
			t.Fatal(err)
		}
		t.Setenv(name, strings.TrimSpace(string(value)))
	}
	t.Setenv("GOPROXY", "off")
}

func TestPluginBuildsAMissingServer(t *testing.T) {
	shareGoCaches(t)
	if harness.Race() { // spares compiling the grammars a second time
		t.Setenv("GOFLAGS", "-race")
	}
	scenario(t, "build", map[string]any{"patience_ms": 480_000})
}

func TestServerPluginAndDocsAgree(t *testing.T) {
	titles := map[string]string{}
	for _, command := range lsp.Commands {
		titles[command.Name] = command.Title
	}
	scenario(t, "agreement", map[string]any{"commands": titles})
}
