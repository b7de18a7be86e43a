package store

import (
	"os"
	"path/filepath"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/workspace/workspacetest"
)

// FuzzVerdicts checks that any record which is accepted can be followed into its code.
func FuzzVerdicts(f *testing.F) {
	must := func(t testing.TB, err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	sample, err := os.ReadFile("testdata/v1/verdicts.json")
	must(f, err)
	f.Add(sample)
	root := f.TempDir()
	must(f, os.CopyFS(root, os.DirFS("testdata/v1/project")))
	snapshot, err := workspacetest.Open(f, root).Snapshot(f.Context(), nil)
	must(f, err)
	view, err := index.Open("").View(f.Context(), snapshot, nil)
	must(f, err)
	f.Fuzz(func(t *testing.T, content []byte) {
		path := filepath.Join(t.TempDir(), "verdicts.json")
		must(t, os.WriteFile(path, content, 0o600))
		records, _ := load(path)
		for _, record := range records {
			found, _, err := record.Follow(t.Context(), view)
			if must(t, err); found.Document != nil && found.Range.End > len(found.Document.Text) {
				t.Errorf("%+v lies outside its file", found.Range)
			}
		}
	})
}
