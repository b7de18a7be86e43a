package modeltest_test

import (
	"net/http"
	"reflect"
	"testing"

	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
)

func TestScriptedConversation(t *testing.T) {
	for _, streams := range []bool{false, true} {
		server := modeltest.NewServer(t, modeltest.Turns(
			modeltest.Calls(modeltest.Call("search", map[string]string{"query": "retry"})),
			modeltest.Reply{Text: "In pool.go.", Usage: modeltest.Tokens(9, 4, 2), Truncated: true},
		))
		request := model.Request{System: "S", Tools: []model.Tool{{Name: "search"}}, Messages: []model.Message{{Role: model.User, Text: "Q"}}}
		if streams {
			request.OnText = func(string) {}
		}
		first, err := server.Model().Complete(t.Context(), request)
		if err != nil || len(first.Message.ToolCalls) != 1 || first.Usage != (model.Usage{}) {
			t.Fatalf("got %+v, %v", first, err)
		}
		request.Messages = append(request.Messages, first.Message)
		if _, err := server.Model().Complete(t.Context(), request); !model.IsKind(err, model.Rejected) {
			t.Errorf("a call without a result gave %v", err)
		}
		request.Messages = append(request.Messages, model.Message{Role: model.ToolResult, ToolCallID: first.Message.ToolCalls[0].ID, Text: "R"})
		second, err := server.Model().Complete(t.Context(), request)
		want := model.Reply{Message: model.Message{Role: model.Assistant, Text: "In pool.go."}, Usage: modeltest.Tokens(9, 4, 2), Truncated: true}
		if err != nil || !reflect.DeepEqual(second, want) {
			t.Errorf("got %+v, %v", second, err)
		}
		seen := server.Requests()[2]
		if seen.Turn != 1 || seen.System != "S" || seen.Tools[0] != "search" || seen.Stream != streams ||
			!reflect.DeepEqual(seen.Messages, request.Messages) {
			t.Errorf("the server saw %+v", seen)
		}
	}
}

func TestScriptedFailures(t *testing.T) {
	for kind, script := range map[model.FaultKind]func(modeltest.Request) modeltest.Reply{
		model.RateLimited: modeltest.Turns(modeltest.Fail(http.StatusTooManyRequests, "Slow down")),
		model.BadReply:    modeltest.Turns(modeltest.Reply{Body: "<html>"}),
		model.Rejected:    modeltest.Turns(),
	} {
		_, err := modeltest.NewServer(t, script).Model().Complete(t.Context(), model.Request{})
		if !model.IsKind(err, kind) {
			t.Errorf("got %v, want %s", err, kind)
		}
	}
}
