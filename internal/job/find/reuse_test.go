package find_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
)

func grepThenReport() func(modeltest.Request) modeltest.Reply {
	looks := modeltest.Calls(modeltest.Call("grep", `{"pattern":"maxDelay"}`), jobtest.ReadsPool.Calls[0])
	looks.Text = "private musing"
	return modeltest.Turns(looks, jobtest.Reporting("It is in redial.", jobtest.RedialClaim))
}

func TestAnAnswerLastsAsLongAsWhatTheModelSaw(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*jobtest.Rig, *find.Brief)
		reused bool
	}{
		"nothing changes": {func(*jobtest.Rig, *find.Brief) {}, true},
		"an unrelated edit": {func(r *jobtest.Rig, _ *find.Brief) {
			r.Write("ui/colours.go", strings.Replace(jobtest.ColoursGo, "magenta", "cyan", 1))
		}, true},
		"another key": {func(r *jobtest.Rig, _ *find.Brief) { r.Env["ISOLATE_API_KEY"] = "other" }, true},
		"a line it read": {func(r *jobtest.Rig, _ *find.Brief) {
			r.Write("net/pool.go", strings.Replace(jobtest.PoolGo, "++", "--", 1))
		}, false},
		"a new match": {func(r *jobtest.Rig, _ *find.Brief) { r.Write("ui/knob.go", "package ui\n\nvar knob = maxDelay\n") }, false},
		"an unsaved buffer": {func(r *jobtest.Rig, _ *find.Brief) {
			r.Buffers = map[string]string{"net/pool.go": jobtest.PoolGo + "// more\n"}
		}, false},
		"another fact":  {func(_ *jobtest.Rig, q *find.Brief) { q.Facts = []string{"x"} }, false},
		"another model": {func(r *jobtest.Rig, _ *find.Brief) { r.Env["ISOLATE_MODEL"] = "other" }, false},
		"another endpoint": {func(r *jobtest.Rig, _ *find.Brief) {
			r.Env["ISOLATE_BASE_URL"] = modeltest.NewServer(r.T, grepThenReport()).URL
		}, false},
		"no cache": {func(_ *jobtest.Rig, q *find.Brief) { q.NoCache = true }, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := jobtest.New(t, grepThenReport())
			first, request := r.Deep(), find.Brief{Depth: result.DepthDeep}
			c.change(r, &request)
			second := r.Find(request)
			r.Expect(second, result.Found, "Pool.redial")
			if receipt := second.Receipt; first.Receipt.Cached || receipt.Cached != c.reused || (receipt.Model == nil) != c.reused || (len(receipt.Sent) == 0) != c.reused {
				t.Fatalf("receipt = %+v", receipt)
			}
			if second.Answer != first.Answer || second.Findings[0].Why != first.Findings[0].Why {
				t.Errorf("the answer changed to %q", second.Answer)
			}
			if c.reused {
				r.ExpectRequests(2)
			}
		})
	}
}

func TestQuickRunsAndAbsencesAreReused(t *testing.T) {
	for depth, script := range map[result.Depth]func(modeltest.Request) modeltest.Reply{
		result.DepthQuick: jobtest.QuickScript(jobtest.PicksRedial), result.DepthDeep: modeltest.Turns(jobtest.ReadsPool, jobtest.Reporting("Not there.")),
	} {
		r := jobtest.New(t, script)
		first := r.Find(find.Brief{Depth: depth})
		if second := r.Find(find.Brief{Depth: depth}); !second.Receipt.Cached || second.Status != first.Status {
			t.Errorf("%s: %+v", depth, second)
		}
		r.ExpectRequests(2)
	}
}

func TestAPartialIsNeverReused(t *testing.T) {
	for _, failure := range []modeltest.Reply{modeltest.Fail(400, "no"), jobtest.Reporting("x", jobtest.Claim{"path": "net/pool.go", "quote": "invented()"})} {
		var mended atomic.Bool
		r := jobtest.New(t, func(request modeltest.Request) modeltest.Reply {
			if request.Turn == 1 && !mended.Load() {
				return failure
			}
			return jobtest.ReadThenReport()(request)
		})
		r.Expect(r.Deep(), result.Partial)
		if stored := storedAnswers(r); len(stored) > 0 {
			t.Errorf("%q is stored", stored)
		}
		mended.Store(true)
		r.Expect(r.Deep(), result.Found, "Pool.redial")
		r.ExpectRequests(4)
	}
}

func answersDir(r *jobtest.Rig) string {
	return filepath.Join(r.Env["XDG_CACHE_HOME"], "isolate-ls", "answers")
}

func storedAnswers(r *jobtest.Rig) []string {
	paths, _ := fs.Glob(os.DirFS(answersDir(r)), "*")
	return paths
}

func TestAnAnswerThatCannotBeKeptIsStillGiven(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	r.Find(find.Brief{Depth: result.DepthIndex})
	if err := os.WriteFile(answersDir(r), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	res := r.Deep()
	r.Expect(res, result.Found, "Pool.redial")
	r.ExpectIn(strings.Join(res.Warnings, "\n"), "could not be kept")
}

func TestIdenticalFindsSideBySidePayOnce(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	env, results := r.JobEnv(), make(chan *result.Result)
	const callers = 4
	for range callers {
		go func() {
			res, err := (find.Request{Brief: find.Brief{Query: jobtest.Query, Depth: result.DepthDeep}}).Run(t.Context(), env)
			if err != nil {
				t.Error(err)
				res = &result.Result{}
			}
			results <- res
		}()
	}
	calls := 0
	for range callers {
		res := <-results
		r.Expect(res, result.Found, "Pool.redial")
		if res.Receipt.Model != nil {
			calls += res.Receipt.Model.Calls
		}
	}
	r.ExpectRequests(2)
	if calls != 2 {
		t.Errorf("the receipts have %d calls", calls)
	}
}
