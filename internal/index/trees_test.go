package index

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/workspace"
)

func TestATreeIsKeptForLaterRuns(t *testing.T) {
	const text, other = "class A(B):\n    # note\n    def f(self, n=1):\n        return g(n)[0].größe\n(", "x = 1\n"
	root, cache, python := t.TempDir(), t.TempDir(), lang.Named("python")
	if err := os.WriteFile(filepath.Join(root, "a.py"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	run := func(l *lang.Language, code string) *syntax.Node {
		t.Helper()
		opened, err := workspace.Open(root, workspace.Options{})
		if err != nil {
			t.Fatal(err)
		}
		snapshot, _ := opened.Snapshot(t.Context(), nil)
		view, _ := Open(cache).View(t.Context(), snapshot, nil)
		document, _ := snapshot.Read("a.py")
		tree, err := view.Tree(t.Context(), document, l, code)
		if err != nil || view.SaveParses() != nil {
			t.Fatal(err)
		}
		return tree
	}
	parsed := run(python, text)
	// With no grammar, only the cache can answer.
	if kept := run(&lang.Language{}, text); !reflect.DeepEqual(kept, parsed) {
		t.Errorf("kept %+v, parsed %+v", kept, parsed)
	}
	if tree := run(python, other); tree.End != len(other) {
		t.Errorf("other code got the kept tree, which ends at %d", tree.End)
	}
}
