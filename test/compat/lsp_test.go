package compat_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func scripted(u *user) object { return object{"model": "scripted", "base_url": u.model.URL} }

func lines(first, last int) object {
	return object{"start": object{"line": first, "character": 0}, "end": object{"line": last, "character": 0}}
}

// call makes a request, and notes the shape of its result and the fields that it reads.
func (e *editor) call(method string, params object) any {
	e.t.Helper()
	e.noteFields(method, params, func(spoilt object) object { return e.try(method, spoilt) })
	result := e.request(method, params)
	e.seen.note(method, "result:"+typeOf(result))
	e.seen.shape(method+" ", result)
	return result
}

// execute is call for a command.
func (e *editor) execute(command string, argument object) {
	e.t.Helper()
	params := func(argument object) object {
		if argument == nil {
			return object{"command": command}
		}
		return object{"command": command, "arguments": []object{argument}}
	}
	e.noteFields(command, argument, func(spoilt object) object { return e.try("workspace/executeCommand", params(spoilt)) })
	e.heard = nil
	e.request("workspace/executeCommand", params(argument))
}

// noteFields gives each field in turn a value that fits none. The server refuses
// that only if it still reads the field, whereas it would ignore one that it had dropped.
func (e *editor) noteFields(subject string, params object, try func(object) object) {
	e.t.Helper()
	for name := range params {
		spoilt := maps.Clone(params)
		spoilt[name] = [][]int{{}}
		if try(spoilt)["error"] == nil {
			e.t.Fatalf("%s ignores its field %s", subject, name)
		}
		e.seen.note(subject, "reads:"+name)
	}
}

// Each job is both a request that waits and a command that notifies.
func TestLSPJobs(t *testing.T) {
	e := openEditor(t, observe(t, "lsp-jobs"), true, scripted)
	file := e.uri("billing/refund.go")
	for _, job := range []struct {
		request, command string
		params           object
	}{
		{"find", "find", object{"query": "who pays", "hints": []string{"refund"}, "depth": "deep", "top": 1, "stakes": "high", "uri": file, "range": lines(2, 3)}},
		{"review", "review", object{"uri": file, "range": lines(3, 6)}},
		{"review", "reviewChanges", object{"uri": file, "staged": true}},
		{"review", "reviewChanges", object{"diff": "HEAD"}},
		{"review", "reviewChanges", object{"base": "main"}},
		{"ask", "ask", object{"question": "Who pays?", "agent": "privacy", "sufficient": "A name.", "fields": []string{"amount"}, "in": []string{"billing"}, "depth": "deep", "top": 1, "stakes": "high", "uri": file}},
		{"map", "map", object{"path": "store", "budget": 200, "depth": "index", "uri": file}},
		{"run", "run", object{"command": []string{"git", "--version"}, "uri": file}},
		{"run", "run", object{"line": `sh -c "echo billing/refund.go:5: wrong; exit 3"`}},
		{"fleet", "fleet", object{"lines": "Refund\nWho pays?", "parallel": 2, "in": []string{"billing"}, "uri": file}},
	} {
		e.call("isolate/"+job.request, job.params)
		e.execute("isolate."+job.command, job.params)
		finished := e.await("isolate/didFinish", "job").(object)
		for _, asInTheRequest := range []string{"result", "markers", "locations", "page"} {
			e.seen.note("isolate/didFinish "+job.command, asInTheRequest+":"+typeOf(finished[asInTheRequest]))
			delete(finished, asInTheRequest)
		}
		e.seen.shape("isolate/didFinish "+job.command, finished)
	}
	e.call("isolate/save", object{"path": "note.md", "overwrite": true})
	expect(t, "the note", read(t, filepath.Join(e.root, "note.md")), "Refund")
	e.execute("isolate.save", object{"path": "other.md", "overwrite": true})
	e.call("isolate/find", object{"query": "Store.persist", "preview": true, "workDoneToken": "progress"})
	e.call("isolate/agents", object{"uri": file})
	e.call("isolate/status", nil)
	e.call("isolate/tool", object{"name": "find", "arguments": object{"query": "Refund"}, "uri": file, "folder": e.uri("")})
}

func TestLSPMarkers(t *testing.T) {
	e := openEditor(t, observe(t, "lsp-markers"), true, scripted)
	file := e.uri("billing/refund.go")
	finding := object{"id": first(t, e.request("isolate/find", object{"query": "Refund", "top": 1}), "markers.id"), "uri": file}
	e.seen.shape("isolate/didChangeHypotheses ", e.await("isolate/didChangeHypotheses", "groups.markers"))
	e.call("isolate/hypotheses", nil)
	e.call("isolate/check", finding)
	e.execute("isolate.check", finding)
	e.seen.shape("isolate/showCheck ", e.await("isolate/showCheck", "marker"))
	for _, command := range []string{"isolate.confirm", "isolate.reject", "isolate.clear"} {
		if command == "isolate.clear" {
			finding = nil
			e.request("isolate/find", object{"query": "Cancel", "top": 1})
		}
		states := func() []string { return words(e.request("isolate/hypotheses", nil), "groups.markers.state") }
		before := states()
		e.execute(command, finding)
		for slices.Equal(states(), before) {
			e.await("isolate/didChangeHypotheses", "")
		}
		e.seen.note(command, fmt.Sprint("leaves=", states()))
	}
}

// An editor with no plugin has only standard LSP.
func TestLSPWithoutAPlugin(t *testing.T) {
	e := openEditor(t, observe(t, "lsp-plain"), false, func(u *user) object { return object{"isolate": scripted(u)} })
	document := object{"uri": e.uri("billing/refund.go")}
	e.execute("isolate.find", object{"query": "Refund", "top": 1})
	diagnostics := e.await("textDocument/publishDiagnostics", "diagnostics")
	e.seen.shape("diagnostics ", diagnostics)
	e.seen.note("diagnostics ", "source="+first(t, diagnostics, "diagnostics.source"), strings.Fields(first(t, diagnostics, "diagnostics.message"))[0])
	e.request("isolate/review", document)
	actions := e.request("textDocument/codeAction", object{"textDocument": document, "range": lines(3, 6), "context": object{"diagnostics": []int{}}})
	for _, action := range pick(actions, "") {
		e.seen.note("code actions", first(t, action, "kind")+"="+strings.Join(words(action, "command.command"), ""))
	}
	e.seen.note("code lenses", words(e.request("textDocument/codeLens", object{"textDocument": document}), "command.command")...)
	e.seen.shape("hover ", e.request("textDocument/hover", object{"textDocument": document, "position": object{"line": 3, "character": 6}}))
	e.seen.note("workspace symbols", filepath.Base(first(t, e.request("workspace/symbol", object{"query": "?Refund"}), "location.uri")))
}

func TestLSPSettings(t *testing.T) {
	e := openEditor(t, observe(t, "lsp-settings"), true, func(*user) object { return nil })
	change := func(settings object) any {
		e.send(object{"method": "workspace/didChangeConfiguration", "params": object{"settings": object{"isolate": settings}}})
		return e.request("isolate/status", nil)
	}
	settings := object{}
	for name, value := range e.settings() {
		settings[name] = decode(t, value)
	}
	status := change(settings)
	e.seen.note("every setting", "model="+first(t, status, "folders.model"), fmt.Sprint("warnings=", words(status, "folders.warnings")))
	e.seen.shape("a bad setting ", change(object{"top": "many"}))

	change(object{"editor_model": object{"name": "lent", "context_tokens": 32000}})
	e.heard = nil
	e.request("isolate/chat", object{"text": "Hello.", "token": 1})
	for _, message := range e.heard {
		if slices.Equal(words(message, "params.kind"), []string{"text"}) {
			e.seen.note("isolate/completeText", first(t, message, "params.text"))
		}
	}
}

func TestLSPChat(t *testing.T) {
	e := openEditor(t, observe(t, "lsp-chat"), true, scripted)
	file, folder := e.uri("billing/refund.go"), e.uri("")
	result := pick(e.request("isolate/find", object{"query": "Cancel"}), "id")
	e.call("isolate/chat", object{"text": "Delegate.", "token": "turn", "name": "work", "literal": true, "uri": file, "range": lines(3, 5), "attach": result, "folder": folder})
	expect(t, "what the chat's model got", e.sent(), "Credit", "billing/order.go")
	for _, text := range []string{"/map store", "/cache", "/help", "/compact"} {
		e.request("isolate/chat", object{"text": text, "token": "turn", "name": "work"})
	}
	for _, message := range e.heard {
		if message["method"] == "isolate/chatEvent" {
			e.seen.shape("isolate/chatEvent "+first(t, message, "params.kind")+" ", message["params"])
		}
	}
	e.seen.note("chat commands", words(e.call("isolate/listChats", object{"uri": file, "folder": folder}), "commands.name")...)
	for _, method := range []string{"isolate/chatHistory", "isolate/chatCache", "isolate/closeChat", "isolate/deleteChat"} {
		e.call(method, object{"name": "work", "folder": folder})
	}
}
