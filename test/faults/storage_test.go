//go:build linux

package faults_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sys/unix"
)

var flips = flag.Int("flips", 1, "how many single bits to flip in each cache file, one after another")

// damagedCopies returns a file's content spoilt in several ways, by name.
func damagedCopies(data []byte, random *rand.Rand) map[string][]byte {
	if len(data) == 0 {
		return map[string][]byte{"filled": []byte("rubbish")}
	}
	copies := map[string][]byte{"emptied": nil, "cut short": data[:len(data)/2], "zeroed": make([]byte, len(data))}
	for range *flips {
		flipped, bit := bytes.Clone(data), random.IntN(8*len(data))
		flipped[bit/8] ^= 1 << (bit % 8)
		copies[fmt.Sprint("flipped at bit ", bit)] = flipped
	}
	return copies
}

func TestEachCacheFileDamaged(t *testing.T) {
	w, random := newWorld(t), rand.New(rand.NewPCG(*seed, 0))
	wantOfIndex, wantOfModel := w.truth(askIndex), w.truth(askModel)
	w.run(askIndex...)
	w.run(askModel...)
	whole, files := t.TempDir(), w.pathsUnder(w.cache, false)
	w.must(os.CopyFS(whole, os.DirFS(w.cache)))
	if len(files) < 2 {
		t.Fatalf("the cache has only %q", files)
	}
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(whole, strings.TrimPrefix(file, w.cache)))
		w.must(err)
		for name, damaged := range damagedCopies(data, random) {
			t.Log(strings.TrimPrefix(file, w.cache), name)
			w.must(os.RemoveAll(w.cache))
			w.must(os.CopyFS(w.cache, os.DirFS(whole)))
			w.must(os.WriteFile(file, damaged, 0o600))
			w.expect(w.finish(w.command(askIndex...)), wantOfIndex)
			w.expect(w.finish(w.command(askModel...)), wantOfModel)
		}
	}
}

// cramped runs the program with no room for files of more than some 512-byte blocks.
func (w *world) cramped(blocks int, arguments ...string) outcome {
	command := w.command(arguments...)
	limited := exec.CommandContext(w.t.Context(), "sh", slices.Concat([]string{"-c", `ulimit -f "$0" && exec "$@"`, strconv.Itoa(blocks)}, command.Args)...)
	limited.Dir, limited.Env = command.Dir, command.Env
	return w.finish(limited)
}

func (w *world) largestUnder(folder string) (size int) {
	for _, file := range w.pathsUnder(folder, false) {
		info, err := os.Stat(file)
		w.must(err)
		size = max(size, int(info.Size()))
	}
	return size
}

func (w *world) expectWarning(got outcome, want result, cause string) {
	w.t.Helper()
	if w.expect(got, want); !got.warns() || !strings.Contains(got.stderr, cause) {
		w.t.Errorf("no warning of %q in %q", cause, got.stderr)
	}
}

func (w *world) expectRefusal(got outcome, cause string) {
	w.t.Helper()
	if got.status != 2 || !strings.Contains(got.stderr, cause) {
		w.t.Fatalf("no refusal for %q: %+v", cause, got)
	}
}

const noRoom = "file too large"

func TestNoRoomForTheCache(t *testing.T) {
	w := newWorld(t)
	for _, question := range [][]string{askIndex, askModel} {
		want := w.truth(question)
		w.must(os.RemoveAll(w.state))
		for _, blocks := range []int{0, 1} {
			w.expectWarning(w.cramped(blocks, question...), want, noRoom)
		}
		// What is left behind takes room that the user needs.
		for _, file := range append(w.pathsUnder(w.cache, false), w.pathsUnder(w.state, false)...) {
			if info, err := os.Stat(file); err != nil || info.Size() == 512 {
				t.Errorf("half of %s is left (%v)", file, err)
			}
		}
		w.expect(w.run(question...), want)
	}
}

func TestNoRoomForAVerdict(t *testing.T) {
	l := newWorld(t).newLedger(2)
	l.run("confirm", l.ids[0])
	l.states[0] = "confirmed"
	for _, blocks := range []int{0, 1} {
		l.expectRefusal(l.cramped(blocks, "confirm", l.ids[1]), noRoom)
		l.expectStates(l.stored())
	}
}

// readOnly runs the program with the folders read-only, to root as well.
func (w *world) readOnly(folder string, arguments ...string) outcome {
	chmod := func(fileMode, folderMode os.FileMode) {
		for _, file := range w.pathsUnder(folder, false) {
			w.must(os.Chmod(file, fileMode))
		}
		for _, below := range w.pathsUnder(folder, true) {
			w.must(os.Chmod(below, folderMode))
		}
	}
	chmod(0o400, 0o500)
	defer chmod(0o600, 0o700)
	command, done := w.command(arguments...), make(chan outcome)
	go func() {
		// The child inherits this thread's loss, and the thread ends with the goroutine.
		runtime.LockOSThread()
		if err := unix.Prctl(unix.PR_CAPBSET_DROP, unix.CAP_DAC_OVERRIDE, 0, 0, 0); err != nil && os.Geteuid() == 0 {
			w.t.Error(err)
		}
		done <- w.finish(command)
	}()
	return <-done
}

func TestAReadOnlyCache(t *testing.T) {
	w := newWorld(t)
	w.must(os.Mkdir(w.cache, 0o700))
	// It is empty for the first question, and out of date for the second.
	for edit, question := range [][]string{askIndex, askModel} {
		w.writeModule(0, edit)
		want := w.truth(question)
		w.expectWarning(w.readOnly(w.cache, question...), want, "permission denied")
		w.expect(w.run(question...), want)
	}
}

func TestReadOnlyVerdictsStillCount(t *testing.T) {
	l := newWorld(t).newLedger(1)
	l.run("confirm", l.ids[0])
	l.expectRefusal(l.readOnly(l.state, "reject", l.ids[0]), "permission denied")
	if found := l.resultOf(l.readOnly(l.state, "--query", nameOf(0), "--depth", "index", "--format", "json")).Findings[0]; found["state"] != "confirmed" {
		t.Errorf("got %v", found)
	}
}

const crowd = 8

// atOnce runs a crowd of processes side by side.
func (w *world) atOnce(argumentsOf func(n int) []string) (outcomes [crowd]outcome) {
	var group sync.WaitGroup
	for n := range crowd {
		command := w.command(argumentsOf(n)...)
		group.Go(func() { outcomes[n] = w.finish(command) })
	}
	group.Wait()
	return outcomes
}

func TestEightAskAtOnce(t *testing.T) {
	w := newWorld(t)
	questions := [][]string{askIndex, askModel}
	wants := []result{w.truth(askIndex), w.truth(askModel)}
	w.must(os.RemoveAll(w.state))
	for n, got := range w.atOnce(func(n int) []string { return questions[n%2] }) {
		if w.expect(got, wants[n%2]); got.warns() {
			t.Error(got.stderr)
		}
	}
	for n, question := range questions {
		w.expect(w.run(question...), wants[n])
	}
}

func TestEightJudgeAtOnce(t *testing.T) {
	l := newWorld(t).newLedger(crowd)
	l.atOnce(func(n int) (arguments []string) {
		arguments, l.states[n] = l.overturn(n)
		return arguments
	})
	l.expectStates(l.stored())
}
