package lsp

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"isolate-ls/internal/workspace/workspacetest"
)

const shutGo = "package app\n\ntype Tap struct{}\n\nfunc (Tap) shut() {}\n\ntype Valve struct{}\n\nfunc (Valve) shut() {}\n"

// callsShut is unsaved, half-typed, and has characters of two UTF-16 units before the name.
const callsShut = "package app\n\nfunc stop(v Valve) {\n\t_ = \"😀😀\"; v.shut(\n\t// shut it\n"

var atShut = object{"line": 3, "character": 15}

func startOnShut(t *testing.T, with setup) (e *editor, root, caller string) {
	root = workspacetest.Write(t, map[string]string{"shut.go": shutGo})
	with.folders, caller = []string{root}, fileURI(root, "stop.go")
	e = start(t, with)
	e.open(caller, callsShut)
	return e, root, caller
}

func TestTheCodeActionResolvesTheNameUnderTheCursor(t *testing.T) {
	e, root, caller := startOnShut(t, setup{})
	actions := e.actions(caller, cursor(3, 15), object{"only": []string{"isolate.find", "isolate.refs"}})
	e.command(actions[0].Command.Arguments[0])
	e.jumped(fileURI(root, "shut.go"), position{8, 13})

	var listed struct {
		References []struct{ Location, Definition location }
	}
	e.call("isolate/refs", actions[1].Command.Arguments[0], &listed)
	if got := listed.References; len(got) != 1 || got[0].Location.Range.Start != (position{3, 15}) || got[0].Definition.Range.Start != (position{2, 5}) {
		t.Errorf("got %+v", got)
	}
}

func TestAPositionWithNoNameFallsBackOnItsQuery(t *testing.T) {
	e, _, caller := startOnShut(t, setup{})
	inComment := object{"line": 4, "character": 5}
	if got := e.find(object{"uri": caller, "position": inComment}); got.Result.Status != "not_found" {
		t.Errorf("got %+v", got)
	}
	if got := e.find(object{"uri": caller, "position": inComment, "query": "Tap.shut"}).symbols(); len(got) == 0 || got[0] != "Tap.shut" {
		t.Errorf("got %q", got)
	}
}

func TestASlowOrFailingPeerLeavesTheGraphsAnswer(t *testing.T) {
	for _, reply := range []func(json.RawMessage) (any, error){
		func(json.RawMessage) (any, error) { <-t.Context().Done(); return nil, nil },
		func(json.RawMessage) (any, error) { return nil, errors.New("no provider") },
		func(json.RawMessage) (any, error) { return "nonsense", nil },
	} {
		e, _, caller := startOnShut(t, setup{
			initialize: object{"capabilities": object{"experimental": object{"isolate": object{"peers": true}}}},
			replies:    replies{methodPeer: reply}, adjust: func(s *server) { s.timing.peer = 50 * time.Millisecond },
		})
		if got := e.find(object{"uri": caller, "position": atShut}).symbols(); !slices.Equal(got, []string{"Valve.shut"}) {
			t.Errorf("got %q", got)
		}
		e.await(methodPeer, `"definition"`, `"character":15`)
	}
}
