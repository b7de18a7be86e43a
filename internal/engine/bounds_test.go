package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
)

func isLastTurn(request modeltest.Request) bool {
	return strings.Contains(lastText(request), "your last turn")
}

// searchesUntilTold makes a new search each turn, and gives last when asked to report.
func searchesUntilTold(last modeltest.Reply) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		if isLastTurn(request) {
			return last
		}
		reply := modeltest.Calls(modeltest.Call("search", map[string]string{"query": fmt.Sprint("dial ", request.Turn)}))
		reply.Usage = modeltest.Tokens(5000, 0, 10)
		return reply
	}
}

func TestTheLastTurnAsksForTheReport(t *testing.T) {
	r := newRig(t, searchesUntilTold(reporting("Here.", redialClaim)))
	r.env["ISOLATE_MAX_TURNS"] = "3"
	r.expect(r.deep(), Found, "Pool.redial")
	r.expectRequests(3)
}

func TestRunningOutIsNotFindingNothing(t *testing.T) {
	for _, c := range []struct {
		setting, value string
		last           modeltest.Reply
	}{
		{"max_turns", "3", readsPool},
		{"max_turns", "3", reporting("Not there.")},
		{"max_run_tokens", "20000", readsPool},
		{"max_command_tokens", "20000", reporting("Not there.")},
	} {
		r := newRig(t, searchesUntilTold(c.last))
		r.env["ISOLATE_"+strings.ToUpper(c.setting)] = c.value
		r.expectPartial(r.deep(), c.setting)
		if requests := r.server.Requests(); len(requests) > 4 || !isLastTurn(requests[len(requests)-1]) {
			t.Errorf("%s: %d requests, or no last turn", c.setting, len(requests))
		}
	}
}

func TestABudgetTooSmallForOneRequestSendsNothing(t *testing.T) {
	r := newRig(t, readThenReport())
	r.env["ISOLATE_MAX_RUN_TOKENS"] = "50"
	result := r.deep()
	r.expectPartial(result, "max_run_tokens")
	r.expectRequests(0)
	if receipt := result.Receipt; receipt.Cached || receipt.Model != nil || len(receipt.Sent) > 0 {
		t.Errorf("receipt = %+v", receipt)
	}
}

func TestAModelThatRepeatsItselfIsStopped(t *testing.T) {
	r := newRig(t, func(modeltest.Request) modeltest.Reply { return readsPool })
	r.expectPartial(r.deep(), "circles")
	r.expectRequests(4)
}

func TestUserMessagesNeverFollowEachOther(t *testing.T) {
	r := newRig(t, func(modeltest.Request) modeltest.Reply { return modeltest.Say("Hm.") })
	r.expectPartial(r.deep(), "circles")
	last := r.expectRequests(3)[2]
	for at, message := range last.Messages {
		if (message.Role == model.User) != (at%2 == 0) {
			t.Fatalf("message %d is from the %s", at, message.Role)
		}
	}
}

func TestTheTimeoutGivesTheIndexsAnswer(t *testing.T) {
	r := newRig(t, func(request modeltest.Request) modeltest.Reply {
		<-request.Context.Done()
		return readsPool
	})
	r.env["ISOLATE_TIMEOUT"] = "300ms"
	r.expectPartial(r.deep(), "out of time")
}

func TestCancellingReachesTheRequest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	hungUp := make(chan struct{})
	r := newRig(t, func(request modeltest.Request) modeltest.Reply {
		cancel()
		<-request.Context.Done()
		close(hungUp)
		return readsPool
	})
	if _, err := r.engine().Find(ctx, FindRequest{Query: rigQuery, Depth: DepthDeep}); !errors.Is(err, context.Canceled) {
		t.Fatalf("err = %v", err)
	}
	<-hungUp
}

func TestAnUnreachableModelGivesTheIndexsAnswerAndARemedy(t *testing.T) {
	stopped := httptest.NewServer(nil)
	stopped.Close()
	r := newRig(t, nil)
	r.env["ISOLATE_BASE_URL"] = stopped.URL + "/v1"
	result := r.deep()
	r.expectPartial(result, "the model failed")
	r.expectIn(strings.Join(result.Warnings, "\n"), "server")
}

func longFile(lines int) string {
	var text strings.Builder
	for line := 1; line <= lines; line++ {
		fmt.Fprintf(&text, "entry %d of a long and rather dull table of figures\n", line)
	}
	return text.String()
}

// readsOn reads other parts of long.txt for some turns, and then reports.
func readsOn(turns, callsATurn int) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		if request.Turn == turns {
			return reporting("Here.", redialClaim)
		}
		var reply modeltest.Reply
		for call := range callsATurn {
			reply.Calls = append(reply.Calls, modeltest.Call("read", map[string]any{"path": "long.txt", "start_line": 1 + 100*request.Turn + call}))
		}
		return reply
	}
}

func TestARunIsFittedToASmallContext(t *testing.T) {
	const contextTokens, calls = 4096, 5
	r := newRig(t, readsOn(3, calls))
	r.env["ISOLATE_CONTEXT_TOKENS"] = fmt.Sprint(contextTokens)
	r.write("long.txt", longFile(900))
	r.expect(r.deep(), Found, "Pool.redial")

	requests := r.expectRequests(4)
	for _, request := range requests[1:] {
		if len(request.Body) > 4*contextTokens {
			t.Errorf("turn %d has %d bytes", request.Turn, len(request.Body))
		}
		for _, newest := range request.Messages[len(request.Messages)-calls:] {
			r.expectIn(newest.Text, "dull table", "[cut:")
		}
	}
	r.expectIn(requests[3].Messages[2].Text, "removed to fit")
}

func TestAnOverflowShedsOldOutputAndGoesOn(t *testing.T) {
	script := readsOn(3, 1)
	r := newRig(t, func(request modeltest.Request) modeltest.Reply {
		if len(request.Body)-len(request.Messages[0].Text) > 30_000 {
			return modeltest.Fail(400, "This model's maximum context length is 8192 tokens")
		}
		return script(request)
	})
	r.write("long.txt", longFile(900))
	r.expect(r.deep(), Found, "Pool.redial")
	last := r.expectRequests(5)[4]
	r.expectIn(last.Messages[2].Text, "removed to fit")
	r.expectIn(lastText(last), "entry 201 ")

	if !r.deep().Receipt.Cached {
		t.Error("a run that overflowed is not reused")
	}
}
