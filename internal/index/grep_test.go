package index_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/workspace/workspacetest"
)

func grepped(t *testing.T, view *index.View, expression string, most int) ([]string, *index.Pattern) {
	t.Helper()
	pattern, err := index.CompilePattern(expression)
	if err != nil {
		t.Fatal(err)
	}
	paths, err := view.Grep(t.Context(), pattern, nil, most)
	if err != nil {
		t.Fatal(err)
	}
	return paths, pattern
}

func viewOfRoot(t *testing.T, root string) *index.View {
	t.Helper()
	view, err := index.Open("").View(t.Context(), settled(t, root, nil), nil)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func TestNarrowingAGrepLosesNoFile(t *testing.T) {
	files := shopFiles(t)
	files["odd.txt"], files["tiny.txt"] = "0xDEADBEEF GRÖSSE [A]_{b} "+strings.Repeat("blob", 40)+"Hidden\n", "ab"
	view := viewOfRoot(t, workspacetest.Write(t, files))
	for _, expression := range []string{
		"edia", "Pool", `func \(p \*Pool\)`, "redial|price", "(total|x)_?price", "(nowhere)?redial", "(?:nowhere)*def ", "(wait){1,2}",
		"deadbee", "größe|grösse", `\[a\]_\{B\}|Hidden`, "blobhidden", "^ab$", "def .*price",
	} {
		got, pattern := grepped(t, view, expression, len(files))
		var want []string
		for path, text := range files {
			if len(pattern.Lines(text)) > 0 {
				want = append(want, path)
			}
		}
		if slices.Sort(want); len(want) == 0 || !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Errorf("%s: %v, want %v", expression, got, want)
		}
	}
}

func TestAGrepReadsOnlyLikelyFilesAndStopsAtItsLimit(t *testing.T) {
	files := map[string]string{}
	for number := range 100 {
		files[fmt.Sprintf("f%02d.go", number)] = fmt.Sprintf("package shop\n\nfunc common%d() {}\n", number)
	}
	root := workspacetest.Write(t, files)
	view := viewOfRoot(t, root)
	// The view knows nothing of this, so only a file that is read all the same can match.
	for name := range files {
		if err := os.WriteFile(filepath.Join(root, name), []byte("func common() { planted afterwards }\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if read, _ := grepped(t, view, "planted afterwards", 100); len(read) > 2 {
		t.Errorf("%d files were read", len(read))
	}
	if got, _ := grepped(t, view, "func common", 3); !slices.Equal(got, []string{"f00.go", "f01.go", "f02.go"}) {
		t.Errorf("the first three are %v", got)
	}
}
