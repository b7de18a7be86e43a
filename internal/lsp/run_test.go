//go:build unix

package lsp

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestCancellingARunEndsItsChildren(t *testing.T) {
	// The pipe is open for as long as the command's child lives.
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	e := start(t, setup{folders: []string{project(t)}})
	e.run("isolate.run", object{"command": []string{"sh", "-c", `sleep 3600 >"$0" & wait`, pipe}})
	begun := decode[struct{ Token string }](t, e.await("$/progress", "Running sh"))
	child, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = child.Close() }()

	e.notify("window/workDoneProgress/cancel", object{"token": begun.Token})
	e.await("$/progress", "Cancelled")
	if _, err := io.ReadAll(child); err != nil {
		t.Error(err)
	}
	e.expect(0, "window/showDocument")
}
