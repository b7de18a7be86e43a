package workspace_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/workspace"
	"isolate-ls/internal/workspace/workspacetest"
)

func goSource(b *testing.B, folder string) *workspace.Workspace {
	b.Helper()
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	must(b, err)
	return workspacetest.Open(b, filepath.Join(strings.TrimSpace(string(goroot)), "src", folder))
}

func BenchmarkSnapshot(b *testing.B) {
	w := goSource(b, "")
	b.ReportAllocs()
	for b.Loop() {
		b.ReportMetric(float64(len(snapshot(b, w, nil).Files())), "files")
	}
}

func BenchmarkScan(b *testing.B) {
	s := snapshot(b, goSource(b, ""), nil)
	var buffer []byte
	b.ReportAllocs()
	for b.Loop() {
		total := 0
		for _, file := range s.Files() {
			text, _ := s.Scan(file, &buffer)
			total += len(text)
		}
		b.SetBytes(int64(total))
	}
}
