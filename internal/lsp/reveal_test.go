package lsp

import (
	"encoding/json"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"isolate-ls/internal/model/modeltest"
)

type replies = map[string]func(json.RawMessage) (any, error)

func neverPrompt(s *server) { s.timing.prompt = 0 }

func acceptOffer(t *testing.T) replies {
	return replies{"window/showMessageRequest": func(params json.RawMessage) (any, error) {
		return decode[struct{ Actions []object }](t, params).Actions[0], nil
	}}
}

func TestLateAnswerIsOnlyOffered(t *testing.T) {
	e := start(t, setup{folders: []string{project(t)}, adjust: neverPrompt})
	e.command(object{"query": "nextDelay"})
	e.expect(1, "window/showMessageRequest", "Go to nextDelay at retry.go:4")
	e.expect(0, "window/showDocument")
}

func TestEditTurnsTheJumpIntoAnOfferThatFollowsTheEdit(t *testing.T) {
	root, model := project(t), holdModel(t, searchThenReport)
	with := withModel(model.Server, root)
	with.replies = acceptOffer(t)
	e := start(t, with)
	address := fileURI(root, "retry.go")
	e.open(address, retrySource)
	e.command(object{"query": vague})
	<-model.asked
	e.edit(address, cursor(1, 0), "\n\n")
	e.actions(address, cursor(0, 0), object{}) // the edit has been handled
	model.letGo()

	e.expect(1, "window/showMessageRequest", "The delay doubles in nextDelay.")
	e.jumped(address, position{atNextDelay.Line + 2, atNextDelay.Character})
}

func TestNothingFoundIsSaid(t *testing.T) {
	e := start(t, setup{folders: []string{project(t)}})
	e.command(object{"query": "zebraCrossing"})
	e.expect(1, "window/showMessage", "nothing fits", "zebraCrossing")
	e.expect(0, "window/showDocument")
}

func TestEditorWithNoCapabilitiesIsToldInMessages(t *testing.T) {
	root := project(t)
	with := withModel(modeltest.NewServer(t, searchThenReport), root)
	with.initialize["capabilities"] = object{}
	e := start(t, with)
	e.command(object{"query": vague})
	e.expect(1, "window/showMessage", "asking the model")
	e.expect(1, "window/showMessage", "nextDelay at retry.go:4")
	e.expect(1, "window/logMessage", "delay doubling")
	for _, method := range []string{"window/showDocument", "window/workDoneProgress/create", "$/progress"} {
		e.expect(0, method)
	}
}

func TestEditorThatRefusesIsToldInAMessage(t *testing.T) {
	refuse := func(json.RawMessage) (any, error) { return nil, jsonrpc2.ErrMethodNotFound }
	refusals := replies{"window/showDocument": refuse, "window/showMessageRequest": refuse, "window/workDoneProgress/create": refuse}
	for _, adjust := range []func(*server){nil, neverPrompt} {
		e := start(t, setup{folders: []string{project(t)}, replies: refusals, adjust: adjust})
		e.command(object{"query": "nextDelay"})
		e.expect(1, "window/showMessage", "nextDelay at retry.go:4")
		e.expect(0, "$/progress")
	}
}

func TestModelsTextStaysText(t *testing.T) {
	const hostile = "[open](command:workbench.action.quit) $(alert) \x1b[2J \u202e"
	with := withModel(modeltest.NewServer(t, modeltest.Turns(
		modeltest.Calls(modeltest.Call("search", object{"query": hostile})),
		report(hostile, "Doubles \x1b[2J it."),
	)), project(t))
	with.adjust = neverPrompt
	e := start(t, with)
	e.command(object{"query": vague})
	e.expect(1, "$/progress", "[open] (command:")
	e.expect(1, "window/showMessageRequest", "[open] (command:")
	for _, active := range []string{"](", "$(", `\u001b`, "\u202e"} {
		if strings.Contains(e.transcript(), active) {
			t.Errorf("%q reached the editor:\n%s", active, e.transcript())
		}
	}
}
