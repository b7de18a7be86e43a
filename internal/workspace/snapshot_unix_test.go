//go:build linux || darwin

package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"isolate-ls/internal/workspace"
	"isolate-ls/internal/workspace/workspacetest"
)

func TestFIFOsNeverBlock(t *testing.T) {
	root := workspacetest.Write(t, empty("swapped", ".git/HEAD"))
	for _, name := range []string{"pipe.go", ".gitignore", ".git/config"} {
		must(t, syscall.Mkfifo(filepath.Join(root, name), 0o600))
	}
	s := snapshot(t, workspacetest.Open(t, root), nil)
	must(t, os.Remove(filepath.Join(root, "swapped")))
	must(t, syscall.Mkfifo(filepath.Join(root, "swapped"), 0o600))
	wantRefused(t, s, "pipe.go", workspace.Special)
	wantRefused(t, s, "swapped", workspace.Special)
}

func TestUnreadableFilesAreCounted(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root reads everything")
	}
	root := workspacetest.Write(t, empty("file", "folder/a"))
	for _, name := range []string{"file", "folder"} {
		must(t, os.Chmod(filepath.Join(root, name), 0))
		t.Cleanup(func() { must(t, os.Chmod(filepath.Join(root, name), 0o700)) })
	}
	s := snapshot(t, workspacetest.Open(t, root), nil)
	wantRefused(t, s, "file", workspace.Unreadable)
	wantRefused(t, s, "folder/a", workspace.Unreadable)
}

// Such a path is opened one name at a time, as every path is on an old kernel.
func TestPathLongerThanTheKernelTakes(t *testing.T) {
	root := t.TempDir()
	tree, err := os.OpenRoot(root)
	must(t, err)
	defer func() { must(t, tree.Close()) }()
	folder := strings.Repeat(strings.Repeat("d", 200)+"/", 25)
	must(t, tree.MkdirAll(folder+"sub", 0o700))
	must(t, tree.WriteFile(folder+"a", []byte("deep"), 0o600))
	must(t, tree.WriteFile(folder+"sub/a", nil, 0o600))
	s := snapshot(t, workspacetest.Open(t, root), nil)
	must(t, tree.RemoveAll(folder+"sub"))
	must(t, tree.Symlink(".", folder+"sub"))
	wantText(t, s, folder+"a", "deep")
	wantRefused(t, s, folder+"sub/a", workspace.Link)
}
