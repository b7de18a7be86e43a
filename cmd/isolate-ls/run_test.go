//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/result"
)

func TestRunPassesInTwoLinesWithNoShell(t *testing.T) {
	s := poolShell(t)
	s.stdin = "first\nfrom stdin\n"
	if stdout, _ := s.run(0, "run", "cat", "-"); strings.Count(stdout, "\n") != 2 || !strings.HasSuffix(stdout, ".log\nfrom stdin\n") {
		t.Errorf("got %q", stdout)
	}
	if stdout, _ := s.run(0, "run", "--", "echo", "$HOME;", "*"); !strings.HasSuffix(stdout, "\n$HOME; *\n") {
		t.Errorf("got %q", stdout)
	}
}

func TestRunPlacesOnlyWhatPassesTheGate(t *testing.T) {
	s := newShell(t, map[string]string{
		"net/pool.go": poolSource, "a/x_test.go": poolSource, "b/x_test.go": poolSource, "my app/b.py": "x = 1\n",
		".env": "A=b\n", ".gitignore": "built.go\n", "built.go": poolSource,
	})
	s.stdin = "net/pool.go:6:2: bad\nnet/pool.go:6:9: again\npool.go:2: blank\nnet/pool.go:99: past the end\n.env:1: secret\nbuilt.go:1: ignored\n" +
		"/etc/passwd:1: outside\nin my app/b.py:1: spaced\n  x_test.go:5: in b\nFAIL\tmodule/b\t0.1s\nx_test.go:4: which?\nhttps://me:hunter2x9@example.com\n"
	stdout, _ := s.run(3, "run", "--format", "json", "--", "sh", "-c", "cat >&2; exit 3")
	var res result.Result
	if err := json.Unmarshal([]byte(stdout), &res); err != nil {
		t.Fatal(err)
	}
	var places []string
	for _, f := range res.Findings {
		places = append(places, fmt.Sprint(f.Path, ":", f.StartLine, " ", f.Why))
	}
	if want := []string{"net/pool.go:6 bad", "net/pool.go:2 blank", "my app/b.py:1 spaced", "b/x_test.go:5 in b"}; !slices.Equal(places, want) {
		t.Fatalf("got %q, want %q", places, want)
	}
	if want := strings.Replace(s.stdin, "hunter2x9", "*********", 1); res.Text != want {
		t.Errorf("the text is %q", res.Text)
	}
	log, _ := os.ReadFile(res.Run.Log)
	if info, err := os.Stat(res.Run.Log); err != nil || info.Mode().Perm() != 0o600 || string(log) != s.stdin {
		t.Errorf("the log is %v, %v: %q", info, err, log)
	}
	s.run(0, "check", res.Findings[0].ID, res.Findings[1].ID)
}

func TestRunRefusals(t *testing.T) {
	s := poolShell(t)
	if stdout, _ := s.run(127, "run", "--", "no-such-program"); !strings.Contains(stdout, "no-such-program: command not found") {
		t.Errorf("got %q", stdout)
	}
	if _, stderr := s.run(2, "run"); !strings.Contains(stderr, "say what to run") {
		t.Errorf("got %q", stderr)
	}
	s.variables["XDG_STATE_HOME"] = filepath.Join(s.dir, "state")
	if _, stderr := s.run(2, "run", "--", "true"); !strings.Contains(stderr, "inside the workspace") {
		t.Errorf("got %q", stderr)
	}
}
