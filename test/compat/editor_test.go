package compat_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

type object = map[string]any

// An editor is a bare LSP client, which knows the messages only as JSON.
type editor struct {
	*user
	seen     *surface
	input    io.Writer
	messages chan object
	lastID   int
	// heard holds the server's own requests and notifications that await has not yet taken.
	heard []object
}

// openEditor starts a server, and opens billing/refund.go.
func openEditor(t *testing.T, seen *surface, plugin bool, settings func(*user) object) *editor {
	t.Helper()
	e := &editor{user: newUser(t), seen: seen, messages: make(chan object)}
	server := e.command(nil)
	input, err := server.StdinPipe()
	must(t, err)
	output, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // The test's context has ended it.
	e.input = input
	go e.listen(bufio.NewReader(output))

	result := e.request("initialize", object{
		"rootUri": e.uri(""), "initializationOptions": settings(e.user),
		"capabilities": object{
			"experimental": object{"isolate": object{"plugin": plugin}},
			"window":       object{"showDocument": object{"support": true}},
			"textDocument": object{"codeAction": object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{}}}}},
		},
	})
	seen.note("commands", words(result, "capabilities.executeCommandProvider.commands")...)
	e.send(object{"method": "initialized", "params": object{}})
	e.send(object{"method": "textDocument/didOpen", "params": object{"textDocument": object{
		"uri": e.uri("billing/refund.go"), "languageId": "go", "version": 1, "text": read(t, filepath.Join(e.root, "billing/refund.go")),
	}}})
	return e
}

func (e *editor) uri(path string) string {
	return "file://" + filepath.ToSlash(filepath.Join(e.root, path))
}

func (e *editor) listen(output *bufio.Reader) {
	defer close(e.messages)
	for {
		header, err := textproto.NewReader(output).ReadMIMEHeader()
		size, _ := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
		body, _ := io.ReadAll(io.LimitReader(output, size))
		var message object
		if err != nil || json.Unmarshal(body, &message) != nil {
			return
		}
		select {
		case e.messages <- message:
		case <-e.t.Context().Done():
			return
		}
	}
}

func (e *editor) send(message object) {
	e.t.Helper()
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	must(e.t, err)
	_, err = fmt.Fprintf(e.input, "Content-Length: %d\r\n\r\n%s", len(body), body)
	must(e.t, err)
}

// next returns the server's next message, and answers it if it is a request.
func (e *editor) next(awaited string) (message object) {
	e.t.Helper()
	select {
	case message = <-e.messages:
	case <-time.After(time.Minute):
	}
	if message == nil {
		e.t.Fatalf("the server ended or fell silent before %s; it last sent %v", awaited, e.heard)
	}
	if message["method"] == nil {
		return message
	}
	e.heard = append(e.heard, message)
	if message["id"] != nil {
		e.send(object{"id": message["id"], "result": e.answer(message)})
	}
	return message
}

// answer plays the editor's own model, which delegates once and then says "Streamed."
func (e *editor) answer(request object) any {
	if request["method"] != "isolate/complete" {
		return nil
	}
	e.seen.shape("isolate/complete params", withoutSchemas(request["params"]))
	stream, roles := words(request, "params.stream"), words(request, "params.messages.role")
	switch {
	case len(stream) == 0:
		return object{"tool_calls": []object{{"id": "1", "name": "report", "arguments": json.RawMessage(report)}}}
	case roles[len(roles)-1] == "user":
		return object{"tool_calls": []object{{"id": "1", "name": "delegate", "arguments": object{"goal": "Who pays?"}}}}
	}
	e.send(object{"method": "isolate/completeText", "params": object{"stream": stream[0], "text": "Stre"}})
	return object{"text": "Streamed."}
}

// withoutSchemas empties the schemas of a model's tools, which a release may change.
func withoutSchemas(params any) any {
	for _, tool := range pick(params, "tools") {
		clear(tool.(object)["schema"].(object))
	}
	return params
}

// try returns a request's whole response.
func (e *editor) try(method string, params any) object {
	e.t.Helper()
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	for {
		if message := e.next(method); message["method"] == nil {
			return message
		}
	}
}

func (e *editor) request(method string, params any) any {
	e.t.Helper()
	response := e.try(method, params)
	if response["error"] != nil {
		e.t.Fatalf("%s %v: %v", method, params, response["error"])
	}
	return response["result"]
}

// await returns the params of the server's first message of that method with a value at the path.
func (e *editor) await(method, path string) any {
	e.t.Helper()
	for at := 0; ; at++ {
		for at == len(e.heard) {
			e.next(method)
		}
		if message := e.heard[at]; message["method"] == method && len(pick(message["params"], path)) > 0 {
			e.heard = e.heard[at+1:]
			return message["params"]
		}
	}
}
