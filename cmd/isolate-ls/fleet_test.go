package main

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
	"isolate-ls/internal/workspace/workspacetest"
)

func numberedBriefs(count int) (lines string) {
	for n := range count {
		lines += fmt.Sprintf("tell of topic%d\n", n)
	}
	return lines
}

func topicOf(request modeltest.Request) string {
	goal, _, _ := strings.Cut(request.Messages[0].Text, "\n")
	return strings.TrimPrefix(goal, "Goal: tell of ")
}

func TestAFleetRunsFourAtOnceAndKeepsItsOrder(t *testing.T) {
	s := poolShell(t)
	s.stdin = numberedBriefs(7)
	var arrived, running atomic.Int32
	fourIn, lastIn := make(chan struct{}), make(chan struct{})
	s.useModel(func(request modeltest.Request) modeltest.Reply {
		if running.Add(1) > 4 || strings.Count(string(request.Body), "tell of") != 1 {
			t.Error("more than four at once, or a brief saw another")
		}
		defer running.Add(-1)
		switch arrived.Add(1) {
		case 4:
			close(fourIn)
		case 7:
			close(lastIn)
		}
		gate := fourIn
		if topicOf(request) == "topic0" {
			gate = lastIn
		}
		select {
		case <-gate:
		case <-request.Context.Done():
		}
		reply := askReport(topicOf(request), nil)
		reply.Usage = modeltest.Tokens(100, 0, 10)
		return reply
	})
	res := s.result(0, "fleet", "-")
	for at, each := range res.Results {
		if each.Answer != fmt.Sprint("topic", at) || each.Line != at+1 || *each.Receipt.Model.InputTokens != 100 {
			t.Errorf("result %d is %+v", at, each)
		}
	}
	if m := res.Receipt.Model; len(res.Results) != 7 || m.Calls != 7 || *m.InputTokens != 700 || *m.OutputTokens != 70 {
		t.Errorf("the total is %+v", m)
	}
	if again := s.result(0, "fleet", "-").Receipt; !again.Cached || again.Model != nil {
		t.Errorf("the second fleet cost %+v", again)
	}
}

func TestAFleetHasOneBudgetAndOneSnapshot(t *testing.T) {
	s := poolShell(t)
	s.stdin = numberedBriefs(4) + "what is in late.txt\n"
	s.variables["ISOLATE_MAX_COMMAND_TOKENS"] = "100000"
	server := s.useModel(func(modeltest.Request) modeltest.Reply {
		workspacetest.WriteTo(t, s.dir, map[string]string{"late.txt": "written meanwhile\n"})
		reply := askReport("Yes.", nil, poolEvidence)
		reply.Usage = modeltest.Tokens(50_000, 0, 10)
		return reply
	})
	res := s.result(2, "fleet", "-", "--parallel", "1")
	if res.Answer != "Questions: 2 answered, 3 cut short." || len(server.Requests()) != 2 || res.Results[4].Text != "" {
		t.Errorf("%s after %d requests", res.Answer, len(server.Requests()))
	}
	wantParts(t, res.Results[2].Receipt.Reason, "max_command_tokens")
}

func TestOneFailureSpoilsNoOtherBrief(t *testing.T) {
	bad := []struct{ line, want string }{
		{`{"question": "x"`, "not one JSON object"},
		{`{"question": "x"} y`, "more after"},
		{`{"questoin": "x"}`, `no key "questoin"`},
		{`{"goal": "x", "query": "y"}`, "only one of"},
		{`{"goal": "x", "fields": "y"}`, "a list of texts"},
		{`{"goal": "x", "in": ["web"]}`, "outside the fleet's"},
		{`{"goal": "x", "stakes": "huge"}`, "low or high"},
		{`{"goal": "x", "top": -1}`, "at least 1"},
		{`{}`, "the question is empty"},
		{`@nobody x`, "choose one of"},
	}
	s := poolShell(t)
	for _, each := range bad {
		s.stdin += each.line + "\r\n\r\n"
	}
	s.stdin += numberedBriefs(2)
	s.useModel(func(request modeltest.Request) modeltest.Reply {
		if topicOf(request) == "topic0" {
			return modeltest.Fail(400, "not this one")
		}
		return askReport("Yes.", nil, poolEvidence)
	})
	res := s.result(2, "fleet", "-", "--in", "net")
	for at, each := range bad {
		wantParts(t, res.Results[at].Error, fmt.Sprintf("line %d: ", 2*at+1), each.want)
	}
	if rest := res.Results[len(bad):]; rest[0].Status != result.Partial || rest[1].Status != result.Found {
		t.Errorf("got %s and %s", rest[0].Status, rest[1].Status)
	}
}
