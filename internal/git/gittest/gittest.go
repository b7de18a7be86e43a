// Package gittest builds small repositories for tests.
package gittest

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"isolate-ls/internal/workspace/workspacetest"
)

// Repository is a working tree with a repository.
type Repository struct {
	Root string
	t    testing.TB
}

// New returns a repository on the branch main. It has one commit, of files, unless they are nil.
func New(t testing.TB, files map[string]string) Repository {
	t.Helper()
	r := Repository{t.TempDir(), t}
	r.Git("init", "--quiet")
	r.Git("symbolic-ref", "HEAD", "refs/heads/main")
	if files != nil {
		r.Commit(files)
	}
	return r
}

// Git runs git, unaffected by the configuration of whoever runs the test, and returns its output.
func (r Repository) Git(arguments ...string) string {
	r.t.Helper()
	settings := []string{"-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}
	command := exec.Command("git", append(settings, arguments...)...)
	command.Dir, command.Env = r.Root, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	var complaint strings.Builder
	command.Stderr = &complaint
	output, err := command.Output()
	if err != nil {
		r.t.Fatalf("git %s: %v: %s", strings.Join(arguments, " "), err, &complaint)
	}
	return string(output)
}

// Write adds or replaces files in the working tree.
func (r Repository) Write(files map[string]string) {
	r.t.Helper()
	workspacetest.WriteTo(r.t, r.Root, files)
}

// Change is Write, but an empty text deletes a tracked file.
func (r Repository) Change(files map[string]string) {
	r.t.Helper()
	for path, text := range files {
		if text == "" {
			r.Git("rm", "--quiet", path)
		} else {
			r.Write(map[string]string{path: text})
		}
	}
}

// Commit writes files and commits the whole working tree.
func (r Repository) Commit(files map[string]string) {
	r.t.Helper()
	r.CommitAs("A change", files)
}

// CommitAs is Commit with a message.
func (r Repository) CommitAs(message string, files map[string]string) {
	r.t.Helper()
	r.Write(files)
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message", message)
}
