package store

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/tokens"
	"isolate-ls/internal/git/gittest"
	"isolate-ls/internal/workspace"
)

// A machine has one folder for all stored findings.
type machine struct {
	*testing.T
	findings string
}

func (m machine) open(root string) *Store {
	w, err := workspace.Open(root, workspace.Options{Getenv: func(string) string { return "" }})
	must(m.T, err)
	return OpenFor(filepath.Join(m.findings, tokens.Hash(root)), w)
}

// firstRelease opens a root's verdicts as 0.1.0 does.
func (m machine) firstRelease(root string) *Store { return Open(m.open(root).dir, root) }

func (m machine) judge(s *Store, n int, path string) {
	m.Helper()
	record := recordNumber(n)
	record.Anchors = []finding.Anchor{{Path: path}}
	must(m.T, s.Update(m.Context(), func(records []Record) []Record { return append(records, record) }))
}

func (m machine) expect(root string, want ...string) {
	m.Helper()
	records, err := m.open(root).Verdicts(m.Context())
	must(m.T, err)
	var paths []string
	for _, r := range records {
		paths = append(paths, r.Anchors[0].Path)
	}
	if slices.Sort(paths); !slices.Equal(paths, want) {
		m.Errorf("%s has verdicts on %q, want %q", root, paths, want)
	}
}

func TestVerdictsBelongToTheRepository(t *testing.T) {
	m, elsewhere := machine{t, t.TempDir()}, t.TempDir()
	r := gittest.New(t, map[string]string{"a.go": "package a\n", "sub/b.go": "package b\n"})
	worktree, clone, moved := filepath.Join(elsewhere, "worktree"), filepath.Join(elsewhere, "clone"), filepath.Join(elsewhere, "moved")
	r.Git("worktree", "add", "--quiet", worktree)
	r.Git("clone", "--quiet", ".", clone)
	m.expect(clone)

	m.judge(m.open(r.Root), 1, "a.go")
	m.judge(m.open(filepath.Join(worktree, "sub")), 2, "b.go")
	m.expect(worktree, "a.go", "sub/b.go")
	m.expect(clone, "a.go", "sub/b.go")
	m.expect(filepath.Join(r.Root, "sub"), "b.go")
	if status := r.Git("status", "--porcelain", "--ignored"); status != "" {
		t.Errorf("the work tree has changed: %s", status)
	}

	must(t, os.Rename(r.Root, moved))
	other := gittest.New(t, map[string]string{"a.go": "package other\n"})
	must(t, os.Rename(other.Root, r.Root))
	m.expect(r.Root)
	m.expect(moved, "a.go", "sub/b.go")
}

func TestVerdictsOutliveGitInitAndTheFirstCommit(t *testing.T) {
	m, r := machine{t, t.TempDir()}, gittest.New(t, nil)
	must(t, os.RemoveAll(filepath.Join(r.Root, ".git")))
	m.judge(m.open(r.Root), 1, "a.go")
	r.Git("init", "--quiet")
	m.judge(m.open(r.Root), 2, "b.go")
	r.Commit(map[string]string{"a.go": "package a\n"})
	m.expect(r.Root, "a.go", "b.go")
	moved := filepath.Join(t.TempDir(), "moved")
	must(t, os.Rename(r.Root, moved))
	m.expect(moved, "a.go", "b.go")
}

func TestTheFirstReleasesVerdictsAreTakenOverAndLeftWhole(t *testing.T) {
	m, r := machine{t, t.TempDir()}, gittest.New(t, map[string]string{"sub/b.go": "package b\n"})
	worktree, old := filepath.Join(t.TempDir(), "worktree"), m.firstRelease(r.Root)
	r.Git("worktree", "add", "--quiet", worktree)
	must(t, os.MkdirAll(old.dir, 0o700))
	must(t, os.WriteFile(old.VerdictsFile(), []byte(read(t, "testdata/v1/verdicts.json")), 0o600))
	m.judge(old, 1, "a.go") // which also notes the root
	m.judge(m.firstRelease(filepath.Join(r.Root, "sub")), 2, "b.go")
	before := read(t, old.VerdictsFile())

	// The user's first step after the upgrade is in another worktree.
	records, err := m.open(worktree).Verdicts(t.Context())
	if must(t, err); len(records) != 9 {
		t.Fatalf("%d of 9 were taken over", len(records))
	}
	must(t, m.open(worktree).Update(t.Context(), func(records []Record) []Record {
		return slices.DeleteFunc(records, func(r Record) bool { return r.ID != recordNumber(2).ID })
	}))
	m.expect(r.Root, "sub/b.go")
	if read(t, old.VerdictsFile()) != before {
		t.Error("the first release's file was changed")
	}
	m.judge(old, 3, "c.go")
	m.expect(r.Root, "c.go", "sub/b.go")
}

func TestADamagedOrNewerListLosesNothing(t *testing.T) {
	m, r := machine{t, t.TempDir()}, gittest.New(t, map[string]string{"a.go": "package a\n"})
	m.judge(m.open(r.Root), 1, "a.go")
	list := m.open(r.Root).repositories().path()
	for content, want := range map[string]string{`{"version":2,"repositories":{}}`: "upgrade", "{": "delete it"} {
		must(t, os.WriteFile(list, []byte(content), 0o600))
		if err := add(t, m.open(r.Root), 2); err == nil || !strings.Contains(err.Error(), want) || read(t, list) != content {
			t.Errorf("%s: %v", content, err)
		}
	}
	must(t, os.Remove(list))
	m.expect(r.Root, "a.go")
}
