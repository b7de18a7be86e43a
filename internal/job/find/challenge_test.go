package find_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
)

var highStakes = find.Brief{Depth: result.DepthDeep, Stakes: finding.High}

// refutedBy has a finder report redial and dial, and a refuter reply with verdict.
func refutedBy(verdict modeltest.Reply) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		if strings.Contains(request.System, "refute") {
			return verdict
		}
		return modeltest.Turns(jobtest.ReadsPool, jobtest.Reporting("The finder's prose.", jobtest.RedialClaim, jobtest.DialClaim))(request)
	}
}

func verdicts(each ...jobtest.Claim) modeltest.Reply {
	return modeltest.Calls(modeltest.Call("report", map[string]any{"verdicts": each}))
}

func holds(claim int) jobtest.Claim { return jobtest.Claim{"claim": claim, "verdict": "holds"} }

func refutes(claim int, quote string) jobtest.Claim {
	return jobtest.Claim{"claim": claim, "verdict": "refuted", "why": "It only counts.", "path": "net/pool.go", "quote": quote}
}

func expectChallenges(r *jobtest.Rig, findings []finding.Finding, want ...finding.Challenge) {
	r.T.Helper()
	var got []finding.Challenge
	for _, f := range findings {
		got = append(got, f.Challenge)
	}
	if !slices.Equal(got, want) {
		r.T.Errorf("challenges = %q, want %q", got, want)
	}
}

func TestARefutedFindingIsMarkedAndGoesLast(t *testing.T) {
	r := jobtest.New(t, refutedBy(verdicts(refutes(1, "p.attempts++"), holds(2))))
	res := r.Find(highStakes)
	r.Expect(res, result.Found, "Pool.dial", "Pool.redial")
	expectChallenges(r, res.Findings, finding.Held, finding.Refuted)
	if res.Findings[0].Confidence != finding.High || res.Findings[1].Confidence != finding.Low || res.Receipt.Model.Calls != 3 {
		t.Errorf("result = %+v", res)
	}
	r.ExpectIn(res.Answer, "refuted Pool.redial")

	refuter := r.ExpectRequests(3)[2]
	r.ExpectIn(jobtest.LastText(refuter), jobtest.Query, jobtest.RedialQuote, jobtest.DialQuote, "Doubles the wait.", "6| \tp.attempts++")
	r.ExpectNotIn(string(refuter.Body), "The finder's prose.", "candidates")
	if evidence := res.Findings[1].Related; len(evidence) != 1 || evidence[0].StartLine != 6 || evidence[0].Why != "It only counts." {
		t.Errorf("evidence = %+v", evidence)
	}

	again := r.Find(highStakes)
	expectChallenges(r, again.Findings, finding.Held, finding.Refuted)
	r.ExpectRequests(3)
}

func TestARefutersReportIsReadWithCare(t *testing.T) {
	held, refuted, untested := finding.Held, finding.Refuted, finding.Untested
	for name, c := range map[string]struct {
		verdict modeltest.Reply
		want    []finding.Challenge
	}{
		"silence":            {jobtest.Reporting("It holds."), []finding.Challenge{untested, untested}},
		"one left out":       {verdicts(holds(1)), []finding.Challenge{held, untested}},
		"a garbled quote":    {verdicts(refutes(1, "garbled()"), refutes(2, "p.attempts++")), []finding.Challenge{untested, refuted}},
		"a claim of its own": {verdicts(holds(1), holds(2), refutes(3, "p.attempts++")), []finding.Challenge{held, held}},
		"a list in a string": {modeltest.Calls(modeltest.Call("report", `{"verdicts": "{\"claim\": \"2\", \"verdict\": \"Holds\"}"}`)), []finding.Challenge{untested, held}},
		"a fault":            {modeltest.Fail(400, "no"), []finding.Challenge{untested, untested}},
	} {
		t.Run(name, func(t *testing.T) {
			r := jobtest.New(t, refutedBy(c.verdict))
			res := r.Find(highStakes)
			r.Expect(res, result.Found, "Pool.redial", "Pool.dial")
			expectChallenges(r, res.Findings, c.want...)
			if slices.Contains(c.want, untested) != (len(res.Warnings) > 0) {
				t.Errorf("warnings = %q", res.Warnings)
			}
		})
	}
}

func TestHighStakesTestTheIndexWhenItIsSure(t *testing.T) {
	r := jobtest.New(t, refutedBy(verdicts(holds(1))))
	res := r.Find(find.Brief{Query: "paintBorder", Stakes: finding.High, Top: 1})
	expectChallenges(r, res.Findings, finding.Held)
	r.ExpectRequests(1)
	if receipt := res.Receipt; receipt.Model == nil || !slices.Equal(receipt.Sent, []string{"ui/colours.go"}) {
		t.Errorf("receipt = %+v", receipt)
	}
}

func TestHighStakesThatCannotBeMetSaySo(t *testing.T) {
	r := jobtest.New(t, nil)
	request := find.Brief{Query: "paintBorder", Stakes: finding.High, Top: 1, Depth: result.DepthIndex}
	res := r.Find(request)
	expectChallenges(r, res.Findings, finding.Untested)
	r.ExpectIn(strings.Join(res.Warnings, "\n"), "depth index")

	delete(r.Env, "ISOLATE_MODEL")
	request.Depth = result.DepthAuto
	res = r.Find(request)
	expectChallenges(r, res.Findings, finding.Untested)
	r.ExpectIn(strings.Join(res.Warnings, "\n"), "ISOLATE_MODEL")
	r.ExpectRequests(0)

	request.Stakes = "extreme"
	_, err := (find.Request{Brief: request}).Run(t.Context(), r.JobEnv())
	if _, isInput := errors.AsType[*job.InputError](err); !isInput {
		t.Errorf("err = %v", err)
	}
}
