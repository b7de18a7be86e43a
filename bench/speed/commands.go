//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// settling outlasts the time for which a changed file's stamp is not trusted.
const settling = 50 * time.Millisecond

// An outcome is what one process took and printed.
type outcome struct {
	milliseconds, peakMegabytes float64
	output                      []byte
}

func run(command *exec.Cmd) outcome {
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	start := time.Now()
	// Status 1 is a search that is unsure of what it found.
	if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 1 {
		log.Fatalf("%v: %v\n%s%s", command, err, &stdout, &stderr)
	}
	took := millisecondsSince(start)
	usage, _ := command.ProcessState.SysUsage().(*syscall.Rusage)
	return outcome{took, float64(usage.Maxrss) * 1024 / 1e6, stdout.Bytes()}
}

func (b *bench) cache() string { return filepath.Join(b.scratch, "cache") }

// ours runs with none of the user's settings.
func (b *bench) ours(arguments ...string) *exec.Cmd {
	command := exec.Command(b.binary, arguments...)
	command.Dir, command.Env = b.root, []string{"HOME=" + b.scratch, "XDG_CACHE_HOME=" + b.cache()}
	return command
}

// An answer is the part of a result that shows that the work was done.
type answer struct {
	Findings []struct{ Path, Quote string }
}

// query fails if nothing is found, as every query comes from the tree.
func (b *bench) query(text string, flags ...string) (outcome, answer) {
	return answerOf(b.ours(append(flags, "--format", "json", "--root", b.root, "--query", text)...))
}

func answerOf(command *exec.Cmd) (done outcome, got answer) {
	done = run(command)
	if check(json.Unmarshal(done.output, &got)); len(got.Findings) == 0 {
		log.Fatalf("%v:\n%s", command, done.output)
	}
	return done, got
}

// ripgrep adds so many searches to p, which may be nil.
func (b *bench) ripgrep(p *peer, count int) *peer {
	if p == nil {
		p = &peer{name: "ripgrep"}
	}
	for range count {
		p.times = append(p.times, run(exec.Command("rg", "--no-config", b.subjects.next().name, b.root)).milliseconds)
	}
	return p
}

func (b *bench) firstAnswer() {
	var ours, memory samples
	ctags := &peer{name: "ctags"}
	for range 5 {
		ctags.times = append(ctags.times, run(exec.Command("ctags", "-R", "-f", filepath.Join(b.scratch, "tags"), b.root)).milliseconds)
		check(os.RemoveAll(b.cache()))
		done, _ := b.query(b.subjects.query())
		ours, memory = append(ours, done.milliseconds), append(memory, done.peakMegabytes)
		check(os.Remove(filepath.Join(b.scratch, "tags")))
	}
	b.table.add("First answer, empty cache", ours.median(), "ms", ctags)
	b.table.add("Peak memory of a first answer", memory.percentile(100), "MB", nil)
}

func (b *bench) indexAhead() {
	check(os.RemoveAll(b.cache()))
	done := run(b.ours("index", "--root", b.root))
	_, megabytes := sizeOf(b.cache())
	b.table.add("`isolate-ls index`, empty cache", done.milliseconds, "ms", nil)
	b.table.add("Its peak memory", done.peakMegabytes, "MB", nil)
	b.table.add("The whole index on disk", megabytes, "MB", nil)
}

func (b *bench) queries() {
	var ours samples
	var ripgrep *peer
	for range 40 {
		ripgrep = b.ripgrep(ripgrep, 1)
		done, _ := b.query(b.subjects.query())
		ours = append(ours, done.milliseconds)
	}
	b.table.add("`--query` after `index`", ours.median(), "ms", ripgrep)
}

// edit appends a function to a file, and returns the function's name and the way back.
func (b *bench) edit(path string) (name string, undo func()) {
	path = filepath.Join(b.root, path)
	name = fmt.Sprintf("addedFunction%x", b.subjects.random.Uint32())
	original := must(os.ReadFile(path))
	check(os.WriteFile(path, fmt.Appendf(bytes.Clone(original), "\nfunc %s() {}\n", name), 0o600))
	return name, func() { check(os.WriteFile(path, original, 0o600)) }
}

func (a answer) mustLeadWith(name string) {
	if len(a.Findings) == 0 || !strings.Contains(a.Findings[0].Quote, name) {
		log.Fatalf("the new function %s was not found: %+v", name, a)
	}
}

// changes rewrites files as a branch switch does, and times the next query.
func (b *bench) changes() {
	for _, count := range []int{1, 100, 1000} {
		var name string
		undos := make([]func(), count)
		for at, file := range b.subjects.random.Perm(len(b.subjects.files))[:count-1] {
			_, undos[at] = b.edit(b.subjects.files[file])
		}
		name, undos[count-1] = b.edit(b.subjects.next().path)
		time.Sleep(settling)
		start, written := time.Now().Add(-settling/2), 0.0
		done, got := b.query(name)
		got.mustLeadWith(name)
		eachFile(b.cache(), func(_ string, info fs.FileInfo) {
			if info.ModTime().After(start) {
				written += float64(info.Size()) / 1e3
			}
		})
		b.table.add(fmt.Sprintf("`--query` with %d changed", count), done.milliseconds, "ms", b.ripgrep(nil, 3))
		b.table.add(fmt.Sprintf("Written with %d changed", count), written, "kB", nil)
		for at := range undos {
			undos[count-1-at]()
		}
		time.Sleep(settling)
		run(b.ours("index", "--root", b.root))
	}
}

func (b *bench) zoekt() {
	shards := filepath.Join(b.scratch, "zoekt")
	done := run(exec.Command("zoekt-index", "-index", shards, "-disable_ctags", b.root))
	_, megabytes := sizeOf(shards)
	var queries samples
	for range 20 {
		queries = append(queries, run(exec.Command("zoekt", "-index_dir", shards, b.subjects.next().name)).milliseconds)
	}
	b.table.add("zoekt-index", done.milliseconds, "ms", nil)
	b.table.add("Zoekt's peak memory", done.peakMegabytes, "MB", nil)
	b.table.add("Zoekt's index on disk", megabytes, "MB", nil)
	b.table.add("A Zoekt query, with no check for changes", queries.median(), "ms", b.ripgrep(nil, 5))
}
