package engine

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/model/modeltest"
)

func (r *rig) offered(symbol string) finding.Finding {
	r.t.Helper()
	for _, f := range r.find(FindRequest{Depth: DepthIndex}).Findings {
		if f.Symbol == symbol {
			return f
		}
	}
	return finding.Finding{}
}

func (r *rig) judge(id string, verdict finding.State) {
	r.t.Helper()
	if f, err := r.engine().Judge(r.t.Context(), id, verdict, nil); err != nil || f.State != verdict {
		r.t.Fatalf("%q became %s: %v", id, f.State, err)
	}
}

func (r *rig) expectState(id string, want finding.State) finding.Finding {
	r.t.Helper()
	result, err := r.engine().Check(r.t.Context(), CheckRequest{IDs: []string{id}})
	if err != nil || result.Findings[0].State != want {
		r.t.Fatalf("want %s, got %+v, %v", want, result, err)
	}
	return result.Findings[0]
}

func TestARejectedFindingIsNotOfferedAgain(t *testing.T) {
	r := newRig(t, modeltest.Turns(reporting("It is in redial.", redialClaim, dialClaim)))
	r.judge(r.offered("Pool.redial").ID, finding.Rejected)
	r.write("net/pool.go", strings.Replace(rigPoolGo, "\n", "\n\n\n", 1))
	if r.offered("Pool.redial").ID != "" {
		t.Error("the index offers it again")
	}
	result := r.find(FindRequest{Query: strings.ToUpper(rigQuery) + "?", Depth: DepthDeep})
	r.expect(result, Found, "Pool.dial")
	r.expectNotIn(result.Answer, "redial")
	r.expectIn(r.expectRequests(1)[0].Messages[0].Text, "rejected Pool.redial in net/pool.go")
	r.expect(r.find(FindRequest{Query: "redial", Top: 1}), Found, "Pool.redial")

	r.write("net/pool.go", strings.Replace(rigPoolGo, "*2", "*3", 1))
	if r.offered("Pool.redial").State != finding.Hypothesis {
		t.Error("the rejection outlives the code that it was about")
	}
}

func TestAModelThatReportsOnlyTheRejectedFindsNothing(t *testing.T) {
	r := newRig(t, modeltest.Turns(reporting("It is in redial.", redialClaim)))
	r.judge(r.deep().Findings[0].ID, finding.Rejected)
	if result := r.deep(); result.Status != NotFound || len(result.Findings) > 0 || strings.Contains(result.Answer, "redial") {
		t.Errorf("got %+v", result)
	}
}

func TestAConfirmedFindingLeadsWithoutTheModel(t *testing.T) {
	r := newRig(t, modeltest.Turns(reporting("Here.", scriptedClaim{"path": "ui/colours.go", "quote": `return "magenta"`, "why": "Oddly."})))
	id := r.deep().Findings[0].ID
	r.judge(id, finding.Confirmed)
	if err := os.Rename(filepath.Join(r.root, "ui"), filepath.Join(r.root, "view")); err != nil {
		t.Fatal(err)
	}
	if f := r.find(FindRequest{}).Findings[0]; f.ID != id || f.State != finding.Confirmed || f.Path != "view/colours.go" || f.Why != "Oddly." {
		t.Errorf("the leader is %+v", f)
	}
	r.expectRequests(1)
	if f := r.find(FindRequest{In: []string{"net"}, Depth: DepthIndex}).Findings[0]; f.ID == id {
		t.Error("it leads outside its scope")
	}
}

func TestAVerdictGoesStaleAndRevives(t *testing.T) {
	r := newRig(t, readThenReport())
	id, otherBranch := r.offered("Pool.redial").ID, strings.Replace(rigPoolGo, "*2", "*3", 1)
	r.judge(id[:5], finding.Confirmed)
	followed, err := r.engine().Follow(t.Context(), []string{"deadbeef"}, map[string]string{"net/pool.go": otherBranch})
	if err != nil || len(followed) != 1 || followed[0].State != finding.Stale {
		t.Fatalf("with an unsaved edit: %+v, %v", followed, err)
	}
	r.write("net/pool.go", otherBranch)
	r.expectIn(r.expectState(id, finding.Stale).Note, "changed", "confirmed")
	r.write("net/pool.go", rigPoolGo)
	r.expectState(id, finding.Confirmed)

	// Confirming the new code too leaves one verdict, which holds on both branches.
	r.write("net/pool.go", otherBranch)
	id = r.offered("Pool.redial").ID
	r.judge(id, finding.Confirmed)
	r.write("net/pool.go", rigPoolGo)
	if all, err := r.engine().Check(t.Context(), CheckRequest{}); err != nil || len(all.Findings) != 1 || all.Findings[0].State != finding.Confirmed {
		t.Errorf("got %+v, %v", all, err)
	}

	r.write("net/pool.go", "package net\n")
	if _, err := r.engine().Judge(t.Context(), id, finding.Confirmed, nil); !errors.As(err, new(*InputError)) {
		t.Errorf("confirming code that is gone: %v", err)
	}
}

func TestIDsAndRivalsAreStable(t *testing.T) {
	r := newRig(t, readThenReport())
	r.write("net/pool_windows.go", rigPoolGo)
	leader := func() finding.Finding { return r.find(FindRequest{Query: "redial", Depth: DepthIndex}).Findings[0] }
	cold, warm := leader(), leader()
	if len(cold.Rivals) != 1 || cold.Check != warm.Check || cold.Rivals[0].Path != warm.Rivals[0].Path || cold.ID != warm.ID {
		t.Fatalf("cold %+v, warm %+v", cold, warm)
	}
	r.write(cold.Path, strings.ReplaceAll(rigPoolGo, "\n", "\n\n"))
	r.write(cold.Rivals[0].Path, "package net\n")
	if id := leader().ID; id != cold.ID {
		t.Errorf("the ID went from %s to %s", cold.ID, id)
	}
}

func TestUnknownAndAmbiguousIDsAreNamed(t *testing.T) {
	r := newRig(t, readThenReport())
	preview := r.find(FindRequest{Depth: DepthIndex, Preview: true}).Findings[0].ID
	wants := map[string]string{"../verdicts": "no finding", preview: "no finding", "": "no finding"}
	for seen, n := map[string]bool{}, 0; len(wants) == 3; n++ {
		first := r.find(FindRequest{Query: "failed dial" + strings.Repeat(" dial", n), Depth: DepthIndex}).Findings[0].ID[:1]
		if seen[first] {
			wants[first] = "ambiguous"
		}
		seen[first] = true
	}
	for id, want := range wants {
		_, err := r.engine().Judge(t.Context(), id, finding.Confirmed, nil)
		if !errors.As(err, new(*InputError)) {
			t.Fatalf("%q: %v", id, err)
		}
		r.expectIn(err.Error(), want, `"`+id+`"`)
	}
}

func TestFindGoesOnWithoutTheStore(t *testing.T) {
	r := newRig(t, readThenReport())
	r.judge(r.offered("Pool.redial").ID, finding.Confirmed)
	if err := os.WriteFile(r.engine().VerdictsFile(), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"set aside", "no folder"} {
		result := r.find(FindRequest{Depth: DepthIndex})
		r.expect(result, Found)
		r.expectIn(strings.Join(result.Warnings, "\n"), want)
		delete(r.env, "XDG_STATE_HOME")
	}
}

func TestSecretsAreNotStored(t *testing.T) {
	r := newRig(t, readThenReport())
	secret := "ghp_" + strings.Repeat("aBcDeFgHiJkL", 3)
	r.write("net/pool.go", strings.Replace(rigPoolGo, "p.attempts++", `login("`+secret+`")`, 1))
	r.judge(r.find(FindRequest{Query: "redial login " + secret, Depth: DepthIndex}).Findings[0].ID, finding.Confirmed)
	stored, err := os.ReadFile(r.engine().VerdictsFile())
	if err != nil {
		t.Fatal(err)
	}
	r.expectNotIn(strings.ToLower(string(stored)), "abcdefghijkl")
}
