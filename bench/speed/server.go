//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// An editor is the client of one server process.
type editor struct {
	process *exec.Cmd
	conn    jsonrpc2.Conn
}

func (b *bench) startServer() *editor { return b.connect(b.ours("--stdio")) }

func (b *bench) connect(server *exec.Cmd) *editor {
	e := &editor{process: server}
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{must(e.process.StdoutPipe()), must(e.process.StdinPipe())}
	e.process.Stderr = os.Stderr
	check(e.process.Start())
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(pipes))
	e.conn.Go(context.Background(), func(context.Context, *jsonrpc2.Request) (any, error) { return nil, nil })
	e.call("initialize", object{"rootUri": uri.File(b.root), "capabilities": object{}}, nil)
	e.notify("initialized", object{})
	return e
}

func (e *editor) call(method string, params, result any) (milliseconds float64) {
	start := time.Now()
	must(e.conn.Call(context.Background(), method, params, result))
	return millisecondsSince(start)
}

// attempt times a request that may be refused, as gopls refuses a file that is built for another system.
func (e *editor) attempt(method string, params any) (milliseconds float64) {
	start := time.Now()
	if _, err := e.conn.Call(context.Background(), method, params, nil); err != nil {
		log.Print(err)
	}
	return millisecondsSince(start)
}

func (e *editor) notify(method string, params any) {
	check(e.conn.Notify(context.Background(), method, params))
}

func (e *editor) find(query string) (milliseconds float64, got answer) {
	var raw jsonrpc2.RawMessage
	milliseconds = e.call("isolate/find", object{"query": query}, &raw)
	var reply struct{ Result answer }
	if check(json.Unmarshal(raw, &reply)); len(reply.Result.Findings) == 0 {
		log.Fatalf("%q:\n%s", query, raw)
	}
	return milliseconds, reply.Result
}

func (e *editor) stop() {
	e.call("shutdown", nil, nil)
	e.notify("exit", nil)
	check(e.process.Wait())
}

func (e *editor) procField(file string, field int) float64 {
	text := string(must(os.ReadFile(fmt.Sprintf("/proc/%d/%s", e.process.Process.Pid, file))))
	return must(strconv.ParseFloat(strings.Fields(text)[field], 64))
}

func (e *editor) residentMegabytes() float64 {
	return e.procField("statm", 1) * float64(os.Getpagesize()) / 1e6
}

// cpuDuring returns the milliseconds of CPU that the server uses in a wait, in steps of 10.
func (e *editor) cpuDuring(wait time.Duration) float64 {
	used := func() float64 { return 10 * (e.procField("stat", 13) + e.procField("stat", 14)) }
	before := used()
	time.Sleep(wait)
	return used() - before
}

func (e *editor) awaitIdle() {
	for busy := true; busy; {
		busy = e.cpuDuring(3*time.Second) > 10
	}
}

// server starts with an empty cache, and has a file open throughout.
func (b *bench) server() {
	check(os.RemoveAll(b.cache()))
	path, firstQuery := filepath.Join(b.root, b.subjects.next().path), b.subjects.query()
	text := string(must(os.ReadFile(path)))
	ripgrep := b.ripgrep(nil, 5)
	e := b.startServer()
	defer e.stop()
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri.File(path), "languageId": "go", "version": 1, "text": text}})

	indexed := make(chan struct{})
	go func() {
		defer close(indexed)
		e.find(firstQuery)
	}()
	var actions samples
	for indexing := true; indexing; {
		at := object{"line": len(actions) % strings.Count(text, "\n"), "character": 6}
		actions = append(actions, e.call("textDocument/codeAction", object{
			"textDocument": object{"uri": uri.File(path)}, "range": object{"start": at, "end": at},
			"context": object{"diagnostics": []object{}, "triggerKind": 1},
		}, nil))
		select {
		case <-indexed:
			indexing = false
		case <-time.After(2 * time.Millisecond):
		}
	}
	b.table.add("`codeAction` while indexing, p99", actions.percentile(99), "ms", ripgrep)

	e.awaitIdle()
	queries := make([]string, 400)
	for at := range queries {
		queries[at] = b.subjects.query()
	}
	var finds, saves samples
	ripgrep = nil
	for at, query := range queries {
		if at%80 == 0 {
			ripgrep = b.ripgrep(ripgrep, 4)
		}
		took, _ := e.find(query)
		finds = append(finds, took)
	}
	b.table.add("A find in the server, median", finds.median(), "ms", ripgrep)
	b.table.add("A find in the server, p95", finds.percentile(95), "ms", ripgrep)

	// The server is not told of the save, as Neovim would not tell of another program's.
	ripgrep = nil
	for range 40 {
		ripgrep = b.ripgrep(ripgrep, 1)
		name, undo := b.edit(b.subjects.next().path)
		took, got := e.find(name)
		got.mustLeadWith(name)
		saves = append(saves, took)
		undo()
	}
	b.table.add("Finding what was just saved, p95", saves.percentile(95), "ms", ripgrep)

	e.awaitIdle()
	b.table.add("The idle server's CPU in 10 s", e.cpuDuring(10*time.Second), "ms", nil)
	b.table.add("The idle server's memory", e.residentMegabytes(), "MB", nil)
}
