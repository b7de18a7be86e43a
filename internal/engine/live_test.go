//go:build live

package engine

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"isolate-ls/internal/subagent"
)

// TestLiveFind needs the server that scripts/local-model starts, named by the
// two variables that it prints. It checks our handling, not the model's choice.
func TestLiveFind(t *testing.T) {
	for _, depth := range []Depth{DepthQuick, DepthDeep} {
		t.Run(string(depth), func(t *testing.T) {
			r := newRig(t, nil)
			r.env["ISOLATE_MODEL"], r.env["ISOLATE_BASE_URL"] = os.Getenv("ISOLATE_MODEL"), os.Getenv("ISOLATE_BASE_URL")
			r.env["ISOLATE_LOOPBACK_ONLY"], r.env["ISOLATE_MAX_TURNS"], r.env["ISOLATE_TIMEOUT"] = "true", "2", "20m"
			var trace bytes.Buffer
			result := r.find(FindRequest{Depth: depth, Trace: subagent.NewTrace(&trace)})
			t.Logf("%s: %s\n%s\n%s", result.Status, result.Answer, result.Receipt, &trace)

			m := result.Receipt.Model
			if m == nil || m.Calls == 0 || m.InputTokens == nil || m.OutputTokens == nil || strings.Contains(trace.String(), `,"error":`) {
				t.Fatalf("a request failed, or its usage was not read: %q", result.Warnings)
			}
			shown := ""
			for _, f := range result.Findings {
				r.expectIn(rigPoolGo+rigDialGo+rigColoursGo, f.Quote)
				shown += f.Symbol + " "
			}
			for _, place := range result.PassedOver {
				shown += place.Symbol + " "
			}
			r.expectIn(shown, "Pool.redial")
			if result.Status != Partial && !r.find(FindRequest{Depth: depth}).Receipt.Cached {
				t.Error("the answer was not reused")
			}
		})
	}
}
