package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/result"
)

func (r *reviewRig) leader(status int, arguments ...string) finding.Finding {
	r.t.Helper()
	out, _ := r.run(status, append(arguments, "--format", "json")...)
	var res result.Result
	if err := json.Unmarshal([]byte(out), &res); err != nil || res.Schema != result.Schema || len(res.Findings) == 0 {
		r.t.Fatalf("%v in %s", err, out)
	}
	return res.Findings[0]
}

func (r *reviewRig) prints(status int, arguments string, wanted ...string) {
	r.t.Helper()
	out, complaints := r.run(status, strings.Fields(arguments)...)
	r.contains(out+complaints, wanted...)
}

func TestCheckConfirmAndReject(t *testing.T) {
	r := newReviewRig(t)
	r.prints(0, "check", "No finding has been confirmed")
	id := r.leader(0, "--query", "Sum").ID
	r.prints(0, "check "+id, "sum.go:3", "hypothesis", "func Sum(values []int) (total int)", "return total", "Caller: mean.go:3  Mean")
	if f := r.leader(0, "confirm", id); f.ID != id || f.State != finding.Confirmed {
		t.Errorf("got %+v", f)
	}
	r.Write(map[string]string{"sum.go": "// Moved.\n" + faultySum})
	r.prints(0, "check", "sum.go:4", "confirmed", "1 checked, 0 stale")
	r.Write(map[string]string{"sum.go": soundSum})
	r.prints(1, "check", "stale", "Its code has changed")
	if err := os.Remove(filepath.Join(r.Root, "sum.go")); err != nil {
		t.Fatal(err)
	}
	r.prints(1, "check", "Its file is gone")
	r.prints(1, "check --format vimgrep", "sum.go:3:1:")
	r.prints(0, "reject "+id, "no longer counts")
	r.prints(0, "check", "No finding has been confirmed")
	r.prints(2, "check abcdef012", `"abcdef012"`)
	r.prints(2, "confirm", "exactly one ID")
}

func TestAReviewsFindingCanBeChecked(t *testing.T) {
	r := newReviewRig(t)
	r.always(offByOne())
	id := r.leader(1, "review", "--diff", "HEAD").ID
	r.Write(map[string]string{"sum.go": strings.Replace(faultySum, "\tfor", "\tlog()\n\tfor", 1)})
	r.prints(0, "check "+id, "sum.go:5", "high severity", "held under challenge", "Call Sum(nil).", "Moved from line 4")
}
