package verdict_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/job/verdict"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
)

func offered(r *jobtest.Rig, symbol string) finding.Finding {
	r.T.Helper()
	for _, f := range r.Find(find.Brief{Depth: result.DepthIndex}).Findings {
		if f.Symbol == symbol {
			return f
		}
	}
	return finding.Finding{}
}

func judge(r *jobtest.Rig, id string, state finding.State) {
	r.T.Helper()
	if f := r.Run(&verdict.Judge{ID: id, Verdict: state}).Findings[0]; f.State != state {
		r.T.Fatalf("%q became %s", id, f.State)
	}
}

func expectState(r *jobtest.Rig, id string, want finding.State) finding.Finding {
	r.T.Helper()
	res, err := verdict.Check{IDs: []string{id}}.Run(r.T.Context(), r.JobEnv())
	if err != nil || res.Findings[0].State != want {
		r.T.Fatalf("want %s, got %+v, %v", want, res, err)
	}
	return res.Findings[0]
}

func TestARejectedFindingIsNotOfferedAgain(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns(jobtest.Reporting("It is in redial.", jobtest.RedialClaim, jobtest.DialClaim)))
	judge(r, offered(r, "Pool.redial").ID, finding.Rejected)
	r.Write("net/pool.go", strings.Replace(jobtest.PoolGo, "\n", "\n\n\n", 1))
	if offered(r, "Pool.redial").ID != "" {
		t.Error("the index offers it again")
	}
	res := r.Find(find.Brief{Query: strings.ToUpper(jobtest.Query) + "?", Depth: result.DepthDeep})
	r.Expect(res, result.Found, "Pool.dial")
	r.ExpectNotIn(res.Answer, "redial")
	r.ExpectIn(r.ExpectRequests(1)[0].Messages[0].Text, "rejected Pool.redial in net/pool.go")
	r.Expect(r.Find(find.Brief{Query: "redial", Top: 1}), result.Found, "Pool.redial")

	r.Write("net/pool.go", strings.Replace(jobtest.PoolGo, "*2", "*3", 1))
	if offered(r, "Pool.redial").State != finding.Hypothesis {
		t.Error("the rejection outlives the code that it was about")
	}
}

func TestAModelThatReportsOnlyTheRejectedFindsNothing(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns(jobtest.Reporting("It is in redial.", jobtest.RedialClaim)))
	judge(r, r.Deep().Findings[0].ID, finding.Rejected)
	if res := r.Deep(); res.Status != result.NotFound || len(res.Findings) > 0 || strings.Contains(res.Answer, "redial") {
		t.Errorf("got %+v", res)
	}
}

func TestAConfirmedFindingLeadsWithoutTheModel(t *testing.T) {
	r := jobtest.New(t, modeltest.Turns(jobtest.Reporting("Here.", jobtest.Claim{"path": "ui/colours.go", "quote": `return "magenta"`, "why": "Oddly."})))
	id := r.Deep().Findings[0].ID
	judge(r, id, finding.Confirmed)
	if err := os.Rename(filepath.Join(r.Root, "ui"), filepath.Join(r.Root, "view")); err != nil {
		t.Fatal(err)
	}
	if f := r.Find(find.Brief{}).Findings[0]; f.ID != id || f.State != finding.Confirmed || f.Path != "view/colours.go" || f.Why != "Oddly." {
		t.Errorf("the leader is %+v", f)
	}
	r.ExpectRequests(1)
	if f := r.Find(find.Brief{In: []string{"net"}, Depth: result.DepthIndex}).Findings[0]; f.ID == id {
		t.Error("it leads outside its scope")
	}
}

func TestAVerdictGoesStaleAndRevives(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	id, otherBranch := offered(r, "Pool.redial").ID, strings.Replace(jobtest.PoolGo, "*2", "*3", 1)
	judge(r, id[:5], finding.Confirmed)
	followed, err := verdict.Follow(t.Context(), job.Env{Engine: r.Engine(), Buffers: map[string]string{"net/pool.go": otherBranch}}, []string{"deadbeef"})
	if err != nil || len(followed) != 1 || followed[0].State != finding.Stale {
		t.Fatalf("with an unsaved edit: %+v, %v", followed, err)
	}
	r.Write("net/pool.go", otherBranch)
	r.ExpectIn(expectState(r, id, finding.Stale).Note, "changed", "confirmed")
	r.Write("net/pool.go", jobtest.PoolGo)
	expectState(r, id, finding.Confirmed)

	// Confirming the new code too leaves one verdict, which holds on both branches.
	r.Write("net/pool.go", otherBranch)
	id = offered(r, "Pool.redial").ID
	judge(r, id, finding.Confirmed)
	r.Write("net/pool.go", jobtest.PoolGo)
	if all, err := (verdict.Check{}).Run(t.Context(), r.JobEnv()); err != nil || len(all.Findings) != 1 || all.Findings[0].State != finding.Confirmed {
		t.Errorf("got %+v, %v", all, err)
	}

	r.Write("net/pool.go", "package net\n")
	if _, err := (verdict.Judge{ID: id, Verdict: finding.Confirmed}).Run(t.Context(), r.JobEnv()); !errors.As(err, new(*job.InputError)) {
		t.Errorf("confirming code that is gone: %v", err)
	}
}

func TestIDsAndRivalsAreStable(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	r.Write("net/pool_windows.go", jobtest.PoolGo)
	leader := func() finding.Finding {
		return r.Find(find.Brief{Query: "redial", Depth: result.DepthIndex}).Findings[0]
	}
	cold, warm := leader(), leader()
	if len(cold.Rivals) != 1 || cold.Check != warm.Check || cold.Rivals[0].Path != warm.Rivals[0].Path || cold.ID != warm.ID {
		t.Fatalf("cold %+v, warm %+v", cold, warm)
	}
	r.Write(cold.Path, strings.ReplaceAll(jobtest.PoolGo, "\n", "\n\n"))
	r.Write(cold.Rivals[0].Path, "package net\n")
	if id := leader().ID; id != cold.ID {
		t.Errorf("the ID went from %s to %s", cold.ID, id)
	}
}

func TestUnknownAndAmbiguousIDsAreNamed(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	preview := r.Run(&find.Request{Brief: find.Brief{Query: jobtest.Query, Depth: result.DepthIndex}, Preview: true}).Findings[0].ID
	wants := map[string]string{"../verdicts": "no finding", preview: "no finding", "": "no finding"}
	for seen, n := map[string]bool{}, 0; len(wants) == 3; n++ {
		first := r.Find(find.Brief{Query: "failed dial" + strings.Repeat(" dial", n), Depth: result.DepthIndex}).Findings[0].ID[:1]
		if seen[first] {
			wants[first] = "ambiguous"
		}
		seen[first] = true
	}
	for id, want := range wants {
		_, err := (verdict.Judge{ID: id, Verdict: finding.Confirmed}).Run(t.Context(), r.JobEnv())
		if !errors.As(err, new(*job.InputError)) {
			t.Fatalf("%q: %v", id, err)
		}
		r.ExpectIn(err.Error(), want, `"`+id+`"`)
	}
}

func TestFindGoesOnWithoutTheStore(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	judge(r, offered(r, "Pool.redial").ID, finding.Confirmed)
	if err := os.WriteFile(r.Engine().VerdictsFile(), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"set aside", "no folder"} {
		res := r.Find(find.Brief{Depth: result.DepthIndex})
		r.Expect(res, result.Found)
		r.ExpectIn(strings.Join(res.Warnings, "\n"), want)
		delete(r.Env, "XDG_STATE_HOME")
	}
}

func TestSecretsAreNotStored(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	secret := "ghp_" + strings.Repeat("aBcDeFgHiJkL", 3)
	r.Write("net/pool.go", strings.Replace(jobtest.PoolGo, "p.attempts++", `login("`+secret+`")`, 1))
	judge(r, r.Find(find.Brief{Query: "redial login " + secret, Depth: result.DepthIndex}).Findings[0].ID, finding.Confirmed)
	stored, err := os.ReadFile(r.Engine().VerdictsFile())
	if err != nil {
		t.Fatal(err)
	}
	r.ExpectNotIn(strings.ToLower(string(stored)), "abcdefghijkl")
}

func TestARejectionIsListedAndTakenBack(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	id := offered(r, "Pool.redial").ID
	if _, err := (verdict.Forget{ID: id}).Run(t.Context(), r.JobEnv()); !errors.As(err, new(*job.InputError)) {
		t.Errorf("with no verdict: %v", err)
	}
	judge(r, id, finding.Rejected)
	r.Expect(r.Run(&verdict.Check{Rejected: true}), result.Found, "Pool.redial")
	r.Expect(r.Run(&verdict.Check{}), result.NotFound)

	r.ExpectIn(r.Run(&verdict.Forget{ID: id[:5]}).Answer, "no longer rejected")
	r.ExpectIn(r.Run(&verdict.Check{Rejected: true}).Answer, "No finding has been rejected")
	expectState(r, id, finding.Hypothesis)
	if again := offered(r, "Pool.redial"); again.ID != id || again.State != finding.Hypothesis {
		t.Errorf("it is offered as %+v", again)
	}
}
