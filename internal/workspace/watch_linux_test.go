package workspace

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// A watchRig is one repository, seen with and without a watcher.
type watchRig struct {
	*testing.T
	root, home     string
	watched, plain *Workspace
}

func newWatchRig(t *testing.T) *watchRig {
	r := &watchRig{T: t, root: filepath.Join(t.TempDir(), "above", "root"), home: t.TempDir()}
	for _, path := range []string{"a/b/one.go", "a/two.go", "c/three.go"} {
		r.write(path, "package x\n")
	}
	r.git("init", "--quiet")
	env := map[string]string{"HOME": r.home, "GIT_CONFIG_NOSYSTEM": "1"}
	for watch, w := range map[bool]**Workspace{true: &r.watched, false: &r.plain} {
		var err error
		if *w, err = Open(r.root, Options{Watch: watch, Getenv: func(name string) string { return env[name] }}); err != nil {
			t.Fatal(err)
		}
		t.Cleanup((*w).Close)
	}
	if r.settle(); r.watched.watcher.last == nil || r.watched.watcher.last.root.watch == 0 {
		t.Skip("the temporary folder cannot be watched")
	}
	return r
}

func (r *watchRig) at(path string) string { return filepath.Join(r.root, path) }

// write may fail, as random steps can put a file where a folder is.
func (r *watchRig) write(path, text string) {
	_ = os.MkdirAll(filepath.Dir(r.at(path)), 0o700)
	_ = os.WriteFile(r.at(path), []byte(text), 0o600)
}

func (r *watchRig) git(arguments ...string) {
	command := exec.Command("git", append([]string{"-C", r.root}, arguments...)...)
	command.Env = []string{"HOME=" + r.home, "GIT_CONFIG_NOSYSTEM=1"}
	if output, err := command.CombinedOutput(); err != nil {
		r.Fatalf("git %v: %v\n%s", arguments, err, output)
	}
}

func (r *watchRig) snapshot(w *Workspace, buffers map[string]string) *Snapshot {
	s, err := w.Snapshot(r.Context(), buffers)
	if err != nil {
		r.Fatal(err)
	}
	return s
}

// settle waits out the time in which a changed file's folder is listed again regardless.
func (r *watchRig) settle() {
	for slices.ContainsFunc(r.snapshot(r.watched, nil).files, func(file File) bool { return file.Racy }) {
		runtime.Gosched()
	}
}

func (r *watchRig) wantAgreement(after string, buffers map[string]string) {
	r.Helper()
	got, want := r.snapshot(r.watched, buffers), r.snapshot(r.plain, buffers)
	sameFile := func(a, b File) bool { return a.Path == b.Path && a.Stamp == b.Stamp && a.Unsaved == b.Unsaved }
	if !slices.EqualFunc(got.files, want.files, sameFile) || !slices.Equal(got.skipped, want.skipped) {
		r.Fatalf("after %s:\nwatched %v %v\nwalked  %v %v", after, got.files, got.skipped, want.files, want.skipped)
	}
}

func TestAWatchedWorkspaceListsOnlyWhatChanged(t *testing.T) {
	r := newWatchRig(t)
	r.write(".gitignore", "*.[oa]\n/build/**\n")
	r.settle()
	before := r.watched.watcher.last
	if r.snapshot(r.watched, nil); r.watched.watcher.last != before {
		t.Error("nothing changed, yet the workspace was listed again")
	}
	r.write("c/three.go", "package y\n")
	r.wantAgreement("an edit of the same size", nil)
	if after := r.watched.watcher.last.root; after.child("a") != before.root.child("a") || after.child("c") == before.root.child("c") {
		t.Error("an edit in c should list c again, and not a")
	}
}

func TestChangesThatNoWatchedFolderSees(t *testing.T) {
	r := newWatchRig(t)
	outside := filepath.Join(t.TempDir(), "second-name.go")
	for _, step := range []struct {
		name string
		do   func()
	}{
		{"a new global ignore file", func() { r.write(relativeTo(r.root, r.home)+"/.config/git/ignore", "two.go\n") }},
		{"adding an ignored file", func() { r.git("add", "--force", "a/two.go") }},
		{"an edit of info/exclude", func() { r.write(".git/info/exclude", "three.go\n") }},
		{"a nested repository", func() { r.git("init", "--quiet", "a/b") }},
		{"an edit of its excludes", func() { r.write("a/b/.git/info/exclude", "one.go\n") }},
		{"a hard link", func() {
			r.write("d/own.go", "1")
			_ = os.WriteFile(outside, nil, 0o600)
			_ = os.Link(outside, r.at("d/linked.go"))
		}},
		{"a write to its other name", func() { _ = os.WriteFile(outside, []byte("package z\n"), 0o600) }},
		{"replacing the root's parent", func() { _ = os.Rename(r.at(".."), r.at("../../old")); r.write("new.go", "package n\n") }},
	} {
		before := r.snapshot(r.plain, nil).files
		step.do()
		r.wantAgreement(step.name, nil)
		if step.name != "a nested repository" && slices.Equal(before, r.snapshot(r.plain, nil).files) {
			t.Errorf("%s changed nothing, so it tests nothing", step.name)
		}
		r.settle()
	}
}

func relativeTo(base, path string) string {
	relative, _ := filepath.Rel(base, path)
	return relative
}

func TestWatchingAgreesWithWalkingThroughRandomChanges(t *testing.T) {
	r, random := newWatchRig(t), rand.New(rand.NewPCG(3, 4))
	folder := func() string { return []string{".", "a", "a/b", "a/b/c", "c", "c/b", "c/b/c"}[random.IntN(7)] }
	file := func() string { return fmt.Sprintf("%s/f%d.go", folder(), random.IntN(3)) }
	steps := []func(){
		func() { r.write(file(), fmt.Sprint(random.IntN(10))) },
		func() { r.write(file(), fmt.Sprint(random.IntN(10))) },
		func() { r.write(file(), fmt.Sprint(random.IntN(10))) },
		func() { _ = os.Remove(r.at(file())) },
		func() { _ = os.Rename(r.at(file()), r.at(file())) },
		func() { _ = os.RemoveAll(r.at(folder() + "/c")) },
		func() { _ = unix.Renameat2(unix.AT_FDCWD, r.at("a"), unix.AT_FDCWD, r.at("c"), unix.RENAME_EXCHANGE) },
		func() { _ = unix.Rename(r.at(folder()+"/b"), r.at(folder()+"/c")) },
		func() { r.write(folder()+"/.gitignore", []string{"f1.go", "b/", "!f1.go", ""}[random.IntN(4)]) },
	}
	for number := range 150 {
		step, buffers := random.IntN(len(steps)), map[string]string{}
		if steps[step](); number%5 == 0 {
			buffers[file()] = "unsaved"
		}
		r.wantAgreement(fmt.Sprintf("step %d, of kind %d", number, step), buffers)
		r.settle()
	}
	watcher := r.watched.watcher
	if held, needed := len(watcher.changes.watches), len(watcher.last.root.addWatches(map[watchID]bool{})); held != needed {
		t.Errorf("%d watches are held for %d folders", held, needed)
	}
}

func TestAnOverflowingQueueLosesNoChange(t *testing.T) {
	r := newWatchRig(t)
	text, _ := os.ReadFile("/proc/sys/fs/inotify/max_queued_events")
	room, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || room > 1<<17 {
		t.Skip("the queue is too long to fill")
	}
	for number := range room + 1 {
		_ = os.Chmod(r.at([]string{"a/two.go", "a/b/one.go"}[number%2]), 0o600)
	}
	r.write("c/three.go", "package y\n")
	r.wantAgreement("an overflow", nil)
}

func TestRunningOutOfWatchesFallsBackOnWalking(t *testing.T) {
	r := newWatchRig(t)
	addWatch = func(int, string, uint32) (int, error) { return 0, unix.ENOSPC }
	t.Cleanup(func() { addWatch = unix.InotifyAddWatch })
	for _, text := range []string{"1", "2"} {
		r.write("new/f.go", text)
		r.wantAgreement("running out", nil)
		r.settle()
	}
	if r.watched.watcher.changes != nil {
		t.Error("the watches were not given back")
	}
}
