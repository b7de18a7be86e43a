package ask_test

import (
	"fmt"
	"strings"
	"testing"

	"isolate-ls/internal/job/ask"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

func TestEachKindOfJobHasItsOwnSizeAndSaysWhenAListWasCut(t *testing.T) {
	code := "package net\n"
	var claims []jobtest.Claim
	for n := range 14 {
		code += fmt.Sprintf("\nfunc step%d() { dial(%d) }\n", n, n)
		claims = append(claims, jobtest.Claim{"path": "net/steps.go", "quote": fmt.Sprintf("dial(%d)", n), "why": strings.Repeat("word ", 15)})
	}
	r := jobtest.New(t, modeltest.Turns(jobtest.Reporting("These.", claims...)))
	r.Write("net/steps.go", code)
	expect := func(res *result.Result, findings int) {
		t.Helper()
		if len(res.Findings) != findings || res.Omitted != 14-findings {
			t.Errorf("%d findings and %d left out, want %d", len(res.Findings), res.Omitted, findings)
		}
		r.ExpectIn(render.Options{}.Result(res, render.Text)+"\n", fmt.Sprintf("reported %d more", res.Omitted))
		r.ExpectIn(render.ForModel(res, render.Uncut), "The list was cut")
	}
	brief := find.Brief{Query: "list every place that dials", Depth: result.DepthDeep}
	listed := r.Run(&ask.Request{Brief: brief})
	expect(listed, 12)
	r.ExpectNotIn(listed.Findings[11].Why, "…")
	expect(r.Find(brief), 5)
	expect(r.Run(&ask.Request{Brief: brief, Agent: "find"}), 5)
	r.Env["ISOLATE_TOP"] = "5"
	expect(r.Run(&ask.Request{Brief: brief}), 5)
}

func TestAnAbsenceCitesItsSearches(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns(
		modeltest.Calls(modeltest.Call("search", `{"query":"circuit breaker"}`), modeltest.Call("grep", `{"pattern":"trip"}`), modeltest.Call("grep", `{"pattern":"("}`)),
		jobtest.Reporting(""),
	))
	brief := find.Brief{Query: "where does it stop calling a dead server", Depth: result.DepthDeep}
	for _, res := range []*result.Result{r.Find(brief), r.Run(&ask.Request{Brief: brief})} {
		r.Expect(res, result.NotFound)
		r.ExpectIn(render.Options{}.Result(res, render.Text), "Searched: search \"circuit breaker\"; grep \"trip\"\n")
	}
}

func TestAModelIsToldOnlyOfRivalsThatCouldChangeTheAnswer(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns(jobtest.Reporting("Here.", jobtest.Claim{"path": "pool.py", "quote": "return delay * 2", "why": "Doubles it."})))
	r.Write("pool.py", "class Base:\n    def redial(self, delay):\n        return delay\n\n"+
		"class Pool(Base):\n    def redial(self, delay):\n        return delay * 2\n\nclass Eager(Pool):\n    def redial(self, delay):\n        return 0\n")
	res := r.Deep()
	r.ExpectIn(render.Options{}.Result(res, render.Text), "Base.redial", "Check:")
	r.ExpectIn(render.ForModel(res, render.Uncut), "Eager.redial (override)")
	r.ExpectNotIn(render.ForModel(res, render.Uncut), "rival: pool.py:2", "check:")
}
