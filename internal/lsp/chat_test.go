package lsp

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
)

// chatScript delegates when asked where, and else repeats all that it was last sent.
func chatScript(request modeltest.Request) modeltest.Reply {
	last := request.Messages[len(request.Messages)-1]
	switch {
	case !request.Stream:
		return searchThenReport(request)
	case last.Role == model.ToolResult:
		return modeltest.Say("It doubles.\r\n\x1b[2J")
	case strings.HasSuffix(last.Text, "where?"):
		return modeltest.Calls(modeltest.Call("delegate", object{"goal": vague}))
	case strings.HasSuffix(last.Text, "keep: this"):
		return modeltest.Say("## Decided\n- It doubles.\n## Touched\n- retry.go\n## Next\n- Test it.\n")
	}
	return modeltest.Say(last.Text)
}

func startChat(t *testing.T, folders ...string) *editor {
	t.Helper()
	return start(t, withModel(modeltest.NewServer(t, chatScript), folders...))
}

// say runs a turn, and returns the answer as it streamed.
func (e *editor) say(params object) (answer string, err error) {
	e.t.Helper()
	e.mu.Lock()
	before := len(e.received)
	e.mu.Unlock()
	params["token"] = "turn"
	err = e.try("isolate/chat", params, nil)
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, m := range e.received[before:] {
		if m.matches("isolate/chatEvent", []string{`"kind":"text"`, `"token":"turn"`}) {
			answer += decode[struct{ Text string }](e.t, m.params).Text
		}
	}
	return answer, err
}

func (e *editor) wantAnswer(params object, fragments ...string) {
	e.t.Helper()
	answer, err := e.say(params)
	for _, fragment := range append(fragments, "") {
		if err != nil || !strings.Contains(answer, fragment) {
			e.t.Errorf("got %q and %v, want %q", answer, err, fragment)
		}
	}
}

func (e *editor) wantResult(method string, params object, fragments ...string) {
	e.t.Helper()
	var got json.RawMessage
	if e.call(method, params, &got); !(received{params: got}).matches("", fragments) {
		e.t.Errorf("%s gave %s, want %q", method, got, fragments)
	}
}

func TestChatTurnIsStreamedMarkedAndStored(t *testing.T) {
	root := project(t)
	e, named := startChat(t, root), object{"name": "a"}
	e.find(object{"query": "flushQueue", "top": 1})
	e.wantAnswer(object{"name": "a", "text": "where?"}, "It doubles.\n\uFFFD[2J")
	e.expect(1, "isolate/chatEvent", `"kind":"opened"`, `"name":"a"`, string(uri.File(root)))
	e.await("isolate/chatEvent", `"kind":"progress"`, `"job":1`)
	e.expect(1, "isolate/chatEvent", `"kind":"result"`, `"focus":{"uri":"`+fileURI(root, "retry.go"), `"receipt":"deep`)

	// The chat's markers and a find's do not replace each other.
	e.find(object{"query": "flushQueue", "top": 1})
	e.wantResult("isolate/hypotheses", nil, "queue.go", "retry.go")
	e.wantAnswer(object{"name": "a", "text": "/find Run"})
	if e.settle(); len(e.markersOf(fileURI(root, "retry.go"))) != 0 || len(e.markersOf(fileURI(root, "queue.go"))) != 1 {
		t.Errorf("after the next turn, the markers are %+v", e.markers)
	}

	e.wantResult("isolate/listChats", object{}, `"name":"a"`, `"title":"where?"`, `"name":"compact"`)
	e.wantResult("isolate/chatHistory", named, `"kind":"typed"`, "It doubles.", `"line":3`)
	e.wantResult("isolate/chatCache", named, `"kept_out":`, `"break":null`, "never broke")
	e.call("isolate/deleteChat", named, nil)
	e.wantResult("isolate/listChats", object{}, `"conversations":[]`)
}

func TestChatTakesTheSelectionAndResultsOfItsOwnFolder(t *testing.T) {
	root, other := project(t), t.TempDir()
	e := startChat(t, root, other)
	queue, lines := fileURI(root, "queue.go"), wireRange(span{position{3, 1}, position{3, 4}})
	e.open(queue, strings.Replace(queueSource, "nil", "unsaved", 1))
	var found struct{ ID int }
	e.call("isolate/find", object{"query": "nextDelay"}, &found)
	e.wantAnswer(object{"text": "so?", "uri": queue, "range": lines, "attach": []int{found.ID}},
		"open file is queue.go", "pending = unsaved", "find: nextDelay", "retry.go:4")
	e.wantAnswer(object{"text": "/etc is a folder", "literal": true, "uri": queue, "folder": uri.File(other)}, "/etc is")

	for want, params := range map[string]object{
		"not in a file of":       {"uri": queue, "range": lines, "folder": uri.File(other)},
		"has places outside":     {"attach": []int{found.ID}, "folder": uri.File(other)},
		"not among the last 16":  {"attach": []int{99}},
		"not a workspace folder": {"folder": uri.File(t.TempDir())},
	} {
		params["text"] = "so?"
		_, err := e.say(params)
		wantError(t, err, jsonrpc2.InvalidParams, want)
	}
}

func TestChatHasOneWriterAndOutlivesACancel(t *testing.T) {
	held := holdModel(t, chatScript)
	with := withModel(held.Server, project(t))
	with.home = t.TempDir()
	e, second := start(t, with), start(t, with)
	hello := func() object { return object{"name": "a", "text": "hello", "token": 1} }
	wantRefusal := func(from *editor, want string) {
		t.Helper()
		if _, err := from.say(hello()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	answered := make(chan error)
	go func() { answered <- e.try("isolate/chat", hello(), nil) }()
	<-held.asked
	wantRefusal(e, "still answering")
	wantRefusal(second, "another")
	e.notify("$/cancelRequest", object{"id": 2}) // the first request was initialize
	wantError(t, <-answered, requestCancelled, "")
	<-held.hungUp

	held.letGo()
	e.wantAnswer(hello(), "hello")
	e.wantAnswer(object{"name": "b", "text": "turning to another lets go of the first"})
	second.wantAnswer(hello(), "hello")
	second.call("isolate/closeChat", hello(), nil)
	e.wantAnswer(hello(), "hello")
}

func TestCompactionNoteMustBeSavedBeforeItIsSent(t *testing.T) {
	e := startChat(t, project(t))
	e.wantAnswer(object{"name": "a", "text": "hello"})
	e.wantAnswer(object{"name": "a", "text": "/compact this"})
	note := decode[struct{ URI uri.URI }](t, e.await("isolate/chatEvent", `"kind":"note"`)).URI
	e.await("isolate/chatEvent", `"kind":"switched"`, `"name":"a.2"`)

	const edited = "## Decided\n- It triples.\n"
	e.open(string(note), edited)
	_, err := e.say(object{"name": "a.2", "text": "go on"})
	wantError(t, err, jsonrpc2.InvalidParams, "unsaved edits")
	if err := os.WriteFile(pathOf(note), []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	e.wantAnswer(object{"name": "a.2", "text": "go on"}, "It triples.")
	e.edit(string(note), cursor(0, 0), "too late to matter")
	e.wantAnswer(object{"name": "a.2", "text": "and on"}, "and on")
}

func TestChatStreamsFromTheEditorsModel(t *testing.T) {
	shown := make(chan struct{})
	e := start(t, withEditorModel(project(t), func(json.RawMessage) (any, error) {
		<-shown
		return object{"text": "One, two."}, nil
	}))
	answers := make(chan string)
	go func() {
		answer, _ := e.say(object{"text": "count"})
		answers <- answer
	}()
	asked := decode[struct{ Stream string }](t, e.await("isolate/complete", `"name":"delegate"`))
	piece := object{"stream": asked.Stream, "text": "One, "}
	e.notify("isolate/completeText", piece)
	e.await("isolate/chatEvent", `"One, "`)
	close(shown)
	if answer := <-answers; answer != "One, two." {
		t.Errorf("got %q", answer)
	}
	e.notify("isolate/completeText", piece)
	e.expect(1, "isolate/chatEvent", `"One, "`)
}
