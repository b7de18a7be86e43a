package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
)

func TestAnAgentsToolSeesUnsavedTextAndLeavesNoMarkers(t *testing.T) {
	root := project(t)
	e := start(t, setup{folders: []string{root}})
	e.open(fileURI(root, "queue.go"), "package main\n\nfunc drainUnsaved() {}\n")
	var reply struct{ Text, Folder string }
	e.call(methodTool, object{"name": "find", "arguments": object{"query": "drainUnsaved"}}, &reply)
	if !strings.HasPrefix(reply.Text, "Hypothesis") || !strings.Contains(reply.Text, "queue.go:3 drainUnsaved") || reply.Folder != fileURI(root, "") {
		t.Errorf("got %+v", reply)
	}
	e.expect(0, "textDocument/publishDiagnostics", "Hypothesis")
	wantError(t, e.try(methodTool, object{"name": "run"}, nil), jsonrpc2.InvalidParams, `no tool "run"`)
}
