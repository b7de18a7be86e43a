package lsp

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"isolate-ls/internal/model/modeltest"
)

var asPlugin = object{"capabilities": object{
	"window": fullCapabilities["window"], "experimental": object{"isolate": object{"plugin": true}},
}}

type wireMarker struct {
	ID, State, Path string
	Location, Focus location
	Callers         []struct {
		Symbol   string
		Location location
	}
}

type wireGroups struct {
	Groups []struct {
		Job, Question string
		Markers       []wireMarker
	}
}

func TestPluginHearsOfResultsInPlaceOfAJump(t *testing.T) {
	root := project(t)
	e := start(t, setup{folders: []string{root}, initialize: asPlugin})
	e.command(object{"query": "nextDelay", "top": 1})
	end := decode[struct {
		Job, Question, Receipt string
		Prompt                 bool
		Markers                []wireMarker
	}](t, e.await("isolate/didFinish"))
	if end.Job != "find" || end.Question != "nextDelay" || !end.Prompt || !strings.HasPrefix(end.Receipt, "index:") ||
		end.Markers[0].Focus.Range.Start != atNextDelay || end.Markers[0].Location.Range.End.Line != 5 {
		t.Errorf("got %+v", end)
	}
	e.expect(0, "window/showDocument")

	e.run("isolate.confirm", object{"id": end.Markers[0].ID})
	e.await("isolate/didChangeHypotheses", `"state":"confirmed"`)
	e.find(object{"query": "flushQueue", "top": 1})
	e.settle()
	var got wireGroups
	e.call("isolate/hypotheses", nil, &got)
	if len(got.Groups) != 2 || got.Groups[0].Question != "flushQueue" || got.Groups[1].Markers[0].State != "confirmed" {
		t.Errorf("got %+v", got)
	}
}

func TestSpotCheckShowsTheQuoteInItsPlace(t *testing.T) {
	m := markNextDelay(t, setup{initialize: asPlugin})
	m.run("isolate.check", object{"id": m.id})
	shown := decode[struct {
		Marker wireMarker
		Text   string
	}](t, m.await("isolate/showCheck"))
	if callers := shown.Marker.Callers; len(callers) != 1 || callers[0].Location.URI != fileURI(m.root, "main.go") {
		t.Errorf("the callers are %+v", callers)
	}
	for _, want := range []string{"Hypothesis: nextDelay", "\n> ", "4 │ func nextDelay", "Caller: Run, main.go:"} {
		if !strings.Contains(shown.Text, want) {
			t.Errorf("no %q in:\n%s", want, shown.Text)
		}
	}

	m.edit(m.address, span{position{4, 21}, position{4, 23}}, "99")
	var stale struct{ Text string }
	if m.call("isolate/check", object{"id": m.id}, &stale); !strings.Contains(stale.Text, "5 │     return min(delay*2, 99)") || strings.Contains(stale.Text, "was │") {
		t.Errorf("once stale:\n%s", stale.Text)
	}
}

func TestFindingInADeletedFileCanStillBeChecked(t *testing.T) {
	root := project(t)
	e := start(t, setup{folders: []string{root}, initialize: asPlugin})
	e.find(object{"query": "nextDelay", "top": 1})
	id := e.only(fileURI(root, "retry.go")).Code
	if err := os.Remove(filepath.Join(root, "retry.go")); err != nil {
		t.Fatal(err)
	}
	e.await("isolate/didChangeHypotheses", `"state":"stale"`)
	var checked struct{ Text string }
	if e.call("isolate/check", object{"id": id}, &checked); !strings.HasPrefix(checked.Text, "Stale:") || !strings.Contains(checked.Text, "was │") {
		t.Errorf("got:\n%s", checked.Text)
	}
	e.wantNoMarker(fileURI(root, "retry.go"))
}

func TestPreviewLeavesARunningFindAlone(t *testing.T) {
	root, model := project(t), holdModel(t, searchThenReport)
	e := start(t, withModel(model.Server, root))
	e.command(object{"query": vague})
	<-model.asked
	if got := e.find(object{"query": "flushQueue", "depth": "deep", "preview": true}); got.Result.Receipt.Depth != "index" || len(got.Locations) == 0 {
		t.Errorf("got %+v", got)
	}
	model.letGo()
	e.jumped(fileURI(root, "retry.go"), atNextDelay)
	e.wantNoMarker(fileURI(root, "queue.go"))
}

func TestStatusNamesTheModelAndWhatWasIgnored(t *testing.T) {
	root, model := project(t), modeltest.NewServer(t, searchThenReport)
	e := start(t, setup{folders: []string{root, root + "-gone"}, options: Options{Version: "1.2"}, initialize: object{
		"initializationOptions": object{"model": "scripted", "base_url": model.URL, "tpo": 3},
	}})
	var got status
	e.call("isolate/status", nil, &got)
	if got.Version != "1.2" || len(got.Folders) != 2 || got.Folders[0].Model != "scripted" ||
		!strings.Contains(strings.Join(got.Folders[0].Warnings, ""), "tpo") || got.Folders[1].Error == "" {
		t.Errorf("got %+v", got)
	}
}

func withEditorModel(root string, complete func(json.RawMessage) (any, error)) setup {
	return setup{
		folders:    []string{root},
		initialize: object{"initializationOptions": object{"editor_model": object{"name": "own", "context_tokens": 64000}}},
		replies:    map[string]func(json.RawMessage) (any, error){"isolate/complete": complete},
	}
}

func TestEditorsModelRunsTheSubagent(t *testing.T) {
	var turns atomic.Int32
	e := start(t, withEditorModel(project(t), func(json.RawMessage) (any, error) {
		call := object{"id": "first", "name": "search", "arguments": object{"query": "delay doubling"}}
		if turns.Add(1) > 1 {
			call = object{"name": "report", "arguments": report("Here.", "Doubles the pause.").Calls[0].Arguments}
		}
		return object{"text": "", "tool_calls": []object{call}}, nil
	}))
	var got struct{ Result json.RawMessage }
	e.call("isolate/find", object{"query": vague, "depth": "deep"}, &got)
	for _, want := range []string{"Doubles the pause.", `"name":"own"`, `"input_tokens":null`} {
		if !strings.Contains(string(got.Result), want) {
			t.Errorf("no %s in %s", want, got.Result)
		}
	}
	e.expect(1, "isolate/complete", `"schema":{`, `"arguments":{"query":"delay doubling"}`, `"role":"tool"`, `"tool_call_id":"first"`)
	e.expect(0, "window/showMessage")
}

func TestEditorsModelFailsWithItsOwnWords(t *testing.T) {
	for want, complete := range map[string]func(json.RawMessage) (any, error){
		"sign in first": func(json.RawMessage) (any, error) { return nil, jsonrpc2.NewError(1, "sign in first") },
		"malformed":     func(json.RawMessage) (any, error) { return object{"tool_calls": "none"}, nil },
	} {
		e := start(t, withEditorModel(project(t), complete))
		if got := e.find(object{"query": vague, "depth": "deep"}); got.Result.Status != "partial" {
			t.Errorf("got %+v", got)
		}
		e.expect(1, "window/showMessage", want)
	}
}

func TestCancellingReachesTheEditorsModel(t *testing.T) {
	e := start(t, withEditorModel(project(t), func(json.RawMessage) (any, error) {
		<-t.Context().Done()
		return nil, nil
	}))
	e.command(object{"query": vague, "depth": "deep"})
	token := decode[object](t, e.await("window/workDoneProgress/create"))
	e.await("isolate/complete")
	e.notify("window/workDoneProgress/cancel", token)
	e.await("$/cancelRequest", `"id":2`) // the first request was for the progress
}
