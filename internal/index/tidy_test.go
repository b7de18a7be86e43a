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

// Indexes are named as the engine names them.
const own, today, lastWeek, lastYear, gone, firstRun = "000000000000000a", "000000000000000b", "000000000000000c", "000000000000000d", "000000000000000e", "000000000000000f"

func TestTidyRemovesTheGoneTheUnusedAndTheSurplus(t *testing.T) {
	const day, size = 24 * time.Hour, 10_000
	shelf, root := t.TempDir(), t.TempDir()
	age := func(path string, by time.Duration) {
		if err := os.Chtimes(filepath.Join(shelf, path), time.Time{}, time.Now().Add(-by)); err != nil {
			t.Fatal(err)
		}
	}
	for name, unused := range map[string]time.Duration{own: 90 * day, today: 0, lastWeek: 7 * day, lastYear: 365 * day, gone: 0} {
		workspacetest.WriteTo(t, shelf, map[string]string{name + "/root": root, name + "/v99/a.words": strings.Repeat("x", size)})
		age(name+"/root", unused)
	}
	workspacetest.WriteTo(t, shelf, map[string]string{gone + "/root": filepath.Join(root, "deleted"), firstRun + "/v99/a.words": "x", own + "/v0/a.words": "x"})
	age(own+"/v0", 8*day)
	workspacetest.WriteTo(t, shelf, map[string]string{"foreign/video.mp4": "x"})
	age("foreign", 365*day)

	for _, step := range []struct {
		limit int64
		want  []string
	}{
		{index.MaxCacheBytes, []string{own, today, lastWeek, firstRun, "foreign"}},
		{size * 5 / 2, []string{own, today, firstRun, "foreign"}},
		{0, []string{own, "foreign"}},
	} {
		usage := index.Tidy(filepath.Join(shelf, own), root, step.limit)
		left, _ := filepath.Glob(filepath.Join(shelf, "*", "v*"))
		for at := range left {
			left[at] = filepath.Base(filepath.Dir(left[at]))
		}
		if !slices.Equal(left, step.want) || usage.All < size || usage.All > max(step.limit, 2*size) {
			t.Errorf("limit %d left %v, %d bytes; want %v", step.limit, left, usage.All, step.want)
		}
	}
}

func TestTwoWorkspacesDoNotRemoveEachOtherAtEveryRun(t *testing.T) {
	shelf := t.TempDir()
	for run, name := range []string{own, today, own, today, own} {
		dir := filepath.Join(shelf, name)
		if _, err := os.Stat(filepath.Join(dir, "v99")); err != nil && run > 2 {
			t.Fatalf("run %d found its index gone", run+1)
		}
		workspacetest.WriteTo(t, dir, map[string]string{"v99/a.words": "x"})
		index.TidyDaily(dir, filepath.Join(shelf, "seen only in its own container"))
	}
}
