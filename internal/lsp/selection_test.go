package lsp

import (
	"strings"
	"testing"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

func TestASelectionPassesTheGate(t *testing.T) {
	const secret = "hunter2-Zq81xVw3"
	line := `password = "` + secret + `" // wait longer after each attempt`
	value := span{position{0, 12}, position{0, len(line)}}
	for _, test := range []struct {
		file     string
		wantSent bool
	}{{"login.go", true}, {".env", false}, {"ignored.go", false}, {"../outside.go", false}} {
		root := project(t)
		workspacetest.WriteTo(t, root, map[string]string{".gitignore": "ignored.go\n"})
		model := modeltest.NewServer(t, searchThenReport)
		e := start(t, withModel(model, root))
		e.open(fileURI(root, test.file), line+"\r\n")
		e.command(e.actions(fileURI(root, test.file), value, object{"only": []string{"isolate.find"}})[0].Command.Arguments[0])
		e.settle()
		if sent := len(model.Requests()) > 0; sent != test.wantSent {
			t.Errorf("%s: a model was asked: %v", test.file, sent)
		}
		for _, request := range model.Requests() {
			if body := string(request.Body); strings.Contains(body, secret) || !strings.Contains(body, "wait longer after each attempt") {
				t.Errorf("%s: the model got %s", test.file, body)
			}
		}
		if !test.wantSent {
			e.expect(1, "window/showMessage", "no model may read")
			wantError(t, e.try("isolate/chat", object{"text": "so?", "token": 1, "attach": []int{1}}, nil), -32602, "no model may read")
		}
	}
}
