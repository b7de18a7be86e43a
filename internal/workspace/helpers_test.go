package workspace_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"isolate-ls/internal/workspace"
)

type files = map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func snapshot(t testing.TB, w *workspace.Workspace, buffers files) *workspace.Snapshot {
	t.Helper()
	s, err := w.Snapshot(t.Context(), buffers)
	must(t, err)
	return s
}

func paths(s *workspace.Snapshot) []string {
	var all []string
	for _, file := range s.Files() {
		all = append(all, file.Path)
	}
	return all
}

func wantFiles(t *testing.T, s *workspace.Snapshot, want ...string) {
	t.Helper()
	if got := paths(s); !slices.Equal(got, want) {
		t.Errorf("files are %q, want %q", got, want)
	}
}

func wantText(t *testing.T, s *workspace.Snapshot, path, want string) {
	t.Helper()
	document, err := s.Read(path)
	if err != nil || document.Text != want {
		t.Errorf("Read(%q) = %+v, %v; want %q", path, document, err, want)
	}
}

// wantRefused checks both routes to a file's content.
func wantRefused(t *testing.T, s *workspace.Snapshot, path string, want workspace.Reason) {
	t.Helper()
	_, scanErr := s.Scan(workspace.File{Path: path}, new([]byte))
	_, readErr := s.Read(path)
	for _, err := range []error{scanErr, readErr} {
		if skip, ok := errors.AsType[*workspace.SkipError](err); !ok || skip.Reason != want {
			t.Errorf("%q gave %v, want it skipped as %s", path, err, want)
		}
	}
}

func link(t *testing.T, target, root, name string) {
	t.Helper()
	if err := os.Symlink(filepath.FromSlash(target), filepath.Join(root, name)); err != nil {
		t.Skip("no links here:", err)
	}
}
