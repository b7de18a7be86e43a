package workspace_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/workspace"
	"isolate-ls/internal/workspace/workspacetest"
)

func TestOpenRefusesByName(t *testing.T) {
	home := workspacetest.Write(t, empty("file", "project/.git/hooks/x", ".ssh/keys/work"))
	options := workspace.Options{Getenv: func(name string) string { return map[string]string{"HOME": home}[name] }}
	for root, want := range map[string]string{
		home + "/gone":                  "does not exist",
		home + "/file":                  "is not a folder",
		home + "/project/..":            "is your home folder",
		home + "/project/.git/hooks":    "is version control data",
		home + "/.ssh":                  "is a folder of credentials",
		home + "/.ssh/keys":             "is a folder of credentials",
		filepath.VolumeName(home) + "/": "is the root of a file system",
	} {
		if _, err := workspace.Open(root, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Open(%q) = %v, want %q", root, err, want)
		}
	}
}

func TestTheParentOfHomeFoldersIsRefused(t *testing.T) {
	base := workspacetest.Write(t, empty("Users/me/x", "app/home/x", "app/Users/x"))
	options := workspace.Options{Getenv: func(name string) string { return map[string]string{"HOME": base + "/Users/me"}[name] }}
	for root, refused := range map[string]bool{"Users": true, "app/home": false, "app/Users": false} {
		if _, err := workspace.Open(filepath.Join(base, root), options); (err != nil) != refused {
			t.Errorf("Open(%q) = %v", root, err)
		}
	}
}

func TestFindRoot(t *testing.T) {
	home := workspacetest.Write(t, empty(".git/HEAD", "loose/a/x", "repo/.git/HEAD", "repo/a/b/x", "repo/module/.git", "repo/module/a/x"))
	t.Setenv("HOME", home)
	for from, want := range map[string]string{"repo/a/b": "repo", "repo": "repo", "repo/module/a": "repo/module", "loose/a": "loose/a"} {
		if got, err := workspace.FindRoot(filepath.Join(home, from)); err != nil || got != filepath.Join(home, want) {
			t.Errorf("FindRoot(%q) = %q, %v; want %q", from, got, err, want)
		}
	}
}

func TestRelThroughALinkedRoot(t *testing.T) {
	base := workspacetest.Write(t, empty("real/src/a.go", "real-other/x"))
	link(t, "real", base, "alias")
	link(t, "../real-other", base, "real/exit")
	root := filepath.Join(base, "alias")
	w := workspacetest.Open(t, root)
	if w.Root() != root || w.Abs("src/a.go") != filepath.Join(root, "src", "a.go") {
		t.Errorf("the root is spelled %q", w.Root())
	}
	for path, want := range map[string]string{
		"": "", ".": "", root: "", "./src/": "src", "src/../..a": "..a",
		root + "/src/a.go": "src/a.go", base + "/real/src/a.go": "src/a.go", base + "/real/new/b.go": "new/b.go",
	} {
		if got, err := w.Rel(path); err != nil || got != want {
			t.Errorf("Rel(%q) = %q, %v; want %q", path, got, err, want)
		}
	}
	for _, path := range []string{"..", "../real-other/x", base + "/real-other", "exit/x", "exit/new"} {
		if got, err := w.Rel(path); !errors.Is(err, workspace.ErrOutside) {
			t.Errorf("Rel(%q) = %q, %v", path, got, err)
		}
	}
}
