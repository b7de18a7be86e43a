//go:build live

package model

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// These tests need the server that scripts/local-model starts, named by the two
// variables that it prints.

func liveModel(t *testing.T) *client {
	return mustNew(t, Config{Name: os.Getenv("ISOLATE_MODEL"), BaseURL: os.Getenv("ISOLATE_BASE_URL"), LoopbackOnly: true})
}

func liveAsk(t *testing.T, request Request) Reply {
	t.Helper()
	reply, err := liveModel(t).Complete(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("text %q, calls %s, usage %s", reply.Message.Text, showCalls(reply.Message.ToolCalls), showUsage(reply.Usage))
	if reply.Usage.Input == nil || reply.Usage.Output == nil {
		t.Error("no usage was read")
	}
	return reply
}

func TestLiveProfile(t *testing.T) {
	profile := liveModel(t).Profile(t.Context())
	t.Logf("%+v", profile)
	if !profile.Local || !profile.CallsTools || profile.ContextTokens == 0 {
		t.Error("the server's facts were not read")
	}
}

func TestLiveStreamedSchema(t *testing.T) {
	shown := ""
	reply := liveAsk(t, Request{
		Messages:        []Message{{Role: User, Text: "What is the capital of France?"}},
		ReplySchema:     json.RawMessage(`{"type":"object","properties":{"city":{"enum":["Paris","Rome"]}},"required":["city"]}`),
		MaxOutputTokens: 40, OnText: func(text string) { shown += text },
	})
	expectEqual(t, "shown", shown, strings.TrimSpace(reply.Message.Text))
	if value, _ := RepairJSON(shown); !strings.Contains(string(value), `"city"`) {
		t.Error("the reply does not follow the schema")
	}
}

func TestLiveToolRoundTrip(t *testing.T) {
	request := Request{
		Messages: []Message{{Role: User, Text: `Search for "retry backoff".`}}, Tools: testTools[:1], MaxOutputTokens: 60,
	}
	first := liveAsk(t, request)
	if len(first.Message.ToolCalls) == 0 {
		t.Fatal("the model called no tool")
	}
	request.MaxOutputTokens = 2
	if second := liveAsk(t, answered(request, first.Message)); *second.Usage.Input <= *first.Usage.Input {
		t.Error("the server did not read the call and its result")
	}
}

func TestLiveOverflow(t *testing.T) {
	c := liveModel(t)
	tooLong := strings.Repeat("word ", 2*c.Profile(t.Context()).ContextTokens)
	_, err := c.Complete(t.Context(), Request{Messages: []Message{{Role: User, Text: tooLong}}, MaxOutputTokens: 1})
	expectFault(t, err, Overflow, "")
}
