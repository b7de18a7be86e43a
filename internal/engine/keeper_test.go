package engine

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"isolate-ls/internal/index"
	"isolate-ls/internal/model/modeltest"
)

func (r *rig) keeper() *Keeper {
	keeper := NewKeeper(Options{Root: r.root, Getenv: func(name string) string { return r.env[name] }})
	r.t.Cleanup(keeper.Close)
	return keeper
}

func (r *rig) findKept(keeper *Keeper, query string) (*Engine, *Result) {
	r.t.Helper()
	e, err := keeper.Engine()
	if err != nil {
		r.t.Fatal(err)
	}
	result, err := e.Find(r.t.Context(), FindRequest{Query: query, Depth: DepthIndex, Top: 1})
	if err != nil {
		r.t.Fatal(err)
	}
	return e, result
}

func TestAKeptEngineFollowsFilesAndSettings(t *testing.T) {
	r := newRig(t, nil)
	keeper := r.keeper()
	first, result := r.findKept(keeper, "paintBorder")
	r.expect(result, Found, "paintBorder")

	// Each edit has the same size, and comes at once.
	for _, name := range []string{"stainCorner", "shadeHeader", "paintBorder"} {
		r.write("ui/colours.go", strings.Replace(rigColoursGo, "paintBorder", name, 1))
		e, result := r.findKept(keeper, name)
		if r.expect(result, Found, name); e != first {
			t.Error("the engine was not kept")
		}
	}
	r.write(".isolate.toml", `exclude = ["ui/"]`)
	_, result = r.findKept(keeper, "paintBorder")
	r.expect(result, NotFound)

	keeper.Close()
	r.write("net/dial.go", strings.ReplaceAll(rigDialGo, "dial", "ring"))
	_, result = r.findKept(keeper, "Pool.ring")
	r.expect(result, Found, "Pool.ring")
}

func TestAKeptEngineParsesTheRestAfterAJob(t *testing.T) {
	r := newRig(t, nil)
	e, _ := r.findKept(r.keeper(), "paintBorder")
	// The job saved its own parse, and the second pack is the upkeep's.
	for packs := []string(nil); len(packs) < 2; time.Sleep(calm / 10) {
		packs, _ = filepath.Glob(filepath.Join(e.indexDir, "*", "*.outlines"))
	}
	view, err := r.engine().view(t.Context(), nil, nil)
	if err == nil {
		err = view.ParseAhead(t.Context(), index.Ahead{Progress: func(_, total int) { t.Errorf("%d files were left unparsed", total) }})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAReviewedCommitIsNotParsedAhead(t *testing.T) {
	r := newRig(t, func(modeltest.Request) modeltest.Reply { return reporting("Fine.") })
	for _, arguments := range []string{"init", "commit --allow-empty --message=first", "add ."} {
		git := exec.Command("git", strings.Fields("-c user.name=t -c user.email=t@example.com "+arguments)...)
		git.Dir, git.Env = r.root, []string{"GIT_CONFIG_NOSYSTEM=1"}
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	for want, request := range []ReviewRequest{{Staged: true}, {Diff: "HEAD"}} {
		e := r.engine()
		e.upkeep = &upkeep{views: make(chan *index.View, 1)}
		if _, err := e.Review(t.Context(), request); err != nil || len(e.upkeep.views) != want {
			t.Errorf("with Staged %t, %d views wait to be parsed: %v", request.Staged, len(e.upkeep.views), err)
		}
	}
}

func TestAProgressBarSpeaksOnlyWhenItGrows(t *testing.T) {
	var steps []string
	tell := progressBar("Parsing", func(step string) { steps = append(steps, step) })
	for done := range 1000 {
		tell(done+1, 1000)
	}
	if len(steps) != 20 || steps[4] != "Parsing [#####---------------] 250 of 1000 files" {
		t.Errorf("steps are %q", steps)
	}
}
