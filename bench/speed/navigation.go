//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"go.lsp.dev/uri"
)

// A site is the name of a call. Its line and column count from 0.
type site struct {
	path         string
	line, column int
}

var callSite = regexp.MustCompile(`(?m)^\t[\t\w .:=,&*!]*?\b(\w+)\(`)

// site returns a random call in a random file.
func (s *subjects) site() site {
	for {
		path := s.files[s.random.IntN(len(s.files))]
		text := string(must(os.ReadFile(filepath.Join(s.root, path))))
		if all := callSite.FindAllStringSubmatchIndex(text, -1); all != nil && !strings.Contains(path, "testdata") {
			match := all[s.random.IntN(len(all))]
			if text[match[2]:match[3]] != "func" && strings.Count(text[:match[2]], "`")%2 == 0 {
				return site{path, strings.Count(text[:match[2]], "\n"), match[2] - match[0]}
			}
		}
	}
}

// fileClose returns the declaration of os.File's Close, whose name a thousand files spell.
func (s *subjects) fileClose() site {
	const head = "func (f *File) Close()"
	for _, path := range s.files {
		if strings.HasSuffix(path, "os/file_posix.go") {
			if before, _, ok := strings.Cut(string(must(os.ReadFile(filepath.Join(s.root, path)))), head); ok {
				return site{path, strings.Count(before, "\n"), strings.Index(head, "Close")}
			}
		}
	}
	log.Fatal("the tree is not Go's source")
	return site{}
}

func (s site) String() string { return fmt.Sprintf("%s:%d:%d", s.path, s.line+1, s.column+1) }

func (s site) in(root string) object {
	return object{"uri": uri.File(filepath.Join(root, s.path)), "position": object{"line": s.line, "character": s.column}}
}

// navigation times the commands. Status 1 is a name from outside, which is an answer too.
func (b *bench) navigation() {
	check(os.RemoveAll(b.cache()))
	flags := []string{"--depth", "index", "--format", "json", "--root", b.root}
	first := run(b.ours(append([]string{"--at", b.subjects.site().String()}, flags...)...))
	b.table.add("`--at`, empty cache", first.milliseconds, "ms", nil)
	b.table.add("Its peak memory, empty cache", first.peakMegabytes, "MB", nil)

	var times, memory samples
	var ripgrep *peer
	for range 30 {
		ripgrep = b.ripgrep(ripgrep, 1)
		times = append(times, run(b.ours(append([]string{"--at", b.subjects.site().String()}, flags...)...)).milliseconds)
	}
	b.table.add("`--at`", times.median(), "ms", ripgrep)

	times, ripgrep = nil, nil
	var got struct{ Total int }
	for range 5 {
		ripgrep = b.ripgrep(ripgrep, 2)
		done := run(b.ours(append([]string{"refs", b.subjects.fileClose().String()}, flags...)...))
		if check(json.Unmarshal(done.output, &got)); got.Total == 0 {
			log.Fatalf("File.Close has no references:\n%s", done.output)
		}
		times, memory = append(times, done.milliseconds), append(memory, done.peakMegabytes)
	}
	b.table.add("`refs` of `os.File.Close`", times.median(), "ms", ripgrep)
	b.table.add("Its references", float64(got.Total), "", nil)
	b.table.add("Its peak memory", memory.percentile(100), "MB", nil)
}

func (b *bench) navigationInServer() {
	run(b.ours("index", "--root", b.root))
	e := b.startServer()
	defer e.stop()
	ask := func() float64 {
		request := b.subjects.site().in(b.root)
		request["depth"] = "index"
		return e.call("isolate/find", request, nil)
	}
	ask()
	e.awaitIdle()
	var times samples
	var ripgrep *peer
	for at := range 300 {
		if at%60 == 0 {
			ripgrep = b.ripgrep(ripgrep, 4)
		}
		times = append(times, ask())
	}
	b.table.add("`--at` in the server, median", times.median(), "ms", ripgrep)
	b.table.add("`--at` in the server, p95", times.percentile(95), "ms", ripgrep)
	b.table.add("The server's memory after those", e.residentMegabytes(), "MB", nil)
}

// gopls starts with an empty cache. It is asked about calls in files that it has not been shown, as ours is.
func (b *bench) gopls() {
	command := exec.Command("gopls")
	command.Dir, command.Env = b.root, append(os.Environ(), "GOPLSCACHE="+filepath.Join(b.scratch, "gopls"))
	e := b.connect(command)
	defer e.stop()
	ask := func(method string, at site) float64 {
		request := at.in(b.root)
		request["textDocument"], request["context"] = object{"uri": request["uri"]}, object{"includeDeclaration": false}
		return e.attempt("textDocument/"+method, request)
	}
	closer := b.subjects.fileClose()
	b.table.add("gopls: first definition, empty cache", ask("definition", closer), "ms", nil)
	b.table.add("gopls: first references of `os.File.Close`", ask("references", closer), "ms", nil)
	b.table.add("gopls: the same again", ask("references", closer), "ms", b.ripgrep(nil, 5))
	var times samples
	for range 20 {
		times = append(times, ask("definition", b.subjects.site()))
	}
	b.table.add("gopls: a definition, median", times.median(), "ms", b.ripgrep(nil, 5))
	b.table.add("gopls: its memory after those", e.residentMegabytes(), "MB", nil)
}
