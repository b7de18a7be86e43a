package index_test

import (
	"strings"
	"sync/atomic"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/workspace/workspacetest"
)

func TestParsingAheadCostsOnlyWhatChanged(t *testing.T) {
	files := shopFiles(t)
	root, cache := workspacetest.Write(t, files), t.TempDir()
	parseAhead := func() int64 {
		view, err := index.Open(cache).View(t.Context(), settled(t, root, nil), nil)
		var parsed atomic.Int64
		if err == nil {
			err = view.ParseAhead(t.Context(), index.Ahead{Progress: func(int, int) { parsed.Add(1) }})
		}
		if err != nil {
			t.Fatal(err)
		}
		return parsed.Load()
	}
	if parsed := parseAhead(); parsed < 5 {
		t.Errorf("%d files were parsed at first", parsed)
	}
	before := len(cacheFiles(t, cache))
	if runOnce(t, cache, settled(t, root, nil), "total price"); len(cacheFiles(t, cache)) != before {
		t.Error("a search still had something to save")
	}
	// A branch switch, and back.
	for _, step := range []struct {
		text string
		want int64
	}{{strings.ReplaceAll(files["net/pool.go"], "redial", "rehook"), 1}, {files["net/pool.go"], 0}} {
		workspacetest.WriteTo(t, root, map[string]string{"net/pool.go": step.text})
		if parsed := parseAhead(); parsed != step.want {
			t.Errorf("%d files were parsed, want %d", parsed, step.want)
		}
	}
}
