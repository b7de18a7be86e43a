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
	r := jobtest.New(t, refutedBy(jobtest.Reporting("The refuter's prose.", jobtest.DialClaim)))
	res := r.Find(highStakes)
	r.Expect(res, result.Found, "Pool.dial", "Pool.redial")
	expectChallenges(r, res.Findings, finding.Held, finding.Refuted)
	if res.Findings[0].Confidence != finding.High || res.Findings[1].Confidence != finding.Low || res.Receipt.Model.Calls != 3 {
		t.Errorf("result = %+v", res)
	}
	r.ExpectIn(res.Answer, "refuted Pool.redial")

	refuter := r.ExpectRequests(3)[2]
	r.ExpectIn(jobtest.LastText(refuter), jobtest.Query, jobtest.RedialQuote, jobtest.DialQuote, "Doubles the wait.")
	r.ExpectNotIn(string(refuter.Body), "The finder's prose.", "p.attempts++", "candidates")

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
		"nothing stands":      {jobtest.Reporting("No."), []finding.Challenge{refuted, refuted}},
		"another line quoted": {jobtest.Reporting("x", jobtest.Claim{"path": "net/pool.go", "quote": "p.attempts++"}), []finding.Challenge{held, refuted}},
		"a garbled quote":     {jobtest.Reporting("x", jobtest.Claim{"path": "net/pool.go", "quote": "garbled()"}), []finding.Challenge{untested, refuted}},
		"a claim of its own":  {jobtest.Reporting("x", jobtest.RedialClaim, jobtest.Claim{"path": "ui/colours.go", "quote": "magenta"}), []finding.Challenge{held, refuted}},
		"a fault":             {modeltest.Fail(400, "no"), []finding.Challenge{untested, untested}},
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
	r := jobtest.New(t, refutedBy(jobtest.Reporting("Yes.", jobtest.Claim{"path": "ui/colours.go", "quote": `return "magenta"`})))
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

func TestDefectsInOneFunctionAreJudgedApart(t *testing.T) {
	r := jobtest.New(t, refutedBy(jobtest.Reporting("x", jobtest.Claim{"path": "net/pool.go", "quote": "p.attempts++", "why": "It races."})))
	j, err := job.Start(t.Context(), r.JobEnv())
	if err != nil {
		t.Fatal(err)
	}
	source, err := j.View.Source(t.Context(), "net/pool.go")
	if err != nil {
		t.Fatal(err)
	}
	var defects []finding.Finding
	for _, each := range [][2]string{{jobtest.RedialQuote, "It overflows."}, {"p.attempts++", "It never resets."}, {"p.attempts++", "It races."}} {
		at := finding.Locate(source.Document, each[0])[0]
		f := finding.New("review", source.Enclosing(at), at)
		f.Range, f.Why, f.Severity = at, each[1], finding.High
		defects = append(defects, f)
	}
	if err := j.Challenge(t.Context(), "review", defects, false); err != nil {
		t.Fatal(err)
	}
	expectChallenges(r, defects, finding.Refuted, finding.Refuted, finding.Held)
}
