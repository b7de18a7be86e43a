package lsp

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

// library has a file of the same name as one in project.
func library(t *testing.T) string {
	t.Helper()
	return workspacetest.Write(t, map[string]string{"retry.go": "package lib\n\nfunc giveUpEarly(delay int) {}\n"})
}

func (e *editor) changeFolders(added, removed []object) {
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": added, "removed": removed}})
}

func TestFoldersComeAndGo(t *testing.T) {
	app, lib := project(t), library(t)
	e := start(t, setup{folders: []string{app}})
	finds := func() bool {
		got := e.find(object{"query": "giveUpEarly", "uri": fileURI(app, "main.go")})
		return len(got.Locations) > 0 && got.Locations[0].URI == fileURI(lib, "retry.go")
	}
	if finds() {
		t.Error("found in a folder that is not open")
	}
	e.changeFolders(folderList(lib), folderList())
	if !finds() || e.markersOf(fileURI(lib, "retry.go")) == nil {
		t.Error("not found in an added folder")
	}
	e.changeFolders(folderList(), folderList(lib))
	e.settle()
	if e.markersOf(fileURI(lib, "retry.go")) != nil || finds() {
		t.Error("a removed folder is still marked or searched")
	}
}

func TestFindingsOfSeveralFoldersKeepTheirOwnRoots(t *testing.T) {
	app, lib := project(t), library(t)
	e := start(t, setup{folders: []string{app, lib}})
	got := e.find(object{"query": "delay attempt pause give up"})
	for symbol, want := range map[string]string{"nextDelay": fileURI(app, "retry.go"), "giveUpEarly": fileURI(lib, "retry.go")} {
		if at := slices.Index(got.symbols(), symbol); at < 0 || got.Locations[at].URI != want {
			t.Errorf("%s is not in %s: %+v", symbol, want, got)
		}
	}
}

func TestOneSureFolderSparesTheModel(t *testing.T) {
	app, lib, model := project(t), library(t), modeltest.NewServer(t, searchThenReport)
	e := start(t, withModel(model, app, lib))
	e.command(object{"query": "giveUpEarly"})
	e.jumped(fileURI(lib, "retry.go"), position{2, 5})
	if e.settle(); len(model.Requests()) > 0 {
		t.Error("the model was asked")
	}
}

func TestNestedFoldersFindAPlaceOnce(t *testing.T) {
	root := workspacetest.Write(t, map[string]string{"inner/queue.go": queueSource})
	e := start(t, setup{folders: []string{root, filepath.Join(root, "inner")}})
	got := e.find(object{"query": "flushQueue"}).symbols()
	if len(got) == 0 || got[0] != "flushQueue" || slices.Contains(got[1:], "flushQueue") {
		t.Errorf("got %q", got)
	}
}

func TestOlderEditorsNameOneRoot(t *testing.T) {
	root := project(t)
	for _, initialize := range []object{{"rootUri": uri.File(root)}, {"rootUri": "", "rootPath": root}} {
		e := start(t, setup{initialize: initialize})
		if got := e.find(object{"query": "nextDelay"}); got.Result.Status != "found" {
			t.Errorf("%v: got %+v", initialize, got)
		}
	}
}

func TestWithNoFolderTheOpenFilesRepositoryIsSearched(t *testing.T) {
	root := workspacetest.Write(t, map[string]string{".git/HEAD": "ref: refs/heads/main\n", "cmd/main.go": mainSource, "retry.go": retrySource})
	e := start(t, setup{})
	wantError(t, e.try("isolate/find", object{"query": "nextDelay"}, nil), jsonrpc2.InvalidParams, "open a folder")
	e.open(fileURI(root, "cmd/main.go"), mainSource)
	e.command(object{"query": "nextDelay"})
	e.jumped(fileURI(root, "retry.go"), atNextDelay)
}

func TestWithNoFolderARepositoryIsWatchedOnlyWhileItIsInUse(t *testing.T) {
	e := start(t, setup{})
	var roots []string
	for range 3 {
		root := workspacetest.Write(t, map[string]string{".git/HEAD": "ref: refs/heads/main\n", "retry.go": retrySource})
		roots = append(roots, root)
		e.open(fileURI(root, "retry.go"), retrySource)
		e.settle()
	}
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": fileURI(roots[0], "retry.go")}})
	e.settle()
	if kept := e.server.session.Engines.Roots(); !slices.Equal(kept, roots[1:]) {
		t.Errorf("engines are kept for %q, want %q", kept, roots[1:])
	}
}

func TestRefusedRootIsNamed(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	e := start(t, setup{folders: []string{missing}})
	e.command(object{"query": "nextDelay"})
	e.expect(1, "window/showMessage", `"type":1`, "missing")

	root := project(t)
	e.changeFolders(folderList(root), folderList())
	e.command(object{"query": "nextDelay"})
	e.jumped(fileURI(root, "retry.go"), atNextDelay)
	e.expect(1, "window/showMessage", `"type":2`, "left out", "missing")
}

func TestHomeAndTheRootOfTheDiskAreNotIndexed(t *testing.T) {
	home := workspacetest.Write(t, map[string]string{"retry.go": retrySource})
	top := filepath.VolumeName(home) + string(filepath.Separator)
	for _, test := range []struct {
		folders []string
		want    string
	}{
		{[]string{home}, "is your home folder"},
		{nil, "is your home folder"}, // the open file's folder
		{[]string{top}, "is the root of a file system"},
	} {
		e := start(t, setup{home: home, folders: test.folders})
		e.open(fileURI(home, "retry.go"), retrySource)
		e.expect(0, "window/showMessage")
		e.command(object{"query": "nextDelay"})
		e.expect(1, "window/showMessage", `"type":1`, test.want)
		if entries, _ := os.ReadDir(home); len(entries) != 1 {
			t.Errorf("with the folders %q, the server wrote %v", test.folders, entries)
		}
	}
}

func TestLinkedRootKeepsTheEditorsSpelling(t *testing.T) {
	root, link := project(t), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(root, link); err != nil {
		t.Skipf("cannot make a link: %v", err)
	}
	e := start(t, setup{folders: []string{link}})
	e.open(fileURI(root, "queue.go"), "\n"+queueSource)
	e.command(object{"query": "nextDelay"})
	e.jumped(fileURI(link, "retry.go"), atNextDelay)
	e.command(object{"query": "flushQueue"})
	e.jumped(fileURI(root, "queue.go"), position{3, 5})
}
