package history_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"isolate-ls/internal/git/gittest"
)

// BenchmarkLongHistory follows a function that the first of 100,000 commits
// added. One commit in a hundred changes its file, and one in 10,000 changes it.
func BenchmarkLongHistory(b *testing.B) {
	const commits = 100_000
	var stream strings.Builder
	for n := range commits {
		path, text := fmt.Sprintf("part%d/file%d.txt", n%20, n%500), fmt.Sprintln(n)
		if n%100 == 0 {
			path, text = "net/dial.go", header+function("wait", fmt.Sprint(n/10_000))+other+fmt.Sprintln("\nvar version =", n)
		}
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter a <a@example.invalid> %d +0000\ndata 1\nx\nM 644 inline %s\ndata %d\n%s\n",
			1_000_000_000+n, path, len(text), text)
	}
	r := gittest.New(b, nil)
	importer := exec.Command("git", "fast-import", "--quiet")
	importer.Dir, importer.Stdin = r.Root, strings.NewReader(stream.String())
	if output, err := importer.CombinedOutput(); err != nil {
		b.Fatal(err, string(output))
	}
	r.Git("reset", "--quiet", "--hard")
	b.Run("isolate-ls", func(b *testing.B) {
		for b.Loop() {
			if log, err := logOf(b, r.Root, "net/dial.go", "wait", 20); err != nil || len(log.Commits) != commits/10_000 {
				b.Fatal(log, err)
			}
		}
	})
	b.Run("git log -L", func(b *testing.B) {
		for b.Loop() {
			r.Git("log", "-L3,10:net/dial.go", "--no-patch")
		}
	})
}
