package index_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"isolate-ls/internal/index"
	"isolate-ls/internal/workspace/workspacetest"
)

func TestTidyRemovesTheGoneTheUnusedAndTheSurplus(t *testing.T) {
	const day, size = 24 * time.Hour, 10_000
	shelf, root := t.TempDir(), t.TempDir()
	age := func(path string, by time.Duration) {
		if err := os.Chtimes(filepath.Join(shelf, path), time.Time{}, time.Now().Add(-by)); err != nil {
			t.Fatal(err)
		}
	}
	for name, unused := range map[string]time.Duration{"own": 90 * day, "today": 0, "last-week": 7 * day, "last-year": 365 * day, "gone": 0} {
		workspacetest.WriteTo(t, shelf, map[string]string{name + "/root": root, name + "/v99/a.words": strings.Repeat("x", size)})
		age(name+"/root", unused)
	}
	workspacetest.WriteTo(t, shelf, map[string]string{"gone/root": filepath.Join(root, "deleted"), "first-run/v99/a.words": "x", "own/v0/a.words": "x"})
	age("own/v0", 8*day)

	for _, step := range []struct {
		limit int64
		want  []string
	}{
		{index.MaxCacheBytes, []string{"first-run", "last-week", "own", "today"}},
		{size * 5 / 2, []string{"first-run", "own", "today"}},
		{0, []string{"own"}},
	} {
		usage := index.Tidy(filepath.Join(shelf, "own"), root, step.limit)
		left, _ := filepath.Glob(filepath.Join(shelf, "*", "v*"))
		for at := range left {
			left[at] = filepath.Base(filepath.Dir(left[at]))
		}
		if !slices.Equal(left, step.want) || usage.All < size || usage.All > max(step.limit, 2*size) {
			t.Errorf("limit %d left %v, %d bytes; want %v", step.limit, left, usage.All, step.want)
		}
	}
}
