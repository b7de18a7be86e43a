package lsp

import (
	"strconv"
	"strings"
	"testing"

	"go.lsp.dev/uri"
)

const scratch = "untitled:Untitled-1"

func TestCodeActionHeedsTriggerAndKind(t *testing.T) {
	e := start(t, setup{})
	e.open(scratch, mainSource)
	for _, test := range []struct {
		context object
		offered int
	}{
		{object{}, 1},
		{object{"triggerKind": 1}, 1},
		{object{"triggerKind": 2}, 1},
		{object{"only": []string{"quickfix", "source"}}, 0},
		{object{"only": []string{"isolate.f"}}, 0},
		{object{"only": []string{"isolate"}}, 1},
		{object{"only": []string{"isolate.find"}}, 1},
	} {
		if got := e.actions(scratch, cursor(4, 3), test.context); len(got) != test.offered {
			t.Errorf("%v: got %+v, want %d", test.context, got, test.offered)
		}
	}
	if got := e.actions(scratch, cursor(3, 8), object{"triggerKind": 2}); len(got) != 0 {
		t.Errorf("the bulb is lit in a comment: %+v", got)
	}
	if got := e.actions(scratch, cursor(0, 1), object{"triggerKind": 2}); len(got) != 0 {
		t.Errorf("the bulb is lit on a keyword: %+v", got)
	}
	if got := e.actions("file:///never/opened.go", cursor(0, 0), object{}); len(got) != 0 {
		t.Errorf("a file that is not open has the actions %+v", got)
	}
}

func TestCodeActionIsABareCommandForOlderEditors(t *testing.T) {
	e := start(t, setup{initialize: object{"capabilities": object{}}})
	e.open(scratch, mainSource)
	var commands []struct{ Title, Command string }
	e.call("textDocument/codeAction", actionParams(scratch, cursor(4, 3), object{}), &commands)
	if len(commands) != 1 || commands[0].Command != "isolate.find" || commands[0].Title != "Find where `nextDelay` is implemented" {
		t.Errorf("got %+v", commands)
	}
}

func TestLongSelectionIsCutInTheTitleOnly(t *testing.T) {
	e := start(t, setup{})
	text := strings.Repeat("é word\n", 100) + "end"
	e.open(scratch, text)
	action := e.actions(scratch, span{End: position{100, 3}}, object{})[0]
	if len(action.Title) > 100 || strings.Contains(action.Title, "\n") || action.Command.Arguments[0]["query"] != text {
		t.Errorf("got %+v", action)
	}
}

func TestEditsApplyInOrder(t *testing.T) {
	e := start(t, setup{})
	e.open(scratch, "😀\r\n😀")
	want := "😀\r\n😀"
	for i := range 2000 {
		e.edit(scratch, cursor(1, 2+i), strconv.Itoa(i%10))
		want += strconv.Itoa(i % 10)
	}
	e.settle()
	if doc, _ := e.server.documents.get(scratch); doc.text != want {
		t.Errorf("the buffer is %q", doc.text)
	}
}

func TestOneChangeMayHoldSeveralEdits(t *testing.T) {
	e := start(t, setup{})
	e.open(scratch, "old")
	e.notify("textDocument/didChange", object{
		"textDocument": object{"uri": scratch, "version": 2},
		"contentChanges": []object{
			{"text": "a\r\nb\r\nc"},
			{"range": wireRange(span{position{0, 1}, position{1, 0}}), "text": "é"},
			{"range": wireRange(cursor(0, 0)), "text": ">"},
			{"range": wireRange(cursor(2, 0)), "text": "\r\n"},
		},
	})
	e.settle()
	if doc, _ := e.server.documents.get(scratch); doc.text != ">aéb\r\nc\r\n" {
		t.Errorf("the buffer is %q", doc.text)
	}
}

func TestSpellingsOfAURIAreOneDocument(t *testing.T) {
	e := start(t, setup{})
	e.open("file:///C:/My%20Caf%c3%a9/a+b.go", "old")
	e.edit("file:///c%3A/My%20Caf%C3%A9/a%2Bb.go", cursor(0, 3), "er")
	argument := e.actions("file:///c:/My Café/a+b.go", cursor(0, 0), object{})[0].Command.Arguments[0]
	path := uri.FsPathFor(uri.MustParse(argument["uri"].(string)), uri.PlatformWindows, false)
	if argument["query"] != "older" || path != `c:\My Café\a+b.go` {
		t.Errorf("got %v, at %s", argument, path)
	}
}
