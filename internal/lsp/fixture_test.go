package lsp

import (
	"testing"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

const (
	mainSource = `package app

func Run() {
	// wait longer after each failed attempt
	nextDelay(1)
	flushQueue()
}
`
	retrySource = `package app

// nextDelay is the pause before the next attempt.
func nextDelay(delay int) int {
	return min(delay*2, 60)
}
`
	queueSource = `package app

func flushQueue() {
	pending = nil
}
`
	// vague is a question that the index has guesses for, but is not sure of.
	vague = "wait longer after each failed attempt"
)

var (
	atNextDelay  = position{3, 5}
	atFlushQueue = position{2, 5}
)

func project(t *testing.T) string {
	t.Helper()
	return workspacetest.Write(t, map[string]string{"main.go": mainSource, "retry.go": retrySource, "queue.go": queueSource})
}

func report(answer, why string) modeltest.Reply {
	return modeltest.Calls(modeltest.Call("report", object{
		"answer":   answer,
		"findings": []object{{"path": "retry.go", "quote": "return min(delay*2, 60)", "why": why, "confidence": "high"}},
	}))
}

var searchThenReport = modeltest.Turns(
	modeltest.Calls(modeltest.Call("search", object{"query": "delay doubling"})),
	report("The delay doubles in nextDelay.", "Doubles the pause."),
)

// heldModel is a model that keeps its answers back until it is let go.
type heldModel struct {
	*modeltest.Server
	asked, hungUp chan struct{}
	letGo         func()
}

func holdModel(t *testing.T, script func(modeltest.Request) modeltest.Reply) *heldModel {
	t.Helper()
	released := make(chan struct{})
	held := &heldModel{asked: make(chan struct{}, 16), hungUp: make(chan struct{}, 16), letGo: func() { close(released) }}
	held.Server = modeltest.NewServer(t, func(request modeltest.Request) modeltest.Reply {
		held.asked <- struct{}{}
		select {
		case <-released:
		case <-request.Context.Done():
			held.hungUp <- struct{}{}
		}
		return script(request)
	})
	return held
}

func modelSettings(server *modeltest.Server) object {
	return object{"model": "scripted", "base_url": server.URL}
}

func withModel(server *modeltest.Server, folders ...string) setup {
	return setup{folders: folders, initialize: object{"initializationOptions": modelSettings(server)}}
}
