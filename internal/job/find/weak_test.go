package find_test

import (
	"fmt"
	"slices"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
)

func newCrowdedRig(t *testing.T, script func(modeltest.Request) modeltest.Reply) *jobtest.Rig {
	r := jobtest.New(t, script)
	for n := range 4 {
		r.Write(fmt.Sprintf("net/more%d.go", n), fmt.Sprintf("package net\n\n// dial%d is one more dial.\nfunc dial%d() {}\n", n, n))
	}
	return r
}

// The replies have the form of SmolLM2-1.7B-Instruct's.
func TestGuessedPicksLeaveTheIndexsAnswer(t *testing.T) {
	for _, pick := range []func(string) string{
		func(string) string { return `{ "picks": [5, 2, 3, 1], "answer": "These." }` },
		func(choices string) string {
			return `{"picks": [` + jobtest.NumberOf(choices, "net/more1.go") + `], "answer": "redial"}`
		},
		func(choices string) string {
			return `{"picks": [` + jobtest.NumberOf(choices, "net/more1.go") + `], "answer": "redial()"}`
		},
		func(choices string) string {
			return `{"picks": [` + jobtest.NumberOf(choices, "net/more1.go") + `], "answer": "net/pool.go:4-8"}`
		},
		func(choices string) string {
			return `{ "picks": [` + jobtest.NumberOf(choices, "net/more1.go") + `, ` + jobtest.NumberOf(choices, "net/more2.go") + `], "answer": "net/more1.go" }`
		},
	} {
		r := newCrowdedRig(t, jobtest.QuickScript(pick))
		res := r.Find(find.Brief{Depth: result.DepthQuick})
		r.ExpectPartial(res, "guesses")
		if !slices.EqualFunc(res.Findings, r.Find(find.Brief{Depth: result.DepthIndex}).Findings, finding.Finding.SamePlace) {
			t.Errorf("findings = %+v", res.Findings)
		}
	}
}

func TestAShortAnswerIsNotPaddedEvenInTheFirstTurn(t *testing.T) {
	r := newCrowdedRig(t, modeltest.Turns(jobtest.Reporting("It is in dial.", jobtest.DialClaim)))
	res := r.Deep()
	r.Expect(res, result.Found, "Pool.dial")
	if !slices.ContainsFunc(res.PassedOver, func(p finding.Place) bool { return p.Symbol == "Pool.redial" }) {
		t.Errorf("passed over: %+v", res.PassedOver)
	}
}

func TestAnAbsenceWithoutASearchListsTheIndexsMatches(t *testing.T) {
	request := find.Brief{Query: "wait after a failed dial", Depth: result.DepthDeep}
	r := jobtest.New(t, modeltest.Turns(jobtest.Reporting("Not there.")))
	res := r.Find(request)
	r.Expect(res, result.NotFound)
	if len(res.Findings) == 0 || res.Findings[0].Confidence != finding.Low {
		t.Errorf("findings = %+v", res.Findings)
	}

	r = jobtest.New(t, modeltest.Turns(jobtest.ReadsPool, jobtest.Reporting("Not there.")))
	if res = r.Find(request); res.Status != result.NotFound || len(res.Findings) > 0 {
		t.Errorf("after a search: %+v", res)
	}
}
