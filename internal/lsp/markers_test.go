package lsp

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/verdict"
	"isolate-ls/internal/workspace/workspacetest"
)

const publishDiagnostics = "textDocument/publishDiagnostics"

// marked is an editor in which nextDelay has been found and its file is open.
type marked struct {
	*editor
	root, address, id string
}

func markNextDelay(t *testing.T, with setup) marked {
	t.Helper()
	root := project(t)
	with.folders = []string{root}
	m := marked{editor: start(t, with), root: root, address: fileURI(root, "retry.go")}
	m.open(m.address, retrySource)
	m.find(object{"query": "nextDelay", "top": 1})
	m.id = m.only(m.address).Code
	return m
}

// only settles, and returns the one marker of a file.
func (e *editor) only(address string) diagnostic {
	e.t.Helper()
	e.settle()
	got := e.markersOf(address)
	if len(got) != 1 {
		e.t.Fatalf("got %d markers, want 1, in:\n%s", len(got), e.transcript())
	}
	return got[0]
}

func (e *editor) wantMarker(address, prefix string, line int) {
	e.t.Helper()
	if got := e.only(address); !strings.HasPrefix(got.Message, prefix) || got.Range.Start.Line != line {
		e.t.Errorf("the marker is %+v, want %q on line %d", got, prefix, line)
	}
}

func (e *editor) wantNoMarker(address string) {
	e.t.Helper()
	e.settle()
	if got := e.markersOf(address); got != nil {
		e.t.Errorf("there are markers: %+v", got)
	}
}

func (e *editor) run(command string, arguments ...object) {
	e.t.Helper()
	e.call("workspace/executeCommand", object{"command": command, "arguments": arguments}, nil)
}

// pick runs the code action whose title starts so.
func (e *editor) pick(address string, at span, title string) {
	e.t.Helper()
	actions := e.actions(address, at, object{})
	chosen := slices.IndexFunc(actions, func(a codeAction) bool { return strings.HasPrefix(a.Title, title) })
	if chosen < 0 {
		e.t.Fatalf("no %q among %+v", title, actions)
	}
	e.run(actions[chosen].Command.Command, actions[chosen].Command.Arguments...)
}

func (e *editor) lenses(address string) (titles []string) {
	e.t.Helper()
	var lenses []struct{ Command struct{ Title string } }
	e.call("textDocument/codeLens", object{"textDocument": object{"uri": address}}, &lenses)
	for _, lens := range lenses {
		titles = append(titles, lens.Command.Title)
	}
	return titles
}

func (e *editor) hover(address string, at position) string {
	e.t.Helper()
	var got struct{ Contents struct{ Value string } }
	e.call("textDocument/hover", object{"textDocument": object{"uri": address}, "position": wireRange(span{at, at})["start"]}, &got)
	return got.Contents.Value
}

func TestMarkerFollowsEditsGoesStaleAndRecovers(t *testing.T) {
	m := markNextDelay(t, setup{})
	m.pick(m.address, cursor(4, 2), "Confirm")
	m.wantMarker(m.address, "Confirmed: nextDelay", 3)

	m.edit(m.address, cursor(1, 0), "\nvar added = 1\n")
	m.wantMarker(m.address, "Confirmed:", 5)
	sixty := span{position{6, 21}, position{6, 23}}
	m.edit(m.address, sixty, "99")
	m.wantMarker(m.address, "Stale:", 5)
	m.edit(m.address, sixty, "60")
	m.wantMarker(m.address, "Confirmed:", 5)

	m.notify("textDocument/didClose", object{"textDocument": object{"uri": m.address}})
	m.wantMarker(m.address, "Confirmed:", 3)
}

func TestMarkerFollowsItsCodeIntoAnotherBuffer(t *testing.T) {
	m := markNextDelay(t, setup{})
	queue := fileURI(m.root, "queue.go")
	m.open(queue, queueSource)
	m.edit(m.address, span{position{2, 0}, position{6, 0}}, "")
	m.settle()
	m.edit(queue, cursor(5, 0), strings.TrimPrefix(retrySource, "package app\n"))
	m.wantMarker(queue, "Hypothesis: nextDelay", 7)
	m.wantNoMarker(m.address)
}

func TestChangeOnDiskMakesAMarkerStale(t *testing.T) {
	root := project(t)
	e := start(t, setup{folders: []string{root}})
	e.find(object{"query": "nextDelay", "top": 1})
	e.settle()
	if err := os.WriteFile(filepath.Join(root, "retry.go"), []byte(strings.Replace(retrySource, "60", "600", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	e.await(publishDiagnostics, "retry.go", "Stale:")
}

func TestOnlyConfirmedMarkersOutliveANewFindAndARestart(t *testing.T) {
	home := t.TempDir()
	m := markNextDelay(t, setup{home: home})
	m.run("isolate.confirm", object{"id": m.id})
	m.settle()
	m.find(object{"query": "flushQueue", "top": 1})
	m.wantMarker(m.address, "Confirmed:", 3)
	m.wantMarker(fileURI(m.root, "queue.go"), "Hypothesis:", 2)

	restarted := start(t, setup{home: home, folders: []string{m.root}})
	restarted.wantMarker(m.address, `Confirmed: nextDelay answers "nextDelay"`, 3)
	restarted.wantNoMarker(fileURI(m.root, "queue.go"))
}

func TestVerdictsFromAnotherProcessAppear(t *testing.T) {
	m := markNextDelay(t, setup{})
	other, err := engine.New(engine.Options{Root: m.root, Getenv: m.server.options.Getenv})
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		verdict finding.State
		shown   string
	}{{finding.Confirmed, "Confirmed:"}, {finding.Rejected, `"diagnostics":[]`}} {
		if _, err := (verdict.Judge{ID: m.id, Verdict: step.verdict}).Run(t.Context(), job.Env{Engine: other}); err != nil {
			t.Fatal(err)
		}
		m.await(publishDiagnostics, "retry.go", step.shown)
	}
}

func TestTheLastOfSeveralVerdictsHolds(t *testing.T) {
	m := markNextDelay(t, setup{})
	for range 5 {
		m.run("isolate.confirm", object{"id": m.id})
		m.run("isolate.reject", object{"id": m.id})
	}
	m.wantNoMarker(m.address)
	m.run("isolate.confirm", object{"id": m.id})
	m.wantMarker(m.address, "Confirmed:", 3)
}

func TestClearedMarkersStayAwayUntilFoundAgain(t *testing.T) {
	m := markNextDelay(t, setup{})
	m.run("isolate.confirm", object{"id": m.id})
	m.settle()
	m.pick(m.address, cursor(0, 0), "Clear")
	m.find(object{"query": "flushQueue", "top": 1})
	m.wantNoMarker(m.address)
	m.find(object{"query": "nextDelay", "top": 1})
	m.wantMarker(m.address, "Confirmed:", 3)
	m.run("isolate.clear")
	m.wantNoMarker(m.address)
}

func TestLensesAndTheBulbGoWithTheState(t *testing.T) {
	m := markNextDelay(t, setup{initialize: object{"capabilities": object{
		"textDocument": fullCapabilities["textDocument"], "workspace": object{"codeLens": object{"refreshSupport": true}},
	}}})
	if got := m.lenses(m.address); !slices.Equal(got, []string{"Spot-check hypothesis", "Confirm", "Reject"}) {
		t.Errorf("the lenses are %q", got)
	}
	m.await("workspace/codeLens/refresh")
	automatic := func(line int) int {
		return len(m.actions(m.address, cursor(line, 0), object{"triggerKind": 2, "only": []string{"isolate.marker"}}))
	}
	if automatic(3) != 3 || automatic(4) != 0 {
		t.Errorf("the bulb has %d actions on the name, and %d in the body", automatic(3), automatic(4))
	}
	m.run("isolate.confirm", object{"id": m.id})
	m.await("workspace/codeLens/refresh")
	m.settle()
	if got := m.lenses(m.address); !slices.Equal(got, []string{"Spot-check confirmed finding", "Reject", "Unconfirm"}) {
		t.Errorf("the lenses are %q", got)
	}
}

func TestFindingsOnOneLineGetALensEach(t *testing.T) {
	m := markNextDelay(t, setup{})
	m.run("isolate.confirm", object{"id": m.id})
	m.settle()
	m.find(object{"query": "where is nextDelay", "top": 1})
	if got := m.lenses(m.address); !slices.Equal(got, []string{`Spot-check "where is nextDelay"`, `Spot-check "nextDelay"`}) {
		t.Errorf("the lenses are %q", got)
	}
}

func TestUndoPutsBackWhatStoodBefore(t *testing.T) {
	m := markNextDelay(t, setup{})
	m.run("isolate.confirm", object{"id": m.id})
	m.run("isolate.reject", object{"id": m.id})
	m.settle()
	m.wantNoMarker(m.address)
	m.pick(m.address, cursor(0, 0), "Undo rejecting `nextDelay`")
	m.wantMarker(m.address, "Confirmed:", 3)
	m.run("isolate.undo")
	m.wantMarker(m.address, "Hypothesis:", 3)
	m.run("isolate.undo")
	m.await("window/showMessage", "no verdict to undo")
}

func TestSpotCheckWithNoPluginLeadsToTheCallers(t *testing.T) {
	m := markNextDelay(t, setup{replies: map[string]func(json.RawMessage) (any, error){
		"window/showMessageRequest": func(params json.RawMessage) (any, error) {
			return decode[struct{ Actions []object }](t, params).Actions[0], nil
		},
	}})
	if got := m.hover(m.address, atNextDelay); !strings.Contains(got, "func nextDelay(delay int) int") || strings.Contains(got, "Caller:") {
		t.Errorf("the hover is %q", got)
	}
	if got := m.hover(m.address, position{4, 3}); got != "" {
		t.Errorf("off the marker, the hover is %q", got)
	}
	m.pick(m.address, cursor(3, 0), "Spot-check")
	m.await("window/showMessageRequest", "func nextDelay(delay int) int", "Caller: Run")
	m.await("window/showDocument", "main.go")
	m.settle()
	if got := m.hover(m.address, atNextDelay); !strings.Contains(got, "Caller: Run, main.go:") {
		t.Errorf("after a spot-check, the hover is %q", got)
	}
}

func TestMarkdownHoverIsOneCodeBlock(t *testing.T) {
	root := workspacetest.Write(t, map[string]string{"a.js": "function fence(mark = '```![x](y)') {}\n"})
	e := start(t, setup{folders: []string{root}, initialize: object{"capabilities": object{
		"textDocument": object{"hover": object{"contentFormat": []string{"markdown"}}},
	}}})
	e.find(object{"query": "fence"})
	if got := e.hover(fileURI(root, "a.js"), position{0, 10}); !strings.HasPrefix(got, "````text\n") || !strings.HasSuffix(got, "\n````") {
		t.Errorf("the hover is %q", got)
	}
}

func TestUnknownFindingIsNamed(t *testing.T) {
	e := start(t, setup{folders: []string{project(t)}})
	wantError(t, e.try("isolate/check", object{"id": "zzzzzz"}, nil), jsonrpc2.InvalidParams, "zzzzzz")
	wantError(t, e.try("isolate/check", object{}, nil), jsonrpc2.InvalidParams, "empty")
	e.run("isolate.reject", object{"id": "yyyyyy"})
	e.expect(1, "window/showMessage", `"type":1`, "yyyyyy")
}
