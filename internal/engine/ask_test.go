package engine

import (
	"context"
	"errors"
	"strings"
	"testing"

	"isolate-ls/internal/model/modeltest"
)

func TestAskTurnsQuickForAModelWithoutTools(t *testing.T) {
	quick := quickScript(picksRedial)
	r := newRig(t, func(request modeltest.Request) modeltest.Reply {
		if len(request.Tools) > 0 {
			return modeltest.Fail(400, "scripted does not support tools")
		}
		return quick(request)
	})
	result, err := r.engine().Ask(t.Context(), AskRequest{Question: rigQuery, Fields: []string{"wait"}})
	if err != nil {
		t.Fatal(err)
	}
	r.expect(result, Found, "Pool.redial")
	r.expectIn(result.Receipt.String()+strings.Join(result.Warnings, ""), "quick: ", "only picks places", "no value: wait")
}

func TestAskReadsUnsavedBuffers(t *testing.T) {
	r := newRig(t, readThenReport())
	result, err := r.engine().Ask(t.Context(), AskRequest{
		Question: "what is in draft.txt", Buffers: map[string]string{"draft.txt": "\n\n  token = \"ghp_" + strings.Repeat("a1B2", 9) + "\"\n"},
	})
	if err != nil {
		t.Fatal(err)
	}
	r.expectIn(result.Text, "token = ")
	r.expectNotIn(result.Markdown("what"), "a1B2")
	r.expectRequests(0)
}

func TestCancellingAFleetStartsNoMoreBriefs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r := newRig(t, func(request modeltest.Request) modeltest.Reply {
		cancel()
		<-request.Context.Done()
		return readsPool
	})
	if _, err := r.engine().Fleet(ctx, FleetRequest{Lines: "how so\nwhy not\nwhat else\n", Parallel: 1}); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	r.expectRequests(1)
}
