package lsp

import (
	"strings"
	"testing"

	"isolate-ls/internal/job/jobtest"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

func TestATracesMarkersKeepTheirStepsThroughAnEdit(t *testing.T) {
	const code = "package net\n\nfunc serve() { handle(1) }\n\nfunc handle(int) { println(2) }\n\nfunc audit() { println(3) }\n"
	step := func(quote string) jobtest.Claim {
		return jobtest.Claim{"path": "flow.go", "quote": quote, "why": "Goes on."}
	}
	server := modeltest.NewServer(t, modeltest.Turns(jobtest.Reporting("So.", step("handle(1)"), step("println(2)"), step("println(3)"))))
	root := workspacetest.Write(t, map[string]string{"flow.go": code})
	e, address := start(t, withModel(server, root)), fileURI(root, "flow.go")
	e.open(address, code)
	var response paged
	e.call("isolate/ask", object{"question": "@trace how is it served"}, &response)
	if !strings.Contains(response.Page.Text, "handle (step 2, called by step 1)") {
		t.Errorf("the page is\n%s", response.Page.Text)
	}
	e.edit(address, cursor(1, 0), "\n")
	e.settle()
	if text := e.hover(address, position{Line: 7, Character: 6}); !strings.Contains(text, "step 3, unverified") {
		t.Errorf("the hover is\n%s", text)
	}
}
