package subagent

import (
	"strings"
	"testing"

	"isolate-ls/internal/model"
)

func TestAWindowEvictsSoonerOnceTheServerCountsMore(t *testing.T) {
	output := model.Message{Role: model.ToolResult, Text: strings.Repeat("x", 1000)}
	request := model.Request{Messages: []model.Message{{Role: model.User, Text: "brief"}, output, output}}
	w := windowOf(model.Profile{ContextTokens: 1200})
	// A server that cuts prompts reports few tokens, which must not loosen the estimate.
	w.learn(request, model.Usage{Input: new(10)})
	if err := w.fit(request); err != nil || request.Messages[1].Text == evictedNotice || w.bytesPerToken != cautiousBytesPerToken {
		t.Fatalf("err = %v with %+v", err, w)
	}
	w.learn(request, model.Usage{Input: new(1100)})
	if err := w.fit(request); err != nil || request.Messages[1].Text != evictedNotice || request.Messages[2].Text == evictedNotice {
		t.Errorf("err = %v, and not just the oldest was evicted", err)
	}
	request.Messages[0].Text = strings.Repeat("x", 5000)
	if w.fit(request) == nil {
		t.Error("a brief larger than the context was let through")
	}
}
