package lsp

import (
	"context"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"isolate-ls/internal/model/modeltest"
)

func TestInitializeClaimsOnlyASidecarsRequests(t *testing.T) {
	e := start(t, setup{uninitialized: true, options: Options{Version: "1.2.3"}})
	wantError(t, e.try("isolate/find", object{"query": "x"}, nil), jsonrpc2.ServerNotInitialized, "initialize")

	var result struct {
		Capabilities object
		ServerInfo   struct{ Name, Version string }
	}
	e.call("initialize", object{"capabilities": object{}}, &result)
	want := []string{"codeActionProvider", "codeLensProvider", "executeCommandProvider", "hoverProvider", "positionEncoding", "textDocumentSync", "workspace", "workspaceSymbolProvider"}
	if got := slices.Sorted(maps.Keys(result.Capabilities)); !slices.Equal(got, want) || result.ServerInfo.Version != "1.2.3" {
		t.Errorf("got %+v", result)
	}
	wantError(t, e.try("initialize", object{"capabilities": object{}}, nil), jsonrpc2.InvalidRequest, "already")
}

func TestExitAfterShutdownIsClean(t *testing.T) {
	e := start(t, setup{})
	e.call("shutdown", nil, nil)
	wantError(t, e.try("isolate/find", object{"query": "x"}, nil), jsonrpc2.InvalidRequest, "shut down")
	e.notify("exit", nil)
	if err := e.exited(); err != nil {
		t.Error(err)
	}
}

func TestExitWithoutShutdownIsAnError(t *testing.T) {
	e := start(t, setup{})
	e.notify("exit", nil)
	if e.exited() == nil {
		t.Error("Serve returned no error")
	}
}

func TestEndOfInputCancelsTheJob(t *testing.T) {
	model := holdModel(t, searchThenReport)
	e := start(t, withModel(model.Server, project(t)))
	e.command(object{"query": vague})
	<-model.asked
	_ = e.input.Close()
	if err := e.exited(); err != nil {
		t.Error(err)
	}
	<-model.hungUp
}

func TestShutdownAnswersAWaitingRequest(t *testing.T) {
	model := holdModel(t, modeltest.Turns())
	e := start(t, withModel(model.Server, project(t)))
	answered := make(chan error)
	go func() { answered <- e.try("isolate/find", object{"query": vague}, nil) }()
	<-model.asked
	e.call("shutdown", nil, nil)
	wantError(t, <-answered, requestCancelled, "")
}

func TestServeEndsWithItsContext(t *testing.T) {
	in, input := io.Pipe()
	defer func() { _ = input.Close() }()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Serve(ctx, in, io.Discard, Options{}); err != nil {
		t.Error(err)
	}
}

// TestMain lets the test binary stand in for an editor's process.
func TestMain(m *testing.M) {
	if os.Getenv("LSP_TEST_PARENT") != "" {
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	m.Run()
}

func TestServerEndsWithItsParentProcess(t *testing.T) {
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), "LSP_TEST_PARENT=1")
	if _, err := parent.StdinPipe(); err != nil {
		t.Fatal(err)
	}
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	e := start(t, setup{initialize: object{"processId": parent.Process.Pid}})
	_ = parent.Process.Kill()
	_ = parent.Wait()
	if err := e.exited(); err != nil {
		t.Error(err)
	}

	// A process that was never visible may be outside the server's container.
	e = start(t, setup{initialize: object{"processId": parent.Process.Pid}})
	e.settle()
}
