package engine

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/model/modeltest"
)

var highStakes = FindRequest{Depth: DepthDeep, Stakes: finding.High}

// refutedBy has a finder report redial and dial, and a refuter reply with verdict.
func refutedBy(verdict modeltest.Reply) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		if strings.Contains(request.System, "refute") {
			return verdict
		}
		return modeltest.Turns(readsPool, reporting("The finder's prose.", redialClaim, dialClaim))(request)
	}
}

func (r *rig) expectChallenges(findings []finding.Finding, want ...finding.Challenge) {
	r.t.Helper()
	var got []finding.Challenge
	for _, f := range findings {
		got = append(got, f.Challenge)
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("challenges = %q, want %q", got, want)
	}
}

func TestARefutedFindingIsMarkedAndGoesLast(t *testing.T) {
	r := newRig(t, refutedBy(reporting("The refuter's prose.", dialClaim)))
	result := r.find(highStakes)
	r.expect(result, Found, "Pool.dial", "Pool.redial")
	r.expectChallenges(result.Findings, finding.Held, finding.Refuted)
	if result.Findings[0].Confidence != finding.High || result.Findings[1].Confidence != finding.Low || result.Receipt.Model.Calls != 3 {
		t.Errorf("result = %+v", result)
	}
	r.expectIn(result.Answer, "refuted Pool.redial")

	refuter := r.expectRequests(3)[2]
	r.expectIn(lastText(refuter), rigQuery, redialQuote, dialQuote, "Doubles the wait.")
	r.expectNotIn(string(refuter.Body), "The finder's prose.", "p.attempts++", "candidates")

	again := r.find(highStakes)
	r.expectChallenges(again.Findings, finding.Held, finding.Refuted)
	r.expectRequests(3)
}

func TestARefutersReportIsReadWithCare(t *testing.T) {
	held, refuted, untested := finding.Held, finding.Refuted, finding.Untested
	for name, c := range map[string]struct {
		verdict modeltest.Reply
		want    []finding.Challenge
	}{
		"nothing stands":      {reporting("No."), []finding.Challenge{refuted, refuted}},
		"another line quoted": {reporting("x", scriptedClaim{"path": "net/pool.go", "quote": "p.attempts++"}), []finding.Challenge{held, refuted}},
		"a garbled quote":     {reporting("x", scriptedClaim{"path": "net/pool.go", "quote": "garbled()"}), []finding.Challenge{untested, refuted}},
		"a claim of its own":  {reporting("x", redialClaim, scriptedClaim{"path": "ui/colours.go", "quote": "magenta"}), []finding.Challenge{held, refuted}},
		"a fault":             {modeltest.Fail(400, "no"), []finding.Challenge{untested, untested}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, refutedBy(c.verdict))
			result := r.find(highStakes)
			r.expect(result, Found, "Pool.redial", "Pool.dial")
			r.expectChallenges(result.Findings, c.want...)
			if slices.Contains(c.want, untested) != (len(result.Warnings) > 0) {
				t.Errorf("warnings = %q", result.Warnings)
			}
		})
	}
}

func TestHighStakesTestTheIndexWhenItIsSure(t *testing.T) {
	r := newRig(t, refutedBy(reporting("Yes.", scriptedClaim{"path": "ui/colours.go", "quote": `return "magenta"`})))
	result := r.find(FindRequest{Query: "paintBorder", Stakes: finding.High, Top: 1})
	r.expectChallenges(result.Findings, finding.Held)
	r.expectRequests(1)
	if receipt := result.Receipt; receipt.Model == nil || !slices.Equal(receipt.Sent, []string{"ui/colours.go"}) {
		t.Errorf("receipt = %+v", receipt)
	}
}

func TestHighStakesThatCannotBeMetSaySo(t *testing.T) {
	r := newRig(t, nil)
	request := FindRequest{Query: "paintBorder", Stakes: finding.High, Top: 1, Depth: DepthIndex}
	result := r.find(request)
	r.expectChallenges(result.Findings, finding.Untested)
	r.expectIn(strings.Join(result.Warnings, "\n"), "depth index")

	delete(r.env, "ISOLATE_MODEL")
	request.Depth = DepthAuto
	result = r.find(request)
	r.expectChallenges(result.Findings, finding.Untested)
	r.expectIn(strings.Join(result.Warnings, "\n"), "ISOLATE_MODEL")
	r.expectRequests(0)

	request.Stakes = "extreme"
	_, err := r.engine().Find(t.Context(), request)
	if _, isInput := errors.AsType[*InputError](err); !isInput {
		t.Errorf("err = %v", err)
	}
}

func TestDefectsInOneFunctionAreJudgedApart(t *testing.T) {
	r := newRig(t, refutedBy(reporting("x", scriptedClaim{"path": "net/pool.go", "quote": "p.attempts++", "why": "It races."})))
	j, err := r.engine().startJob(t.Context(), nil, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	source, err := j.view.Source(t.Context(), "net/pool.go")
	if err != nil {
		t.Fatal(err)
	}
	var defects []finding.Finding
	for _, each := range [][2]string{{redialQuote, "It overflows."}, {"p.attempts++", "It never resets."}, {"p.attempts++", "It races."}} {
		at := finding.Locate(source.Document, each[0])[0]
		f := finding.New("review", source.Enclosing(at), at)
		f.Range, f.Why, f.Severity = at, each[1], finding.High
		defects = append(defects, f)
	}
	if err := j.challenge(t.Context(), "review", defects, false); err != nil {
		t.Fatal(err)
	}
	r.expectChallenges(defects, finding.Refuted, finding.Refuted, finding.Held)
}
