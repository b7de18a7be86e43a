package subagent

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
)

func replyLimitOf(request modeltest.Request) int {
	var body struct {
		Limit int `json:"max_tokens"`
	}
	_ = json.Unmarshal(request.Body, &body)
	return body.Limit
}

// thinksFor is a model that needs so many tokens before it answers.
func thinksFor(tokens int, script func(modeltest.Request) modeltest.Reply) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		if replyLimitOf(request) < tokens {
			return modeltest.Reply{Truncated: true}
		}
		return script(request)
	}
}

func TestAReplyMayUseTheFreeWindow(t *testing.T) {
	server := modeltest.NewServer(t, thinksFor(1500, modeltest.Turns(readsPool, reportsRedial)))
	if outcome := explore(t, newTask(t, model.Config{BaseURL: server.URL, ContextTokens: 4096}, nil)); len(outcome.Findings) != 1 {
		t.Errorf("got %+v", outcome)
	}
	for _, request := range server.Requests() {
		if len(request.Body)/4+replyLimitOf(request) > 4096 {
			t.Errorf("%d bytes and a reply of %d tokens overflow the context", len(request.Body), replyLimitOf(request))
		}
	}
}

func TestACutReplyIsNamed(t *testing.T) {
	server := modeltest.NewServer(t, thinksFor(5000, nil))
	for advice, config := range map[string]model.Config{
		"a larger context than 4096":                     {BaseURL: server.URL, ContextTokens: 4096},
		"300 tokens, thinking included: raise max_reply": {BaseURL: server.URL, MaxReplyTokens: 300},
	} {
		task := newTask(t, config, nil)
		quick, err := Quick(t.Context(), task)
		if err != nil {
			t.Fatal(err)
		}
		for _, outcome := range []*Outcome{quick, explore(t, task)} {
			if expect(t, outcome.Shortfall, advice); outcome.Stop != ReplyCut {
				t.Errorf("stopped for %s", outcome.Stop)
			}
		}
	}
	expect(t, string(server.Requests()[0].Body), "!maxItems")
}

func TestAnUnknownFinishIsNamed(t *testing.T) {
	server := modeltest.NewServer(t, func(modeltest.Request) modeltest.Reply { return modeltest.Reply{Text: "It is in", Finish: "OTHER"} })
	expect(t, explore(t, newTask(t, model.Config{BaseURL: server.URL}, nil)).Shortfall, `with "OTHER"`)
}

func TestAServerThatCountsTheLimitGetsASmallerOne(t *testing.T) {
	server := modeltest.NewServer(t, func(request modeltest.Request) modeltest.Reply {
		if replyLimitOf(request) > 1000 {
			return modeltest.Fail(http.StatusBadRequest, "This model's maximum context length is 4096 tokens")
		}
		return reportsRedial
	})
	if outcome := explore(t, newTask(t, model.Config{BaseURL: server.URL, ContextTokens: 4096}, nil)); len(outcome.Findings) != 1 {
		t.Errorf("got %+v", outcome)
	}
}

func TestNoThinkingFollowsAnEvictedResult(t *testing.T) {
	server := modeltest.NewServer(t, func(request modeltest.Request) modeltest.Reply {
		body := string(request.Body)
		switch evicted := strings.Contains(body, evictedNotice); {
		case evicted && strings.Contains(body, "SIGNED"):
			t.Error("thinking was sent back after the messages before it had changed")
		case evicted:
			return reportsRedial
		case request.Turn == 2:
			expect(t, body, "SIGNED")
			return modeltest.Fail(http.StatusBadRequest, "prompt is too long")
		}
		return modeltest.Reply{Body: `{"choices":[{"message":{"reasoning_details":[{"type":"reasoning.text","signature":"SIGNED","format":"anthropic-claude-v1"}],` +
			`"tool_calls":[{"function":{"name":"read","arguments":{"path":"net/pool.go","end_line":` + string(rune('5'+request.Turn)) + `}}}]}}]}`}
	})
	if outcome := explore(t, newTask(t, model.Config{Name: "openrouter/anthropic/claude", BaseURL: server.URL}, nil)); len(outcome.Findings) != 1 {
		t.Errorf("got %+v", outcome)
	}
}

func TestNothingIsSentOverARefusedConnection(t *testing.T) {
	stopped := httptest.NewServer(http.NotFoundHandler())
	stopped.Close()
	task := newTask(t, model.Config{BaseURL: stopped.URL}, map[string]string{"AGENTS.md": "Use tabs.\n"})
	if outcome := explore(t, task); outcome.Stop != ModelFailed || outcome.Asked || len(outcome.Sent) > 0 {
		t.Errorf("got %+v", outcome)
	}
	server := modeltest.NewServer(t, modeltest.Turns())
	task = newTask(t, model.Config{BaseURL: server.URL}, map[string]string{"AGENTS.md": "Use tabs.\n"})
	if outcome := explore(t, task); !outcome.Asked || len(outcome.Sent) != 1 {
		t.Errorf("a request that the server refused was sent, but got %+v", outcome)
	}
}
