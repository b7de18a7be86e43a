package lsp

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
	"isolate-ls/internal/workspace/workspacetest"
)

type paged struct {
	Locations []location
	Result    result.Result
	Page      *struct {
		Text  string
		Links []struct {
			Label    string
			Location location
		}
	}
}

// openedPage waits for the editor to be shown a file, and returns its text.
func (e *editor) openedPage() string {
	e.t.Helper()
	shown := decode[struct{ URI uri.URI }](e.t, e.await("window/showDocument"))
	text, err := os.ReadFile(shown.URI.FsPath())
	if err != nil {
		e.t.Fatal(err)
	}
	return string(text)
}

func TestMapThisModuleOpensAPageWithNoPlugin(t *testing.T) {
	root := project(t)
	workspacetest.WriteTo(t, root, map[string]string{"net/dial.go": "package net\n"})
	e, address := start(t, setup{folders: []string{root}}), fileURI(root, "net/dial.go")
	e.open(address, "package net\n\nfunc DialUnsaved() {}\n")
	e.pick(address, cursor(0, 0), "Map this module")
	if text := e.openedPage(); !strings.Contains(text, "DialUnsaved") || strings.Contains(text, "nextDelay") {
		t.Errorf("the page is\n%s", text)
	}
	var response paged
	e.call("isolate/map", object{}, &response)
	if !strings.Contains(response.Result.Text, "retry.go") || len(response.Page.Links) == 0 {
		t.Errorf("got %+v", response.Page)
	}
}

func TestAskWithAnAgentThenSaveTheAnswer(t *testing.T) {
	root := project(t)
	workspacetest.WriteTo(t, root, map[string]string{".claude/agents/timing.md": "---\nname: timing\ndescription: Knows delays\n---\nMind the clock.\n"})
	model := modeltest.NewServer(t, searchThenReport)
	e := start(t, withModel(model, root))
	wantError(t, e.try("isolate/save", object{"path": "note.md"}, nil), jsonrpc2.InvalidParams, "no result to save")
	wantError(t, e.try("isolate/ask", object{"question": vague, "agent": "nobody"}, nil), jsonrpc2.InvalidParams, "timing")
	type agent struct{ Name, Description, Source string }
	var list struct {
		Agents   []agent
		Problems []string
	}
	e.call("isolate/agents", object{}, &list)
	if !slices.ContainsFunc(list.Agents, func(a agent) bool { return a.Name == "timing" && a.Description == "Knows delays" }) {
		t.Errorf("got %+v", list)
	}

	e.run("isolate.ask", object{"question": "@timing " + vague})
	if text := e.openedPage(); !strings.Contains(text, "The delay doubles") || !strings.Contains(text, "retry.go:") {
		t.Errorf("the page is\n%s", text)
	}
	if !strings.Contains(string(model.Requests()[0].Body), "Mind the clock.") || len(e.markersOf(fileURI(root, "retry.go"))) != 1 {
		t.Errorf("the agent or the marker is missing:\n%s", e.transcript())
	}

	e.run("isolate.save", object{"path": "notes/delay.md"})
	e.await("window/showMessage", "saved notes/delay.md")
	if note, _ := os.ReadFile(filepath.Join(root, "notes", "delay.md")); !strings.Contains(string(note), "The delay doubles") {
		t.Errorf("the note is %q", note)
	}
	wantError(t, e.try("isolate/save", object{"path": "notes/delay.md"}, nil), jsonrpc2.InvalidParams, "exists")
	e.call("isolate/save", object{"path": "notes/delay.md", "overwrite": true}, nil)
}

func TestFleetMarksEveryBriefsFindings(t *testing.T) {
	root := project(t)
	e := start(t, withModel(modeltest.NewServer(t, searchThenReport), root))
	var response paged
	e.call("isolate/fleet", object{"lines": vague + "\n{broken\nhow does the pause grow?\n"}, &response)
	if len(response.Locations) != 2 || !strings.Contains(response.Page.Text, "Error: ") || !strings.Contains(response.Page.Text, "Line 3: how does") {
		t.Errorf("got %d locations and\n%s", len(response.Locations), response.Page.Text)
	}
	e.run("isolate.fleet", object{"lines": "what doubles the pause?"})
	e.openedPage()
	e.settle()
	if markers := e.markersOf(fileURI(root, "retry.go")); len(markers) != 1 {
		t.Errorf("the markers are %+v", markers)
	}
}

func TestRunMarksAFailureUntilARunPasses(t *testing.T) {
	root := project(t)
	workspacetest.WriteTo(t, root, map[string]string{"bad one.go": "package app\n\nvar = 1\n"})
	e, address := start(t, setup{folders: []string{root}}), fileURI(root, "bad one.go")
	var response paged
	e.call("isolate/run", object{"line": `gofmt -l "bad one.go"`}, &response)
	if response.Result.Run.ExitCode != 2 || len(response.Locations) != 1 || response.Page.Links[0].Location.URI != address {
		t.Fatalf("got %+v", response)
	}
	e.await("textDocument/publishDiagnostics", "Hypothesis: expected")

	e.run("isolate.run", object{"command": []string{"gofmt", "-l", "retry.go"}})
	e.await("window/showMessage", "Passed: gofmt -l retry.go")
	e.expect(0, "window/showDocument")
	if markers := e.markersOf(address); len(markers) != 0 {
		t.Errorf("the markers are %+v", markers)
	}
}
