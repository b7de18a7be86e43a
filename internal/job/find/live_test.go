//go:build live

package find_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
)

// TestLiveFind needs the server that scripts/local-model starts, named by the
// two variables that it prints. It checks our handling, not the model's choice.
func TestLiveFind(t *testing.T) {
	for _, depth := range []result.Depth{result.DepthQuick, result.DepthDeep} {
		t.Run(string(depth), func(t *testing.T) {
			r := jobtest.New(t, nil)
			r.Env["ISOLATE_MODEL"], r.Env["ISOLATE_BASE_URL"] = os.Getenv("ISOLATE_MODEL"), os.Getenv("ISOLATE_BASE_URL")
			r.Env["ISOLATE_LOOPBACK_ONLY"], r.Env["ISOLATE_MAX_TURNS"], r.Env["ISOLATE_TIMEOUT"] = "true", "2", "20m"
			var trace bytes.Buffer
			r.Trace = subagent.NewTrace(&trace)
			res := r.Find(find.Brief{Depth: depth})
			t.Logf("%s: %s\n%s\n%s", res.Status, res.Answer, render.Receipt(res.Receipt), &trace)

			m := res.Receipt.Model
			if m == nil || m.Calls == 0 || m.InputTokens == nil || m.OutputTokens == nil || strings.Contains(trace.String(), `,"error":`) {
				t.Fatalf("a request failed, or its usage was not read: %q", res.Warnings)
			}
			shown := ""
			for _, f := range res.Findings {
				r.ExpectIn(jobtest.PoolGo+jobtest.DialGo+jobtest.ColoursGo, f.Quote)
				shown += f.Symbol + " "
			}
			for _, place := range res.PassedOver {
				shown += place.Symbol + " "
			}
			r.ExpectIn(shown, "Pool.redial")
			if r.Trace = nil; res.Status != result.Partial && !r.Find(find.Brief{Depth: depth}).Receipt.Cached {
				t.Error("the answer was not reused")
			}
		})
	}
}
