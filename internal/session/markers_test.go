package session

import (
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job/jobtest"
)

func TestAFindReplacesOnlyUnconfirmedMarkers(t *testing.T) {
	r := newRig(t)
	r.judge(r.find("Pool.redial"), finding.Confirmed)
	r.find("Pool.dial")
	r.find("paintBorder")
	r.expect("paintBorder hypothesis", "Pool.redial confirmed")
}

func TestALaterJobStopsAnEarlierAndKeepsTheMarkers(t *testing.T) {
	r, stopped := newRig(t), false
	earlier := r.start("Pool.dial", func() { stopped = true })
	r.find("paintBorder")
	if a := r.run(earlier); !stopped || !a.Superseded {
		t.Errorf("the earlier job: stopped %t, superseded %t", stopped, a.Superseded)
	}
	r.expect("paintBorder hypothesis")
}

func TestAClearedConfirmationStaysAwayUntilItIsFoundAgain(t *testing.T) {
	r := newRig(t)
	r.judge(r.find("Pool.redial"), finding.Confirmed)
	r.ClearMarkers()
	r.follow()
	r.expect()
	r.find("Pool.redial")
	r.expect("Pool.redial confirmed")
}

func TestAMarkerFollowsUnsavedEdits(t *testing.T) {
	r := newRig(t)
	m := r.find("Pool.redial")
	r.judge(m, finding.Confirmed)
	r.edit(m.File(), strings.Replace(jobtest.PoolGo, "delay*2", "delay*3", 1))
	r.expect("Pool.redial stale")
	r.edit(m.File(), "\n\n"+jobtest.PoolGo)
	r.expect("Pool.redial confirmed")
	if got := r.markers.all()[0].StartLine; got != m.StartLine+2 {
		t.Errorf("it went from line %d to %d, under two new lines", m.StartLine, got)
	}
}

func TestUndoGoesBackThroughTheVerdicts(t *testing.T) {
	r := newRig(t)
	m := r.find("Pool.redial")
	r.judge(m, finding.Confirmed)
	r.judge(m, finding.Rejected)
	r.expect()
	if rejected, err := r.Rejected(t.Context(), r.Editor()); err != nil || len(rejected) != 1 || rejected[0].ID != m.ID {
		t.Fatalf("the rejected are %+v, %v", rejected, err)
	}
	for _, before := range []string{"Pool.redial confirmed", "Pool.redial hypothesis"} {
		if err := r.undo(); err != nil {
			t.Fatal(err)
		}
		r.expect(before)
	}
	if err := r.undo(); err == nil || !strings.Contains(err.Error(), "no verdict to undo") {
		t.Errorf("a third undo gave %v", err)
	}
}
