package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/engine"
)

func TestIndexBuildsAheadAndReportsSizes(t *testing.T) {
	s := poolShell(t)
	if stdout, _ := s.run(0, "index"); !strings.Contains(stdout, "Indexed 2 files") || !strings.Contains(stdout, "Skipped 1") {
		t.Errorf("index printed %q", stdout)
	}
	var report engine.IndexReport
	stdout, _ := s.run(0, "index", "--format", "json")
	if err := json.Unmarshal([]byte(stdout), &report); err != nil || report.Words == 0 || report.Parses == 0 || report.All < report.Words+report.Parses {
		t.Errorf("index printed %s (%v)", stdout, err)
	}

	s.variables["XDG_CACHE_HOME"] = filepath.Join(s.dir, "net", "pool.go")
	if _, stderr := s.run(2, "index"); !strings.Contains(stderr, "the index cannot be saved") {
		t.Errorf("with a file for a cache folder: %q", stderr)
	}
}
