package change

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"isolate-ls/internal/git/gittest"
	"isolate-ls/internal/workspace"
	"isolate-ls/internal/workspace/workspacetest"
)

type files = map[string]string

func everything(string) bool { return true }

// summary has a line for each file: its paths and edits, or why it is left out.
func summary(c *Change, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	defer c.Close()
	var lines []string
	for _, f := range c.Files {
		line := f.Path()
		switch {
		case f.Old == nil:
			line = "new " + line
		case f.New == nil:
			line = "deleted " + line
		case f.Old.Path != line:
			line = f.Old.Path + " > " + line
		}
		for _, e := range f.Edits {
			line += fmt.Sprintf(" @%d-%d+%d", e.NewStart, e.Removed, e.Added)
		}
		lines = append(lines, line)
	}
	for _, o := range c.LeftOut {
		lines = append(lines, o.Path+": "+o.Reason)
	}
	return strings.Join(lines, "\n")
}

func fromGit(t *testing.T, root string, request Request, exclude ...string) string {
	t.Helper()
	request.InScope = everything
	return summary(FromGit(t.Context(), workspacetest.Open(t, root, exclude...), request))
}

func expect(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n%s\nwant:\n%s", what, got, want)
	}
}

func numbered(count int) (text string) {
	for line := range count {
		text += fmt.Sprintf("line %d\n", line+1)
	}
	return text
}

// awkward stages a change of every kind, and returns its summary.
func awkward(t *testing.T) (gittest.Repository, string) {
	r := gittest.New(t, files{
		"crlf.txt": "a\r\nb\r\nc\r\n", "no newline.txt": "a\nb", "café.txt": "\uFEFFa\n", "gone.txt": "only here\n", "run.sh": "echo\n",
		"old name.txt": numbered(20), "moved.txt": "kept as it is\n", "data.bin": "\x00\x01", "dashes.sql": "-- a\n" + numbered(9) + "z\n",
		"ends.txt": "a\nb\n",
	})
	r.Git("rm", "--quiet", "gone.txt")
	r.Git("mv", "old name.txt", "new name.txt")
	r.Git("mv", "moved.txt", "déplacé.txt")
	r.Write(files{
		"crlf.txt": "a\r\nB\r\nc\r\n", "no newline.txt": "a\nb\nc", "café.txt": "\uFEFFb\n", "data.bin": "\x00\x02", "empty é.txt": "",
		"new name.txt": strings.Replace(numbered(20), "line 7\n", "", 1), "dashes.sql": "++ b\n" + numbered(9) + "Z\n", "ends.txt": "a\r\nb",
	})
	r.Git("add", "--all")
	r.Git("update-index", "--chmod=+x", "run.sh")
	return r, `café.txt @1-1+1
crlf.txt @2-1+1
dashes.sql @1-1+1 @11-1+1
moved.txt > déplacé.txt
deleted gone.txt @1-1+0
old name.txt > new name.txt @7-1+0
no newline.txt @3-0+1
data.bin: binary
empty é.txt: empty
ends.txt: only its line ends or encoding changed
run.sh: only its mode changed`
}

func TestEveryKindOfChangeIsRead(t *testing.T) {
	r, want := awkward(t)
	expect(t, "staged", fromGit(t, r.Root, Request{Revision: "HEAD", Staged: true}), want)
	r.Git("commit", "--quiet", "--message", "All kinds")
	for _, revision := range []string{"HEAD^!", "HEAD~..HEAD", "HEAD~..", "HEAD~...main"} {
		expect(t, revision, fromGit(t, r.Root, Request{Revision: revision}), want)
	}
}

func TestWorkingTreeHasUntrackedFilesAndBuffers(t *testing.T) {
	r := gittest.New(t, files{"a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n", "open.txt": "same\n", ".gitignore": "*.log\n", "logo.png": "\x00"})
	r.Write(files{"a.txt": "A\n", "new.txt": "n\n", "debug.log": "x\n", "logo.png": "\x00"})
	r.Git("init", "--quiet", "inner")
	r.Write(files{"inner/i.txt": "i\n"})
	buffers := files{"b.txt": "b\nmore\n", "open.txt": "same\n", "unsaved.txt": "u\n", "trace.log": "t\n", "inner/i.txt": "j\n"}
	expect(t, "my changes", fromGit(t, r.Root, Request{Revision: "HEAD", Buffers: buffers}),
		"a.txt @1-1+1\nb.txt @2-0+1\nnew new.txt @1-0+1\nnew unsaved.txt @1-0+1\ninner: another repository")
	expect(t, "staged", fromGit(t, r.Root, Request{Revision: "HEAD", Staged: true, Buffers: buffers}), "")
}

func TestBranchIsComparedWithItsMergeBase(t *testing.T) {
	r := gittest.New(t, files{"a.txt": "a\n"})
	r.Git("branch", "topic")
	r.Commit(files{"main.txt": "m\n"})
	r.Git("checkout", "--quiet", "topic")
	r.Commit(files{"topic.txt": "t\n"})
	r.Write(files{"a.txt": "A\n"})
	expect(t, "base", fromGit(t, r.Root, Request{Base: "main"}), "a.txt @1-1+1\nnew topic.txt @1-0+1")
	expect(t, "three dots", fromGit(t, r.Root, Request{Revision: "main...topic"}), "new topic.txt @1-0+1")
	expect(t, "two dots", fromGit(t, r.Root, Request{Revision: "main..topic"}), "deleted main.txt @1-1+0\nnew topic.txt @1-0+1")
}

func TestRepositoryWithoutCommitsOrParents(t *testing.T) {
	r := gittest.New(t, nil)
	r.Write(files{"a.txt": "a\n", "b.txt": "b\n"})
	r.Git("add", "a.txt")
	expect(t, "my changes", fromGit(t, r.Root, Request{Revision: "HEAD"}), "new a.txt @1-0+1\nnew b.txt @1-0+1")
	expect(t, "staged", fromGit(t, r.Root, Request{Revision: "HEAD", Staged: true}), "new a.txt @1-0+1")
	r.Git("commit", "--quiet", "--message", "First")
	expect(t, "the first commit", fromGit(t, r.Root, Request{Revision: "HEAD^!"}), "new a.txt @1-0+1")

	r.Commit(nil)
	shallow := filepath.Join(t.TempDir(), "shallow")
	r.Git("clone", "--quiet", "--depth=1", "--no-local", r.Root, shallow)
	expect(t, "shallow", fromGit(t, shallow, Request{Revision: "HEAD^!"}), `error: the parent of "HEAD" is not in this shallow clone: fetch more history`)
}

func TestRootMayBeASubfolder(t *testing.T) {
	r := gittest.New(t, files{"top.txt": "t\n", "sub/a.txt": "a\n"})
	r.Write(files{"top.txt": "T\n", "sub/a.txt": "A\n", "sub/b.txt": "b\n", "other.txt": "o\n"})
	root, want := filepath.Join(r.Root, "sub"), "a.txt @1-1+1\nnew b.txt @1-0+1"
	expect(t, "my changes", fromGit(t, root, Request{Revision: "HEAD"}), want)
	r.Git("add", "--all")
	expect(t, "staged", fromGit(t, root, Request{Revision: "HEAD", Staged: true}), want)
	r.Commit(nil)
	expect(t, "a commit", fromGit(t, root, Request{Revision: "HEAD^!"}), want)
	expect(t, "a patch", fromPatch(t, root, r.Git("show")), want+"\nother.txt: outside the root\ntop.txt: outside the root")
}

func TestBothSidesPassTheGate(t *testing.T) {
	const key = "-----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEAu1SU1LfVLPHCozMxH2Mo4lgOEePzNm0tRgeLezV6ffAt0gun\n-----END RSA PRIVATE KEY-----\n"
	r := gittest.New(t, files{".env": "A=1\nB=2\n", ".ssh/config": "Host x\n", "deploy": key, "local.cfg": "mine\n", "private/p.txt": "p\n"})
	r.Git("mv", ".env", "settings.txt")
	r.Git("rm", "--quiet", "-r", ".ssh", "private", "local.cfg")
	r.Commit(files{"deploy": "harmless\n", ".gitignore": "local.cfg\n"})
	want := "new .gitignore @1-0+1\n.ssh/config: secret\ndeploy: secret\nlocal.cfg: ignored\nprivate/p.txt: ignored\nsettings.txt: secret"
	expect(t, "a commit", fromGit(t, r.Root, Request{Revision: "HEAD^!"}, "private/"), want)
	expect(t, "a patch", fromPatch(t, r.Root, r.Git("show"), "private/"), want)
}

func TestBadRevisionsAreNamedAndNeverOptions(t *testing.T) {
	r := gittest.New(t, files{"a.txt": "a\n", ".aws/config": "a\n"})
	output := filepath.Join(r.Root, "written")
	for _, revision := range []string{"nowhere", "--output=" + output, "-R", "a.txt", "HEAD:a.txt", "HEAD:.aws", "HEAD\nHEAD", "dead commit"} {
		want := fmt.Sprintf("error: unknown revision %q", revision)
		for _, request := range []Request{{Revision: revision}, {Revision: "HEAD.." + revision}, {Revision: revision + "^!"}, {Base: revision}} {
			expect(t, fmt.Sprint(request), fromGit(t, r.Root, request), want)
		}
	}
	if _, err := os.Stat(output); err == nil {
		t.Error("a revision was read as an option")
	}
	if got := fromGit(t, t.TempDir(), Request{Revision: "HEAD"}); !strings.Contains(got, "is not in a git repository") {
		t.Error(got)
	}
}

func TestRepositoryMayLieElsewhere(t *testing.T) {
	r := gittest.New(t, files{"a.txt": "a\n"})
	linked, apart := filepath.Join(t.TempDir(), "linked"), filepath.Join(t.TempDir(), "apart.git")
	r.Git("worktree", "add", "--quiet", linked)
	expect(t, "a worktree", fromGit(t, linked, Request{Revision: "HEAD^!"}), "new a.txt @1-0+1")
	r.Write(files{"a.txt": "b\n", "mine.txt": "", ".git/info/exclude": "/mine.txt"})
	empty := strings.TrimSpace(r.Git("hash-object", "-t", "tree", "--stdin"))
	r.Git("init", "--quiet", "--separate-git-dir", apart)
	expect(t, "a separate folder", fromGit(t, r.Root, Request{Revision: empty}), "new a.txt @1-0+1")

	if err := os.Remove(filepath.Join(r.Root, ".git")); err != nil {
		t.Fatal(err)
	}
	w, err := workspace.Open(r.Root, workspace.Options{Getenv: func(name string) string { return files{"GIT_DIR": apart}[name] }})
	if err != nil {
		t.Fatal(err)
	}
	c, err := FromGit(t.Context(), w, Request{Revision: "HEAD", InScope: func(string) bool { return true }})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	if len(c.Files) != 1 || len(c.Snapshot.Files()) != 1 {
		t.Errorf("under GIT_DIR, %v changed of %v", c.Files, c.Snapshot.Files())
	}
}

// state describes every file under root, so that any write shows.
func state(t *testing.T, root string) (text string) {
	t.Helper()
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			text += fmt.Sprintln(path, info.Size(), info.ModTime())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// tripwire returns a program that leaves a file behind when it is run.
func tripwire(t *testing.T) (program string, ran func() bool) {
	if runtime.GOOS == "windows" {
		t.Skip("the tripwire is a shell script")
	}
	program = filepath.Join(t.TempDir(), "post-index-change")
	if err := os.WriteFile(program, []byte("#!/bin/sh\necho >>\"$0.ran\"\nexit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return program, func() bool { return os.Remove(program+".ran") == nil }
}

func TestGitRunsNothingOfTheRepositoryAndWritesNothing(t *testing.T) {
	program, ran := tripwire(t)
	inner := gittest.New(t, files{"i.txt": "i\n", ".gitattributes": "* filter=inner\n"})
	r := gittest.New(t, files{".gitattributes": "a.txt filter=one diff=one\nb.txt filter=Two.x diff=two\n", "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n"})
	r.Git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", inner.Root, "sub")
	r.Commit(files{"a.txt": "a\nb\n"})
	r.Write(files{"a.txt": "A\nb\n", "b.txt": "B\n", "sub/i.txt": "I\n"})
	// A file that only seems changed is what makes git refresh its index.
	if err := os.Chtimes(filepath.Join(r.Root, "c.txt"), time.Time{}, time.Unix(1e9, 0)); err != nil {
		t.Fatal(err)
	}
	r.Git("-C", "sub", "config", "filter.inner.clean", program)
	for _, key := range []string{
		"core.fsmonitor", "core.pager", "diff.external", "diff.one.textconv", "diff.two.command",
		"filter.one.clean", "filter.one.smudge", "filter.Two.x.process",
	} {
		r.Git("config", key, program)
	}
	r.Git("config", "core.hooksPath", filepath.Dir(program))
	r.Git("config", "diff.submodule", "diff")

	before := state(t, r.Root)
	expect(t, "my changes", fromGit(t, r.Root, Request{Revision: "HEAD"}), "a.txt @1-1+1\nb.txt @1-1+1")
	expect(t, "staged", fromGit(t, r.Root, Request{Revision: "HEAD", Staged: true}), "")
	expect(t, "a commit", fromGit(t, r.Root, Request{Revision: "HEAD^!"}), "new .gitmodules @1-0+3\na.txt @2-0+1\nsub: another repository")
	if ran() {
		t.Error("git ran a program that the repository names")
	}
	expect(t, "the repository's files", state(t, r.Root), before)

	r.Git("ls-files")
	if !ran() {
		t.Error("the tripwire does not catch even plain git")
	}
	r.Git("config", "filter.a=b.clean", program)
	if got := fromGit(t, r.Root, Request{Revision: "HEAD"}); !strings.Contains(got, "cannot be switched off") {
		t.Error(got)
	}
}

func TestPartialCloneFetchesNothing(t *testing.T) {
	program, ran := tripwire(t)
	r := gittest.New(t, files{"a.txt": "a\n"})
	r.Commit(files{"a.txt": "b\n"})
	blob := strings.TrimSpace(r.Git("rev-parse", "HEAD~:a.txt"))
	if err := os.Remove(filepath.Join(r.Root, ".git", "objects", blob[:2], blob[2:])); err != nil {
		t.Fatal(err)
	}
	for key, value := range map[string]string{
		"remote.origin.promisor": "true", "remote.origin.url": r.Root, "remote.origin.uploadpack": program, "protocol.file.allow": "always",
	} {
		r.Git("config", key, value)
	}
	if got := fromGit(t, r.Root, Request{Revision: "HEAD^!"}); !strings.HasPrefix(got, "error: git ") || ran() {
		t.Errorf("a missing object must be an error, and start no fetch: %s", got)
	}
}
