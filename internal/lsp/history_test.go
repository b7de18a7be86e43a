package lsp

import (
	"strings"
	"testing"

	"isolate-ls/internal/git/gittest"
)

func TestHistoryFromTheCursorAndFromAFinding(t *testing.T) {
	const code = "package net\n\nfunc dial() {}\n\nfunc nextDelay(delay int) int {\n\treturn delay * 2\n}\n"
	repository := gittest.New(t, map[string]string{"retry.go": "package net\n\nfunc dial() {}\n"})
	repository.CommitAs("Back off", map[string]string{"retry.go": code})
	e, address := start(t, setup{folders: []string{repository.Root}}), fileURI(repository.Root, "retry.go")
	e.open(address, code)
	var response paged
	e.call("isolate/history", object{"uri": address, "position": object{"line": 5, "character": 3}}, &response)
	if commits := response.Result.Commits; len(commits) != 1 || commits[0].Subject != "Back off" || len(response.Locations) > 0 {
		t.Errorf("got %+v", response)
	}
	e.call("isolate/find", object{"query": "nextDelay"}, &response)
	e.pick(address, cursor(4, 6), "Show the history of `nextDelay`")
	if text := e.openedPage(); !strings.Contains(text, "1 commit changed nextDelay (retry.go:5)") || !strings.Contains(text, "Back off (added)") {
		t.Errorf("the page is\n%s", text)
	}
}
