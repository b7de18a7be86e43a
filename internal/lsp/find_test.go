package lsp

import (
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

const requestCancelled = -32800

func TestCodeActionLandsOnTheMarkedDefinition(t *testing.T) {
	root := project(t)
	e := start(t, setup{folders: []string{root}})
	e.open(fileURI(root, "main.go"), mainSource)
	action := e.actions(fileURI(root, "main.go"), cursor(4, 3), object{})[0]
	e.call("workspace/executeCommand", object{"command": action.Command.Command, "arguments": action.Command.Arguments}, nil)

	e.jumped(fileURI(root, "retry.go"), atNextDelay)
	marker := e.markersOf(fileURI(root, "retry.go"))[0]
	const hint = 4
	if marker.Source != "isolate" || marker.Severity != hint || marker.Code == "" ||
		!strings.HasPrefix(marker.Message, "Hypothesis: nextDelay") || marker.Range != (span{atNextDelay, position{3, 14}}) {
		t.Errorf("the marker is %+v", marker)
	}
	e.expect(1, "$/progress", `"begin"`, `"cancellable":true`)
	e.expect(1, "$/progress", `"end"`)
	e.expect(0, "window/showMessage")
}

func TestSubagentFollowsTheIndexsCandidates(t *testing.T) {
	root, model := project(t), holdModel(t, searchThenReport)
	e := start(t, withModel(model.Server, root))
	e.open(fileURI(root, "main.go"), mainSource)
	e.command(object{"query": vague})

	<-model.asked
	e.await("textDocument/publishDiagnostics", "main.go", "Hypothesis:")
	if got := e.actions(fileURI(root, "main.go"), cursor(4, 3), object{}); len(got) == 0 {
		t.Errorf("while the model thinks, the menu is %+v", got)
	}
	model.letGo()

	e.jumped(fileURI(root, "retry.go"), atNextDelay)
	e.expect(1, "$/progress", `"report"`, "search", "delay doubling")
	if got := e.markersOf(fileURI(root, "retry.go")); len(got) != 1 || !strings.Contains(got[0].Message, "Doubles the pause.") {
		t.Errorf("the markers are %+v", got)
	}
	if got := e.markersOf(fileURI(root, "main.go")); got != nil {
		t.Errorf("a candidate is still marked: %+v", got)
	}
}

func TestNewFindReplacesTheLastOnesMarkers(t *testing.T) {
	root := project(t)
	e := start(t, setup{folders: []string{root}})
	e.command(object{"query": "nextDelay", "top": 1})
	e.jumped(fileURI(root, "retry.go"), atNextDelay)
	e.command(object{"query": "flushQueue", "top": 1})
	e.jumped(fileURI(root, "queue.go"), atFlushQueue)
	if e.markersOf(fileURI(root, "retry.go")) != nil || len(e.markersOf(fileURI(root, "queue.go"))) != 1 {
		t.Errorf("got:\n%s", e.transcript())
	}
}

func TestNewFindSupersedesARunningOne(t *testing.T) {
	root, model := project(t), holdModel(t, searchThenReport)
	e := start(t, withModel(model.Server, root))
	e.command(object{"query": vague})
	<-model.asked
	e.command(object{"query": "flushQueue", "top": 1})
	<-model.hungUp
	e.jumped(fileURI(root, "queue.go"), atFlushQueue)
	e.expect(1, "window/showDocument")
	e.expect(2, "$/progress", `"end"`)
	if e.markersOf(fileURI(root, "retry.go")) != nil || e.markersOf(fileURI(root, "main.go")) != nil {
		t.Errorf("the first find's markers remain:\n%s", e.transcript())
	}
}

func TestCancellingProgressReachesTheModel(t *testing.T) {
	model := holdModel(t, searchThenReport)
	e := start(t, withModel(model.Server, project(t)))
	e.command(object{"query": vague})
	token := decode[object](t, e.await("window/workDoneProgress/create"))
	<-model.asked
	e.notify("window/workDoneProgress/cancel", token)
	<-model.hungUp
	e.expect(1, "$/progress", `"end"`, "Cancelled")
	e.expect(0, "window/showDocument")
	e.expect(1, "window/showMessage", "cancelled: Finding")
}

func TestRequestWaitsAndLeavesTheCursorAlone(t *testing.T) {
	root := project(t)
	e := start(t, withModel(modeltest.NewServer(t, searchThenReport), root))
	got := e.find(object{"query": "nextDelay", "depth": "deep", "hints": []string{"backoff"}, "workDoneToken": 41})
	want := []location{{fileURI(root, "retry.go"), span{atNextDelay, position{3, 14}}}}
	if !slices.Equal(got.Locations, want) || got.Result.Schema != 1 || got.Result.Status != "found" || got.Result.Receipt.Depth != "deep" {
		t.Errorf("got %+v", got)
	}
	e.expect(1, "$/progress", `"token":41`, "delay doubling")
	e.expect(1, "$/progress", `"token":41`, `"end"`)
	e.expect(0, "window/workDoneProgress/create")
	e.expect(0, "window/showDocument")
	if len(e.markersOf(fileURI(root, "retry.go"))) != 1 {
		t.Errorf("the finding is not marked:\n%s", e.transcript())
	}
}

func TestCancellingARequestReachesTheModel(t *testing.T) {
	model := holdModel(t, searchThenReport)
	e := start(t, withModel(model.Server, project(t)))
	answered := make(chan error)
	go func() { answered <- e.try("isolate/find", object{"query": vague}, nil) }()
	<-model.asked
	e.notify("$/cancelRequest", object{"id": 2}) // initialize was the first
	wantError(t, <-answered, requestCancelled, "")
	<-model.hungUp
}

func TestWaitingRequestOutlivesALaterFind(t *testing.T) {
	root, model := project(t), holdModel(t, searchThenReport)
	e := start(t, withModel(model.Server, root))
	var first found
	answered := make(chan error)
	go func() { answered <- e.try("isolate/find", object{"query": vague}, &first) }()
	<-model.asked
	e.find(object{"query": "flushQueue", "top": 1})
	model.letGo()
	if err := <-answered; err != nil || !slices.Equal(first.symbols(), []string{"nextDelay"}) {
		t.Errorf("got %+v, %v", first, err)
	}
	if e.markersOf(fileURI(root, "retry.go")) != nil {
		t.Error("the earlier find took the markers back")
	}
}

func TestBadInputIsNamed(t *testing.T) {
	e := start(t, setup{folders: []string{project(t)}})
	run := func(command string, arguments ...any) error {
		return e.try("workspace/executeCommand", object{"command": command, "arguments": arguments}, nil)
	}
	wantError(t, run("isolate.fond", object{}), jsonrpc2.InvalidParams, "isolate.fond")
	wantError(t, run("isolate.find"), jsonrpc2.InvalidParams, "empty")
	wantError(t, run("isolate.find", "nextDelay"), jsonrpc2.InvalidParams, "one object")
	wantError(t, run("isolate.find", object{"query": " "}), jsonrpc2.InvalidParams, "empty")
	wantError(t, run("isolate.find", object{"query": "x", "top": "many"}), jsonrpc2.InvalidParams, "top")
	wantError(t, e.try("isolate/find", object{"query": "x", "depth": "abyss"}, nil), jsonrpc2.InvalidParams, "abyss")
	wantError(t, e.try("isolate/find", object{"query": strings.Repeat("x", 300<<10)}, nil), jsonrpc2.InvalidParams, "256 KiB")
	e.command(object{"query": "x", "depth": "abyss"})
	e.expect(1, "window/showMessage", `"type":1`, "abyss")
}

func TestFailingModelLeavesAWarningAndTheIndexsAnswer(t *testing.T) {
	model := modeltest.NewServer(t, modeltest.Turns(modeltest.Fail(401, "bad key")))
	e := start(t, withModel(model, project(t)))
	if got := e.find(object{"query": vague}); got.Result.Status != "partial" || len(got.Locations) == 0 {
		t.Errorf("got %+v", got)
	}
	e.expect(1, "window/showMessage", `"type":2`, "bad key")
}

func TestModelAdviceIsGivenOnce(t *testing.T) {
	e := start(t, setup{folders: []string{project(t)}})
	e.find(object{"query": vague})
	e.find(object{"query": vague})
	e.expect(1, "window/showMessage", "model")
}

func TestUnsavedBuffersAreSearched(t *testing.T) {
	root := project(t)
	e := start(t, setup{folders: []string{root}})
	address := fileURI(root, "queue.go")
	e.open(address, queueSource)
	e.edit(address, cursor(1, 0), "\nfunc drainInbox() {}\n")
	want := location{address, span{position{2, 5}, position{2, 15}}}
	if got := e.find(object{"query": "drainInbox"}); len(got.Locations) == 0 || got.Locations[0] != want {
		t.Errorf("got %+v", got)
	}
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": address}})
	if got := e.find(object{"query": "drainInbox"}); slices.Contains(got.symbols(), "drainInbox") {
		t.Errorf("a discarded edit is still found: %+v", got)
	}
}

func TestPositionsHoldInAwkwardFiles(t *testing.T) {
	const text = "\uFEFF/* 😀é */ function first() {}\r\n\r\n/* 😀 */ function last() {}"
	const name = "my café/a+b #1.js"
	root := workspacetest.Write(t, map[string]string{name: text})
	e := start(t, setup{folders: []string{root}})
	check := func(query string, want position) {
		t.Helper()
		if got := e.find(object{"query": query}).Locations[0]; got.URI != fileURI(root, name) || got.Range.Start != want {
			t.Errorf("%s is at %+v, want %+v", query, got, want)
		}
	}
	check("first", position{0, 19})
	check("last", position{2, 18})
	e.open(fileURI(root, name), text) // most editors drop the byte order mark; this one keeps it
	check("first", position{0, 20})
	check("last", position{2, 18})
}

func TestWhatTheModelPassedOverStaysInReach(t *testing.T) {
	root := project(t)
	e := start(t, withModel(modeltest.NewServer(t, searchThenReport), root))
	e.find(object{"query": vague})
	related := e.markersOf(fileURI(root, "retry.go"))[0].RelatedInformation
	if len(related) != 1 || related[0].Location.URI != fileURI(root, "main.go") || !strings.Contains(related[0].Message, "passed over") {
		t.Errorf("got %+v", related)
	}
}

func TestRivalsAreRelatedInformation(t *testing.T) {
	root := workspacetest.Write(t, map[string]string{
		"plain.go": "package app\n\nfunc (p *Pool) redial() {}\n",
		"tls.go":   "package app\n\n\nfunc (p *TLSPool) redial() {}\n",
	})
	e := start(t, setup{folders: []string{root}})
	e.find(object{"query": "Pool.redial"})
	related := e.markersOf(fileURI(root, "plain.go"))[0].RelatedInformation
	want := location{fileURI(root, "tls.go"), span{position{3, 18}, position{3, 24}}}
	if len(related) != 1 || related[0].Location != want || !strings.Contains(related[0].Message, "TLSPool.redial") {
		t.Errorf("got %+v", related)
	}

	e = start(t, setup{folders: []string{root}, initialize: object{"capabilities": object{}}})
	e.find(object{"query": "Pool.redial"})
	if marker := e.markersOf(fileURI(root, "plain.go"))[0]; marker.RelatedInformation != nil || !strings.Contains(marker.Message, "TLSPool.redial, tls.go:4") {
		t.Errorf("an editor without related information got %+v", marker)
	}
}

func TestSymbolsAnswerOnlyQuestionsAndOnlyFromTheIndex(t *testing.T) {
	root, model := project(t), modeltest.NewServer(t, searchThenReport)
	e := start(t, withModel(model, root))
	symbols := func(query string) (got []struct {
		Name     string
		Location location
	}) {
		e.call("workspace/symbol", object{"query": query}, &got)
		return got
	}
	if got := symbols("? pause before the next attempt"); len(got) == 0 || got[0].Name != "nextDelay" || got[0].Location.Range.Start != atNextDelay {
		t.Errorf("got %+v", got)
	}
	for _, query := range []string{"nextDelay", "", "?", "? "} {
		if got := symbols(query); got == nil || len(got) > 0 {
			t.Errorf("%q: got %#v", query, got)
		}
	}
	symbols("?" + vague)
	e.expect(0, "textDocument/publishDiagnostics")
	if len(model.Requests()) > 0 {
		t.Error("the model was asked")
	}
}
