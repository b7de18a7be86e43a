package engine_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/embed/embedtest"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/job/review"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
)

func newPool(r *jobtest.Rig) *engine.Pool {
	pool := engine.NewPool(r.Options())
	r.T.Cleanup(pool.Close)
	return pool
}

func findKept(r *jobtest.Rig, pool *engine.Pool, query string) (*engine.Engine, *result.Result) {
	r.T.Helper()
	e, err := pool.Get(r.Root)
	if err != nil {
		r.T.Fatal(err)
	}
	res, err := find.Request{Brief: find.Brief{Query: query, Depth: result.DepthIndex, Top: 1}}.Run(r.T.Context(), job.Env{Engine: e})
	if err != nil {
		r.T.Fatal(err)
	}
	return e, res
}

func TestAKeptEngineFollowsFilesAndSettings(t *testing.T) {
	r := jobtest.New(t, nil)
	pool := newPool(r)
	first, res := findKept(r, pool, "paintBorder")
	r.Expect(res, result.Found, "paintBorder")

	// Each edit has the same size, and comes at once.
	for _, name := range []string{"stainCorner", "shadeHeader", "paintBorder"} {
		r.Write("ui/colours.go", strings.Replace(jobtest.ColoursGo, "paintBorder", name, 1))
		e, res := findKept(r, pool, name)
		if r.Expect(res, result.Found, name); e != first {
			t.Error("the engine was not kept")
		}
	}
	r.Write(".isolate.toml", `exclude = ["ui/"]`)
	_, res = findKept(r, pool, "paintBorder")
	r.Expect(res, result.NotFound)

	pool.Close()
	r.Write("net/dial.go", strings.ReplaceAll(jobtest.DialGo, "dial", "ring"))
	_, res = findKept(r, pool, "Pool.ring")
	r.Expect(res, result.Found, "Pool.ring")
}

func TestAKeptEngineParsesTheRestAfterAJob(t *testing.T) {
	r := jobtest.New(t, nil)
	e, _ := findKept(r, newPool(r), "paintBorder")
	// The job saved its own parse, and the second pack is the background's.
	for packs := []string(nil); len(packs) < 2; time.Sleep(30 * time.Millisecond) {
		packs, _ = filepath.Glob(filepath.Join(e.CacheDir, "index", e.FolderName(), "*", "*.outlines"))
	}
	view, err := r.Engine().View(t.Context(), nil, nil)
	if err == nil {
		err = view.ParseAhead(t.Context(), index.Ahead{Progress: func(_, total int) { t.Errorf("%d files were left unparsed", total) }})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAReviewedCommitIsNotParsedAhead(t *testing.T) {
	r := jobtest.New(t, func(modeltest.Request) modeltest.Reply { return jobtest.Reporting("Fine.") })
	for _, arguments := range []string{"init", "commit --allow-empty --message=first", "add ."} {
		git := exec.Command("git", strings.Fields("-c user.name=t -c user.email=t@example.com "+arguments)...)
		git.Dir, git.Env = r.Root, []string{"GIT_CONFIG_NOSYSTEM=1"}
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	for want, request := range []review.Request{{Staged: true}, {Diff: "HEAD"}} {
		e := r.Engine()
		waiting := e.Waiting()
		if _, err := request.Run(t.Context(), job.Env{Engine: e}); err != nil || waiting() != want {
			t.Errorf("with Staged %t, %d views wait to be parsed: %v", request.Staged, waiting(), err)
		}
	}
}

func TestAKeptEngineEmbedsInTheBackgroundAndFollowsEdits(t *testing.T) {
	r, scripted := jobtest.New(t, nil), &embedtest.Scripted{}
	r.Env["ISOLATE_MODEL"], r.Env["ISOLATE_EMBEDDING_MODEL"], r.Env["ISOLATE_BASE_URL"] = "", "custom/words", scripted.Serve(t)
	pool := newPool(r)
	embedded := func() string {
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Second) {
			if _, res := findKept(r, pool, "Pool.redial"); res.Receipt.Semantic != nil && res.Receipt.Semantic.Covered == res.Receipt.Semantic.Total {
				return strings.Join(scripted.Take(), "\n")
			}
		}
		t.Fatal("the workspace was not embedded")
		return ""
	}
	r.ExpectIn(embedded(), "paint border", "pool redial")
	r.Write("ui/colours.go", strings.ReplaceAll(jobtest.ColoursGo, "paintBorder", "paintCorner"))
	texts := embedded()
	r.ExpectIn(texts, "paint corner")
	r.ExpectNotIn(texts, "pool redial")
}
