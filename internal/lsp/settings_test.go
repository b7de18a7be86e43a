package lsp

import (
	"encoding/json"
	"slices"
	"testing"

	"isolate-ls/internal/config"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

func (e *editor) configure(settings any) {
	e.notify("workspace/didChangeConfiguration", object{"settings": settings})
	e.settle()
}

// wantTop tells the setting by how many of three matching functions come back.
func (e *editor) wantTop(want int) {
	e.t.Helper()
	if got := e.find(object{"query": "delay queue attempt", "depth": "index"}); len(got.Locations) != want {
		e.t.Errorf("got %q, want %d findings", got.symbols(), want)
	}
}

func TestLaterSettingsWinOverInitializationOptions(t *testing.T) {
	for _, options := range []object{{"top": 1}, {"isolate": object{"top": 1}}} {
		e := start(t, setup{folders: []string{project(t)}, initialize: object{"initializationOptions": options}})
		e.wantTop(1)
		e.configure(object{"isolate": object{"top": 2}})
		e.wantTop(2)
		e.configure(object{"isolate": []any{}})
		e.wantTop(1)
	}
}

func TestSettingsArePulledWhenNotSent(t *testing.T) {
	e := start(t, setup{folders: []string{project(t)}, replies: replies{
		"workspace/configuration": func(json.RawMessage) (any, error) { return []object{{"top": 1}}, nil },
	}})
	e.configure(nil)
	e.expect(1, "workspace/configuration", `"section":"isolate"`)
	e.wantTop(1)
}

func TestFlagsWinOverTheEditor(t *testing.T) {
	flags := config.Layer{Name: "flags", Values: object{"top": 1}}
	e := start(t, setup{folders: []string{project(t)}, options: Options{Overrides: []config.Layer{flags}}})
	e.configure(object{"isolate": object{"top": 2}})
	e.wantTop(1)
}

func TestBadSettingsAreNamedAndCanBeMended(t *testing.T) {
	e := start(t, setup{folders: []string{project(t)}})
	e.configure(object{"isolate": "fast"})
	e.expect(1, "window/showMessage", "must be an object")

	e.configure(object{"isolate": object{"top": "many"}})
	e.command(object{"query": "nextDelay"})
	e.expect(1, "window/showMessage", "editor settings", "top")

	e.configure(object{"isolate": object{"top": 1, "colour": "red"}})
	e.wantTop(1)
	e.wantTop(1)
	e.expect(1, "window/showMessage", "colour")
}

func TestRunningFindKeepsItsSettings(t *testing.T) {
	root, model, next := project(t), holdModel(t, searchThenReport), modeltest.NewServer(t, searchThenReport)
	e := start(t, withModel(model.Server, root))
	e.command(object{"query": vague})
	<-model.asked
	e.notify("workspace/didChangeConfiguration", object{"settings": object{"isolate": modelSettings(next)}})
	e.call("workspace/symbol", object{"query": "?flushQueue"}, nil) // runs on the new engine
	model.letGo()
	e.jumped(fileURI(root, "retry.go"), atNextDelay)
	if old, now := len(model.Requests()), len(next.Requests()); old != 2 || now != 0 {
		t.Errorf("its own model got %d requests, and the new one %d", old, now)
	}
	if e.find(object{"query": vague}); len(next.Requests()) != 2 {
		t.Errorf("the next find sent the new model %d requests", len(next.Requests()))
	}
}

func TestEditedSettingsFileAppliesWithoutARestart(t *testing.T) {
	root := project(t)
	e := start(t, setup{folders: []string{root}})
	finds := func() bool { return slices.Contains(e.find(object{"query": "nextDelay"}).symbols(), "nextDelay") }
	if !finds() {
		t.Fatal("not found before it is excluded")
	}
	workspacetest.WriteTo(t, root, map[string]string{config.RepositoryFile: `exclude = ["retry.go"]`})
	if finds() {
		t.Error("still found after it is excluded")
	}
}
