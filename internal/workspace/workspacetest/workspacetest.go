// Package workspacetest builds small workspaces for tests.
package workspacetest

import (
	"os"
	"path/filepath"
	"testing"

	"isolate-ls/internal/workspace"
)

// Write puts files, keyed by slash path, in a new temporary folder.
func Write(t testing.TB, files map[string]string) (root string) {
	t.Helper()
	root = t.TempDir()
	WriteTo(t, root, files)
	return root
}

// WriteTo adds files to a folder, or replaces them.
func WriteTo(t testing.TB, root string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(root, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// Open opens root, unaffected by the git configuration of whoever runs the test.
func Open(t testing.TB, root string, exclude ...string) *workspace.Workspace {
	t.Helper()
	env := map[string]string{"GIT_CONFIG_NOSYSTEM": "1"}
	w, err := workspace.Open(root, workspace.Options{Exclude: exclude, Getenv: func(name string) string { return env[name] }})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// Snapshot writes files and returns a snapshot of them.
func Snapshot(t testing.TB, files map[string]string) *workspace.Snapshot {
	t.Helper()
	snapshot, err := Open(t, Write(t, files)).Snapshot(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}
