package find_test

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
)

func isLastTurn(request modeltest.Request) bool {
	return strings.Contains(jobtest.LastText(request), "your last turn")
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
	r := jobtest.New(t, searchesUntilTold(jobtest.Reporting("Here.", jobtest.RedialClaim)))
	r.Env["ISOLATE_MAX_TURNS"] = "3"
	r.Expect(r.Deep(), result.Found, "Pool.redial")
	r.ExpectRequests(3)
}

func TestRunningOutIsNotFindingNothing(t *testing.T) {
	for _, c := range []struct {
		setting, value string
		last           modeltest.Reply
	}{
		{"max_turns", "3", jobtest.ReadsPool},
		{"max_turns", "3", jobtest.Reporting("Not there.")},
		{"max_run_tokens", "20000", jobtest.ReadsPool},
		{"max_command_tokens", "20000", jobtest.Reporting("Not there.")},
	} {
		r := jobtest.New(t, searchesUntilTold(c.last))
		r.Env["ISOLATE_"+strings.ToUpper(c.setting)] = c.value
		r.ExpectPartial(r.Deep(), c.setting)
		if requests := r.Server.Requests(); len(requests) > 4 || !isLastTurn(requests[len(requests)-1]) {
			t.Errorf("%s: %d requests, or no last turn", c.setting, len(requests))
		}
	}
}

func TestABudgetTooSmallForOneRequestSendsNothing(t *testing.T) {
	r := jobtest.New(t, jobtest.ReadThenReport())
	r.Env["ISOLATE_MAX_RUN_TOKENS"] = "50"
	res := r.Deep()
	r.ExpectPartial(res, "max_run_tokens")
	r.ExpectRequests(0)
	if receipt := res.Receipt; receipt.Cached || receipt.Model != nil || len(receipt.Sent) > 0 {
		t.Errorf("receipt = %+v", receipt)
	}
}

func TestAModelThatRepeatsItselfIsStopped(t *testing.T) {
	r := jobtest.New(t, func(modeltest.Request) modeltest.Reply { return jobtest.ReadsPool })
	r.ExpectPartial(r.Deep(), "circles")
	r.ExpectRequests(4)
}

func TestUserMessagesNeverFollowEachOther(t *testing.T) {
	r := jobtest.New(t, func(modeltest.Request) modeltest.Reply { return modeltest.Say("Hm.") })
	r.ExpectPartial(r.Deep(), "circles")
	last := r.ExpectRequests(3)[2]
	for at, message := range last.Messages {
		if (message.Role == model.User) != (at%2 == 0) {
			t.Fatalf("message %d is from the %s", at, message.Role)
		}
	}
}

func TestTheTimeoutGivesTheIndexsAnswer(t *testing.T) {
	r := jobtest.New(t, func(request modeltest.Request) modeltest.Reply {
		<-request.Context.Done()
		return jobtest.ReadsPool
	})
	r.Env["ISOLATE_TIMEOUT"] = "300ms"
	r.ExpectPartial(r.Deep(), "out of time")
}

func TestCancellingReachesTheRequest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	hungUp := make(chan struct{})
	r := jobtest.New(t, func(request modeltest.Request) modeltest.Reply {
		cancel()
		<-request.Context.Done()
		close(hungUp)
		return jobtest.ReadsPool
	})
	if _, err := (find.Request{Brief: find.Brief{Query: jobtest.Query, Depth: result.DepthDeep}}).Run(ctx, r.JobEnv()); !errors.Is(err, context.Canceled) {
		t.Fatalf("err = %v", err)
	}
	<-hungUp
}

func TestAnUnreachableModelGivesTheIndexsAnswerAndARemedy(t *testing.T) {
	stopped := httptest.NewServer(nil)
	stopped.Close()
	r := jobtest.New(t, nil)
	r.Env["ISOLATE_BASE_URL"] = stopped.URL + "/v1"
	res := r.Deep()
	r.ExpectPartial(res, "the model failed")
	r.ExpectIn(strings.Join(res.Warnings, "\n"), "server")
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
			return jobtest.Reporting("Here.", jobtest.RedialClaim)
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
	r := jobtest.New(t, readsOn(3, calls))
	r.Env["ISOLATE_CONTEXT_TOKENS"] = fmt.Sprint(contextTokens)
	r.Write("long.txt", longFile(900))
	r.Expect(r.Deep(), result.Found, "Pool.redial")

	requests := r.ExpectRequests(4)
	for _, request := range requests[1:] {
		if len(request.Body) > 4*contextTokens {
			t.Errorf("turn %d has %d bytes", request.Turn, len(request.Body))
		}
		for _, newest := range request.Messages[len(request.Messages)-calls:] {
			r.ExpectIn(newest.Text, "dull table", "[cut:")
		}
	}
	r.ExpectIn(requests[3].Messages[2].Text, "removed to fit")
}

func TestAnOverflowShedsOldOutputAndGoesOn(t *testing.T) {
	script := readsOn(3, 1)
	r := jobtest.New(t, func(request modeltest.Request) modeltest.Reply {
		if len(request.Body)-len(request.Messages[0].Text) > 30_000 {
			return modeltest.Fail(400, "This model's maximum context length is 8192 tokens")
		}
		return script(request)
	})
	r.Write("long.txt", longFile(900))
	r.Expect(r.Deep(), result.Found, "Pool.redial")
	last := r.ExpectRequests(5)[4]
	r.ExpectIn(last.Messages[2].Text, "removed to fit")
	r.ExpectIn(jobtest.LastText(last), "entry 201 ")

	if !r.Deep().Receipt.Cached {
		t.Error("a run that overflowed is not reused")
	}
}
