//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
)

type object = map[string]any

const deepTurns = 4

func call(tool string, arguments object) object {
	return object{"type": "function", "function": object{"name": tool, "arguments": string(must(json.Marshal(arguments)))}}
}

// turn is eight tool calls, of which five range over the whole tree.
func (b *bench) turn(number int) []object {
	s := [...]subject{b.subjects.next(), b.subjects.next(), b.subjects.next(), b.subjects.next()}
	phrase := strings.Fields(s[3].description)
	survey := call("outline", object{"path": s[1].path})
	if number%2 == 1 {
		survey = call("list", object{"path": filepath.Dir(s[1].path)})
	}
	return []object{
		call("search", object{"query": s[0].description}),
		call("search", object{"query": s[1].name}),
		call("grep", object{"pattern": s[2].name + `\(`}),
		call("grep", object{"pattern": strings.Join(phrase[:2], " ") + ".*" + phrase[4]}),
		call("refs", object{"symbol": s[3].name}),
		call("read", object{"path": s[0].path, "symbol": s[0].name}),
		call("read", object{"path": s[2].path, "start_line": 1, "end_line": 80}),
		survey,
	}
}

// deepRuns times whole commands against a scripted model that answers at once.
func (b *bench) deepRuns() {
	var times samples
	var ripgrep *peer
	for range 15 {
		ripgrep = b.ripgrep(ripgrep, 1)
		wanted := b.subjects.next()
		var turns [][]object
		for number := range deepTurns {
			turns = append(turns, b.turn(number))
		}
		quote := wanted.name + " " + wanted.description
		turns = append(turns, []object{call("report", object{"answer": "Here.", "findings": []object{{"path": wanted.path, "quote": quote, "why": "It says so."}}})})
		answered := make(chan int, len(turns))
		server := httptest.NewServer(script(turns, answered))
		command := b.ours("--format", "json", "--depth", "deep", "--no-cache", "--root", b.root, "--query", "what "+wanted.description)
		command.Env = append(command.Env, "ISOLATE_MODEL=scripted", "ISOLATE_BASE_URL="+server.URL+"/v1", "ISOLATE_CONTEXT_TOKENS=200000")
		done, _ := answerOf(command)
		if command.ProcessState.ExitCode() != 0 || !bytes.Contains(done.output, []byte(quote)) {
			log.Fatalf("the deep run lost its report:\n%s", done.output)
		}
		server.Close()
		results := 0
		for len(answered) > 0 {
			results = <-answered
		}
		if results != deepTurns*len(turns[0]) {
			log.Fatalf("the deep run answered %d tool calls:\n%s", results, done.output)
		}
		times = append(times, done.milliseconds)
	}
	b.table.add("A `deep` run of 4 turns × 8 tool calls", times.median(), "ms", ripgrep)
}

// script replies with each turn's calls, and tells how many results each request held.
func script(turns [][]object, answered chan<- int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost || len(answered) == len(turns) {
			http.NotFound(w, r)
			return
		}
		calls := turns[len(answered)]
		for at, each := range calls {
			each["id"] = fmt.Sprint("call", len(answered), "-", at)
		}
		answered <- bytes.Count(must(io.ReadAll(r.Body)), []byte(`"role":"tool"`))
		w.Header().Set("Content-Type", "application/json")
		check(json.NewEncoder(w).Encode(object{"choices": []object{{"finish_reason": "tool_calls", "message": object{"role": "assistant", "tool_calls": calls}}}}))
	}
}
