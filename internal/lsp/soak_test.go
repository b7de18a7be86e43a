//go:build linux

package lsp

import (
	"context"
	"flag"
	"fmt"
	"go/build"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"isolate-ls/internal/model/modeltest"
)

var soakSteps = flag.Int("soak", 0, "soak for this many steps, and judge memory too")

const (
	soakRounds = 10
	// Caches fill and connections open during the first rounds.
	warmRounds = 3
	shortSoak  = 200
	// stall is the word that makes the model keep its answer back.
	stall = "stalling"
)

// A soak is an editor's long day in a copy of Go's text packages.
type soak struct {
	*editor
	random  *rand.Rand
	stalled chan struct{}
	files   []string
	words   []string
	step    int
}

func TestSoakShowsNoGrowth(t *testing.T) {
	s := &soak{random: rand.New(rand.NewPCG(1, 2)), stalled: make(chan struct{}, 1)}
	model := modeltest.NewServer(t, s.script)
	root := s.copyProject(t)
	with := withModel(model, root)
	with.home = t.TempDir()
	with.adjust = func(s *server) { s.timing.pause = time.Millisecond }
	s.editor = start(t, with)
	for _, file := range s.files {
		s.reopen(file)
	}

	var warm, now usage
	t.Logf("%6s %s", "steps", usageHeading)
	for round := 1; round <= soakRounds; round++ {
		for ; s.step < max(*soakSteps, shortSoak)*round/soakRounds; s.step++ {
			s.act()
		}
		s.expect(0, "window/showMessage", `"type":1`)
		model.Forget()
		s.mu.Lock()
		s.received = nil
		s.mu.Unlock()
		now = measure(t, with.home)
		// What a cancel ended may take a moment to go.
		for limit := time.Now().Add(patience); round == soakRounds && now.outnumbers(warm) && time.Now().Before(limit); {
			now = measure(t, with.home)
		}
		t.Logf("%6d %s", s.step, now)
		if round == warmRounds {
			warm = now
		}
	}
	if now.outnumbers(warm) || *soakSteps > 0 && now.outweighs(warm) {
		t.Errorf("usage grew:\n%s\n%s\n%s", usageHeading, warm, now)
	}
}

func (s *soak) copyProject(t *testing.T) (root string) {
	root = project(t)
	source := filepath.Join(build.Default.GOROOT, "src", "text")
	if *soakSteps == 0 {
		source = filepath.Join(source, "scanner")
	}
	if err := os.CopyFS(filepath.Join(root, "text"), os.DirFS(source)); err != nil {
		t.Fatal(err)
	}
	for _, pattern := range []string{"*.go", "text/*.go", "text/*/*.go"} {
		files, _ := filepath.Glob(filepath.Join(root, pattern))
		s.files = append(s.files, files...)
	}
	for _, file := range s.files {
		text, _ := os.ReadFile(file)
		s.words = append(s.words, regexp.MustCompile(`[A-Za-z]{5,}`).FindAllString(string(text), 500)...)
	}
	return root
}

func (s *soak) script(request modeltest.Request) modeltest.Reply {
	if strings.Contains(request.Messages[0].Text, stall) {
		s.stalled <- struct{}{}
		<-request.Context.Done()
	}
	return searchThenReport(request)
}

// act takes one step. No two edits or queries are alike, so no cache can hide a leak.
func (s *soak) act() {
	file := s.files[s.random.IntN(len(s.files))]
	query := fmt.Sprintf("%s %s %d", s.words[s.random.IntN(len(s.words))], s.words[s.random.IntN(len(s.words))], s.step)
	switch roll := s.random.IntN(100); {
	case roll < 45:
		s.edit(fileURI(file, ""), span{End: position{Line: 1}}, "// "+query+"\n")
	case roll < 50:
		s.saveAndReopen(file, "// "+query)
	case roll < 60:
		s.find(object{"query": query, "preview": true})
	case roll < 70:
		s.find(object{"query": query, "depth": "index"})
	case roll < 75:
		s.command(object{"query": query, "depth": "index"}) // the next one may cancel it
	case roll < 82:
		if got := s.find(object{"query": query, "depth": "deep"}); got.Result.Status != "found" {
			s.t.Fatalf("step %d: got %+v", s.step, got)
		}
	case roll < 90:
		s.cancelRequest("isolate/find", object{"query": query, "depth": "index"}, nil)
	case roll < 95:
		s.cancelRequest("isolate/find", object{"query": query + " " + stall, "depth": "deep"}, s.stalled)
	default:
		s.command(object{"query": stall + " " + query, "depth": "deep"})
		<-s.stalled
		begun := decode[struct{ Token string }](s.t, s.await("$/progress", `"begin"`, `\"`+stall))
		s.notify("window/workDoneProgress/cancel", object{"token": begun.Token})
	}
}

func (s *soak) reopen(file string) {
	text, err := os.ReadFile(file)
	if err != nil {
		s.t.Fatal(err)
	}
	s.open(fileURI(file, ""), "// unsaved\n"+string(text))
}

func (s *soak) saveAndReopen(file, lastLine string) {
	s.notify("textDocument/didClose", object{"textDocument": object{"uri": fileURI(file, "")}})
	text, _ := os.ReadFile(file)
	kept := text[:strings.LastIndex(string(text), "\n")+1]
	if err := os.WriteFile(file, append(kept, lastLine...), 0o600); err != nil {
		s.t.Fatal(err)
	}
	s.reopen(file)
}

// cancelRequest cancels once ready says so, or else within two milliseconds.
func (s *soak) cancelRequest(method string, params object, ready <-chan struct{}) {
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Duration(s.random.IntN(2000))*time.Microsecond)
	if ready != nil {
		cancel()
		ctx, cancel = context.WithCancel(s.t.Context())
		go func() { <-ready; cancel() }()
	}
	defer cancel()
	id, _ := s.conn.Call(ctx, method, params, nil)
	number, _ := id.Number()
	s.notify("$/cancelRequest", object{"id": number})
}

// usage is that of the whole process: the server, the editor and the model.
type usage struct {
	heap, resident            float64 // in MiB
	goroutines, files, mapped int
}

const usageHeading = "heap MiB  resident MiB  goroutines  open files  mapped files"

func (u usage) String() string {
	return fmt.Sprintf("%8.1f %13.1f %11d %11d %13d", u.heap, u.resident, u.goroutines, u.files, u.mapped)
}

// outnumbers allows for idle connections, and for an index between two merges.
func (u usage) outnumbers(warm usage) bool {
	return u.goroutines > warm.goroutines+6 || u.files > warm.files+4 || u.mapped > warm.mapped+32
}

func (u usage) outweighs(warm usage) bool {
	return u.heap > warm.heap*1.1+1 || u.resident > warm.resident*1.1+8
}

func measure(t *testing.T, cache string) usage {
	runtime.GC() // a first collection only starts the cleanups, and empties half of each pool
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	files, _ := os.ReadDir("/proc/self/fd")
	maps, _ := os.ReadFile("/proc/self/maps")
	statm, _ := os.ReadFile("/proc/self/statm")
	var size, pages int
	if _, err := fmt.Sscan(string(statm), &size, &pages); err != nil || len(files) == 0 {
		t.Fatalf("/proc cannot be read: %v", err)
	}
	return usage{
		heap: float64(stats.HeapAlloc) / (1 << 20), resident: float64(pages*os.Getpagesize()) / (1 << 20),
		goroutines: runtime.NumGoroutine(), files: len(files), mapped: strings.Count(string(maps), cache),
	}
}
