package index_test

import (
	"fmt"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/workspace/workspacetest"
)

// relatedIn indexes files, and returns the first definition of name in path.
func relatedIn(t *testing.T, files map[string]string, path, name string) (*index.View, index.Definition) {
	t.Helper()
	view, err := index.Open("").View(t.Context(), workspacetest.Snapshot(t, files), func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	source, err := view.Source(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return view, source.Named(name)[0]
}

func TestLookUpsSayWhenTheyAreCutShort(t *testing.T) {
	files := map[string]string{"a.py": "def dial(): pass\n", "other.rb": "def dial\nend\n"}
	for n := range 70 {
		files[fmt.Sprintf("m%d.py", n)] = "def dial(): pass\n"
	}
	view, dial := relatedIn(t, files, "a.py", "dial")
	if found, err := view.Nearby(t.Context(), index.Nearby{Name: "dial", From: dial.Source, Files: 3}); len(found.Definitions) != 4 || found.Complete || err != nil {
		t.Errorf("%d found, complete %v, %v", len(found.Definitions), found.Complete, err)
	}
}
