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
	runtime.MemProfileRate = 0 // the profiler's own records grow with each new stack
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

	var rounds []usage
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
		now := measure(t, with.home)
		// What a cancel ended may take a moment to go.
		for limit := time.Now().Add(patience); round == soakRounds && now.outnumbers(rounds[warmRounds-1]) && time.Now().Before(limit); {
			now = measure(t, with.home)
		}
		t.Logf("%6d %s", s.step, now)
		rounds = append(rounds, now)
	}
	if rounds[soakRounds-1].outnumbers(rounds[warmRounds-1]) {
		t.Error("goroutines or files grew")
	}
	if *soakSteps > 0 && floorOf(rounds[soakRounds-warmRounds:]).outweighs(floorOf(rounds[:warmRounds])) {
		t.Error("memory grew")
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
	return chatScript(request)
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
	case roll < 77:
		s.wantAnswer(object{"name": fmt.Sprint("chat", s.step/250), "text": query + " where?", "uri": fileURI(file, "")}, "It doubles.")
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
