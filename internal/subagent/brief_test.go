package subagent

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"isolate-ls/internal/index/search"
	"isolate-ls/internal/model"
	"isolate-ls/internal/model/modeltest"
)

// crowded has a short answer, a long function with one line that fits, and many weak matches.
func crowded() map[string]string {
	filler := func(lines int) string { return strings.Repeat("\tcounter = advance(counter, 12345)\n", lines) }
	files := map[string]string{
		"net/pool.go":      poolGo,
		"net/loop.go":      "package net\n\nfunc serve() {\n" + filler(300) + "\twait(failed, dial)\n" + filler(300) + "}\n",
		"net/pool_test.go": "package net\n",
		"tools/gen.py":     strings.Repeat("def generate():\n    pass\n", 100),
	}
	for n := range 20 {
		files[fmt.Sprintf("ui/part%d.go", n)] = fmt.Sprintf("package ui\n\nfunc waitFor%d() {\n\tdial()\n%s}\n", n, filler(40))
	}
	return files
}

func withCandidates(t *testing.T, task Task) Task {
	t.Helper()
	var err error
	if task.Brief.Candidates, err = search.Rank(t.Context(), task.View, search.Query{Text: task.Brief.Goal, Limit: MaxCandidates}); err != nil {
		t.Fatal(err)
	}
	return task
}

func TestTheBriefCarriesCodeAndLayout(t *testing.T) {
	server := modeltest.NewServer(t, modeltest.Turns(modeltest.Calls(modeltest.Call("search", `{"query":"redial delay"}`)), reportsRedial))
	outcome := explore(t, withCandidates(t, newTask(t, model.Config{BaseURL: server.URL}, crowded())))
	messages := server.Requests()[1].Messages
	expect(t, strings.ToLower(messages[0].Text), "languages: go, python\nsource: net tools ui\ntests: net\n")
	expect(t, messages[0].Text, "5|  "+redialQuote+"\n6|  return delay\n7| }\n", "304|  wait(failed, dial)\n", "\n…\n", "!150|", "!No source file")
	if size := len(messages[0].Text); size > 17_000 {
		t.Errorf("the brief has %d bytes", size)
	}
	expect(t, messages[2].Text, "net/pool.go:4-7", "!return delay")
	expect(t, fmt.Sprint(outcome.Searched), `[search "redial delay"]`)
}

func TestSearchShowsCodeThatTheBriefLacks(t *testing.T) {
	server := modeltest.NewServer(t, modeltest.Turns(modeltest.Calls(modeltest.Call("search", `{"query":"redial"}`)), reportsRedial))
	explore(t, newTask(t, model.Config{BaseURL: server.URL}, nil))
	expect(t, server.Requests()[1].Messages[2].Text, redialQuote, "return delay")
}

// The server refuses what 4,096 tokens cannot hold, whether or not we know its size.
func TestASmallContextStillWorks(t *testing.T) {
	searches := modeltest.Calls(modeltest.Call("search", `{"query":"wait dial"}`), modeltest.Call("search", `{"query":"counter advance"}`))
	for _, known := range []int{4096, 0} {
		refused := 0
		server := modeltest.NewServer(t, func(request modeltest.Request) modeltest.Reply {
			if len(request.Body) > 3*4096 {
				refused++
				return modeltest.Fail(http.StatusBadRequest, "the request exceeds the available context size")
			}
			expect(t, request.Messages[0].Text, redialQuote)
			return modeltest.Turns(searches, readsPool, reportsRedial)(request)
		})
		outcome := explore(t, withCandidates(t, newTask(t, model.Config{BaseURL: server.URL, ContextTokens: known}, crowded())))
		if len(outcome.Findings) != 1 || known > 0 && refused > 0 {
			t.Errorf("with a context of %d, %d requests were refused: %+v", known, refused, outcome)
		}
	}
}

func TestAListOfLinesIsNoInventedFigure(t *testing.T) {
	files := map[string]string{"a.txt": strings.Repeat("x\n", 120)}
	server := modeltest.NewServer(t, modeltest.Turns(
		modeltest.Calls(modeltest.Call("read", `{"path":"a.txt"}`)),
		modeltest.Calls(modeltest.Call("report", `{"answer":"Lines 45,117 of 117,045 and 45,800.","findings":[]}`)),
	))
	_, details, err := Ask(t.Context(), newTask(t, model.Config{BaseURL: server.URL}, files))
	if got := fmt.Sprint(details.Unbacked, err); got != "[117,045 45,800] <nil>" {
		t.Errorf("got %s", got)
	}
}
