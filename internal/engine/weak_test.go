package engine

import (
	"fmt"
	"slices"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/model/modeltest"
)

func newCrowdedRig(t *testing.T, script func(modeltest.Request) modeltest.Reply) *rig {
	r := newRig(t, script)
	for n := range 4 {
		r.write(fmt.Sprintf("net/more%d.go", n), fmt.Sprintf("package net\n\n// dial%d is one more dial.\nfunc dial%d() {}\n", n, n))
	}
	return r
}

// The replies have the form of SmolLM2-1.7B-Instruct's.
func TestGuessedPicksLeaveTheIndexsAnswer(t *testing.T) {
	for _, pick := range []func(string) string{
		func(string) string { return `{ "picks": [5, 2, 3, 1], "answer": "These." }` },
		func(choices string) string {
			return `{"picks": [` + numberOf(choices, "net/more1.go") + `], "answer": "redial"}`
		},
		func(choices string) string {
			return `{"picks": [` + numberOf(choices, "net/more1.go") + `], "answer": "redial()"}`
		},
		func(choices string) string {
			return `{"picks": [` + numberOf(choices, "net/more1.go") + `], "answer": "net/pool.go:4-8"}`
		},
		func(choices string) string {
			return `{ "picks": [` + numberOf(choices, "net/more1.go") + `, ` + numberOf(choices, "net/more2.go") + `], "answer": "net/more1.go" }`
		},
	} {
		r := newCrowdedRig(t, quickScript(pick))
		result := r.find(FindRequest{Depth: DepthQuick})
		r.expectPartial(result, "guesses")
		if !slices.EqualFunc(result.Findings, r.find(FindRequest{Depth: DepthIndex}).Findings, finding.Finding.SamePlace) {
			t.Errorf("findings = %+v", result.Findings)
		}
	}
}

func TestAShortAnswerIsNotPaddedEvenInTheFirstTurn(t *testing.T) {
	r := newCrowdedRig(t, modeltest.Turns(reporting("It is in dial.", dialClaim)))
	result := r.deep()
	r.expect(result, Found, "Pool.dial")
	if !slices.ContainsFunc(result.PassedOver, func(p finding.Place) bool { return p.Symbol == "Pool.redial" }) {
		t.Errorf("passed over: %+v", result.PassedOver)
	}
}

func TestAnAbsenceWithoutASearchListsTheIndexsMatches(t *testing.T) {
	request := FindRequest{Query: "wait after a failed dial", Depth: DepthDeep}
	r := newRig(t, modeltest.Turns(reporting("Not there.")))
	result := r.find(request)
	r.expect(result, NotFound)
	if len(result.Findings) == 0 || result.Findings[0].Confidence != finding.Low {
		t.Errorf("findings = %+v", result.Findings)
	}

	r = newRig(t, modeltest.Turns(readsPool, reporting("Not there.")))
	if result = r.find(request); result.Status != NotFound || len(result.Findings) > 0 {
		t.Errorf("after a search: %+v", result)
	}
}
