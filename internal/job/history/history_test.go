package history_test

import (
	"errors"
	"strings"
	"testing"

	"isolate-ls/internal/git/gittest"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/history"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

func newRig(t *testing.T) *jobtest.Rig {
	repository := gittest.New(t, map[string]string{"net/pool.go": strings.Replace(jobtest.PoolGo, "delay*2", "delay+1", 1), ".env": "A=b\n"})
	repository.CommitAs("Double the wait \x1b[2J\n\nServers fell over.", map[string]string{"net/pool.go": jobtest.PoolGo})
	repository.CommitAs("Add dials", map[string]string{"net/dial.go": jobtest.DialGo, "web/dial.go": jobtest.DialGo})
	r := jobtest.New(t, nil)
	r.Root = repository.Root
	return r
}

func TestEveryKindOfTargetGivesTheSameHistory(t *testing.T) {
	r := newRig(t)
	id := r.Find(find.Brief{Query: "Pool.redial", Depth: result.DepthIndex}).Findings[0].ID
	for _, target := range []string{"redial", "Pool.redial", "net/pool.go:5", r.Root + "/net/pool.go:3:2", id} {
		res := r.Run(&history.Request{Target: target})
		r.Expect(res, result.Found, "Pool.redial")
		for _, text := range []string{
			render.Options{}.Result(res, render.Text), render.Page(target, res), render.Markdown(res, target), render.ForModel(res, render.Uncut),
		} {
			r.ExpectIn(text, "2 commits changed Pool.redial", res.Commits[0].ShortID(), "Double the wait", "A change (added)")
			r.ExpectNotIn(text, "Add dials", "\x1b")
		}
	}
	r.ExpectIn(render.AsJSON(r.Run(&history.Request{Target: "net/dial.go"})), `"subject": "Add dials"`, `"date": "20`, `"history_end": "complete"`)
	r.ExpectRequests(0)
}

func TestOneCommitAndALimit(t *testing.T) {
	r := newRig(t)
	newest := r.Run(&history.Request{Target: "redial", Top: 1})
	r.ExpectIn(newest.Answer, "1 commit changed", "There are older commits")
	r.ExpectIn(r.Run(&history.Request{Target: "redial", Commit: newest.Commits[0].ShortID()}).Text, "Servers fell over.", "+\t"+jobtest.RedialQuote)
}

func TestWhatHasNoHistoryIsSaid(t *testing.T) {
	r := newRig(t)
	r.Buffers = map[string]string{"net/new.go": "package net\n\nfunc fresh() {}\n"}
	for target, want := range map[string]string{"nowhere": "No definition", "fresh": "in no commit yet"} {
		res := r.Run(&history.Request{Target: target})
		r.Expect(res, result.NotFound)
		r.ExpectIn(render.AsJSON(res), want, `"commits": []`)
	}
	refuse := func(r *jobtest.Rig, request history.Request, want string) {
		_, err := request.Run(t.Context(), r.JobEnv())
		if _, isInput := errors.AsType[*job.InputError](err); !isInput || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", request, err, want)
		}
	}
	for target, want := range map[string]string{
		"dial": "net/dial.go:4 (Pool.dial), web/dial.go:4", "net/pool.go:99": "has no line 99", ".env": "cannot read .env", "net/gone.go": "cannot read", " ": "say whose",
	} {
		refuse(r, history.Request{Target: target}, want)
	}
	refuse(r, history.Request{Target: "redial", Commit: "ffff0000"}, "no commit")
	refuse(jobtest.New(t, nil), history.Request{Target: "redial"}, "not in a git repository")
}
