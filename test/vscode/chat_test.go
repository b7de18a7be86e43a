package vscode

import (
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/test/harness"
)

// chatReply delegates once and answers, or writes a note when it is asked for one.
func chatReply(request modeltest.Request) modeltest.Reply {
	switch last := request.Messages[len(request.Messages)-1]; {
	case last.ToolCallID != "":
		return modeltest.Say("It **doubles** in `vec![1]`, I think. " + markup)
	case request.Turn > 0 && strings.Contains(last.Text, "Touched"):
		return modeltest.Say("## Decided\n- It doubles.\n\n## Touched\n- Nothing.\n\n## Next\n- Cap it.\n")
	}
	reply := modeltest.Calls(modeltest.Call("delegate", map[string]any{"goal": "How does the pause grow?"}))
	reply.Usage = modeltest.Tokens(len(request.Body)/4, request.Turn*len(request.Body)/12, 20)
	return reply
}

// checkChat looks at what chat.mjs made the model see.
func (s *stage) checkChat(t *testing.T) {
	t.Helper()
	requests := s.model.Requests()
	for _, want := range []struct {
		what, last string
		has        []string
		lacks      string
	}{
		{"a selection and an attached map", "why does it wait?", []string{"await sleep(", "UrgentQueue"}, "Cap it."},
		{"the first turn", "and the <b>limit</b>?", []string{"why does it wait?"}, "Cap it."},
		{"the edited note alone", "what now?", []string{"Cap it.", "Edited."}, "why does it wait?"},
		{"the MCP server's find", "asked over MCP", []string{harness.Name}, "Cap it."},
	} {
		at := slices.IndexFunc(requests, func(r modeltest.Request) bool { return strings.Contains(r.Messages[len(r.Messages)-1].Text, want.last) })
		if at < 0 {
			t.Errorf("no request ends with %q", want.last)
			continue
		}
		body := string(requests[at].Body)
		if slices.ContainsFunc(want.has, func(part string) bool { return !strings.Contains(body, part) }) || strings.Contains(body, want.lacks) {
			t.Errorf("want %s in\n%s", want.what, body)
		}
		if got := requests[at].Header.Get("Authorization"); got != "Bearer "+key {
			t.Errorf("the request with %s has the authorization %q", want.what, got)
		}
	}
}
