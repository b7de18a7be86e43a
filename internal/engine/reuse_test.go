package engine

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"isolate-ls/internal/model/modeltest"
)

func grepThenReport() func(modeltest.Request) modeltest.Reply {
	looks := modeltest.Calls(modeltest.Call("grep", `{"pattern":"maxDelay"}`), readsPool.Calls[0])
	looks.Text = "private musing"
	return modeltest.Turns(looks, reporting("It is in redial.", redialClaim))
}

func TestAnAnswerLastsAsLongAsWhatTheModelSaw(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*rig, *FindRequest)
		reused bool
	}{
		"nothing changes": {func(*rig, *FindRequest) {}, true},
		"an unrelated edit": {func(r *rig, _ *FindRequest) {
			r.write("ui/colours.go", strings.Replace(rigColoursGo, "magenta", "cyan", 1))
		}, true},
		"another key":       {func(r *rig, _ *FindRequest) { r.env["ISOLATE_API_KEY"] = "other" }, true},
		"a line it read":    {func(r *rig, _ *FindRequest) { r.write("net/pool.go", strings.Replace(rigPoolGo, "++", "--", 1)) }, false},
		"a new match":       {func(r *rig, _ *FindRequest) { r.write("ui/knob.go", "package ui\n\nvar knob = maxDelay\n") }, false},
		"an unsaved buffer": {func(_ *rig, q *FindRequest) { q.Buffers = map[string]string{"net/pool.go": rigPoolGo + "// more\n"} }, false},
		"another fact":      {func(_ *rig, q *FindRequest) { q.Facts = []string{"x"} }, false},
		"another model":     {func(r *rig, _ *FindRequest) { r.env["ISOLATE_MODEL"] = "other" }, false},
		"another endpoint": {func(r *rig, _ *FindRequest) {
			r.env["ISOLATE_BASE_URL"] = modeltest.NewServer(r.t, grepThenReport()).URL
		}, false},
		"no cache": {func(_ *rig, q *FindRequest) { q.NoCache = true }, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, grepThenReport())
			first, request := r.deep(), FindRequest{Depth: DepthDeep}
			c.change(r, &request)
			second := r.find(request)
			r.expect(second, Found, "Pool.redial")
			if receipt := second.Receipt; first.Receipt.Cached || receipt.Cached != c.reused || (receipt.Model == nil) != c.reused || (len(receipt.Sent) == 0) != c.reused {
				t.Fatalf("receipt = %+v", receipt)
			}
			if second.Answer != first.Answer || second.Findings[0].Why != first.Findings[0].Why {
				t.Errorf("the answer changed to %q", second.Answer)
			}
			if c.reused {
				r.expectRequests(2)
			}
		})
	}
}

func TestQuickRunsAndAbsencesAreReused(t *testing.T) {
	for depth, script := range map[Depth]func(modeltest.Request) modeltest.Reply{
		DepthQuick: quickScript(picksRedial), DepthDeep: modeltest.Turns(readsPool, reporting("Not there.")),
	} {
		r := newRig(t, script)
		first := r.find(FindRequest{Depth: depth})
		if second := r.find(FindRequest{Depth: depth}); !second.Receipt.Cached || second.Status != first.Status {
			t.Errorf("%s: %+v", depth, second)
		}
		r.expectRequests(2)
	}
}

func TestAPartialIsNeverReused(t *testing.T) {
	for _, failure := range []modeltest.Reply{modeltest.Fail(400, "no"), reporting("x", scriptedClaim{"path": "net/pool.go", "quote": "invented()"})} {
		var mended atomic.Bool
		r := newRig(t, func(request modeltest.Request) modeltest.Reply {
			if request.Turn == 1 && !mended.Load() {
				return failure
			}
			return readThenReport()(request)
		})
		r.expect(r.deep(), Partial)
		if stored := r.storedAnswers(); len(stored) > 0 {
			t.Errorf("%q is stored", stored)
		}
		mended.Store(true)
		r.expect(r.deep(), Found, "Pool.redial")
		r.expectRequests(4)
	}
}

func (r *rig) answersDir() string {
	return filepath.Join(r.env["XDG_CACHE_HOME"], "isolate-ls", "answers")
}

func (r *rig) storedAnswers() []string {
	paths, _ := fs.Glob(os.DirFS(r.answersDir()), "*")
	return paths
}

func TestAnAnswerThatCannotBeKeptIsStillGiven(t *testing.T) {
	r := newRig(t, readThenReport())
	r.find(FindRequest{Depth: DepthIndex})
	if err := os.WriteFile(r.answersDir(), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	result := r.deep()
	r.expect(result, Found, "Pool.redial")
	r.expectIn(strings.Join(result.Warnings, "\n"), "could not be kept")
}

func TestIdenticalFindsSideBySidePayOnce(t *testing.T) {
	r := newRig(t, readThenReport())
	e, results := r.engine(), make(chan *Result)
	const callers = 4
	for range callers {
		go func() {
			result, err := e.Find(t.Context(), FindRequest{Query: rigQuery, Depth: DepthDeep})
			if err != nil {
				t.Error(err)
				result = &Result{}
			}
			results <- result
		}()
	}
	calls := 0
	for range callers {
		result := <-results
		r.expect(result, Found, "Pool.redial")
		if result.Receipt.Model != nil {
			calls += result.Receipt.Model.Calls
		}
	}
	r.expectRequests(2)
	if calls != 2 {
		t.Errorf("the receipts have %d calls", calls)
	}
}
