//go:build unix

package safety_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"strconv"
	"strings"
	"testing"
)

// A client speaks JSON-RPC to the program: LSP's frames, or else MCP's lines.
type client struct {
	*rig
	in      io.Writer
	out     *bufio.Reader
	framed  bool
	calls   int
	process *os.Process
}

func (r *rig) serve(argument string) *client {
	r.Helper()
	server := r.command(argument)
	in, err := server.StdinPipe()
	r.must(err)
	out, err := server.StdoutPipe()
	r.must(err)
	r.must(server.Start())
	r.Cleanup(func() { _ = server.Wait() }) // the test's context has ended it
	return &client{rig: r, in: in, out: bufio.NewReader(out), framed: argument == "--stdio", process: server.Process}
}

func (c *client) send(message object) {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	c.must(err)
	text := string(body) + "\n"
	if c.framed {
		text = fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(text), text)
	}
	_, err = io.WriteString(c.in, text)
	c.must(err)
}

func (c *client) receive() ([]byte, error) {
	if !c.framed {
		return c.out.ReadBytes('\n')
	}
	header, err := textproto.NewReader(c.out).ReadMIMEHeader()
	c.must(err)
	size, _ := strconv.Atoi(header.Get("Content-Length"))
	return io.ReadAll(io.LimitReader(c.out, int64(size)))
}

// call returns the whole response, be it a result or an error.
func (c *client) call(method string, params object) string {
	c.calls++
	c.send(object{"id": c.calls, "method": method, "params": params})
	for {
		body, err := c.receive()
		c.must(err)
		var message struct{ ID, Method any }
		c.must(json.Unmarshal(body, &message))
		if message.Method == nil && message.ID == float64(c.calls) {
			return string(body)
		}
	}
}

// toolCalls aim each of the tools for another agent at the whole workspace, and at what is hidden.
func toolCalls() []object {
	calls := []object{
		{"name": "find", "arguments": object{"query": question + " " + token("asked"), "depth": "index"}},
		{"name": "ask", "arguments": object{"question": question}},
		{"name": "review", "arguments": object{"diff": "HEAD~:.aws..HEAD:private"}},
		{"name": "review", "arguments": object{}}, {"name": "map", "arguments": object{}},
	}
	for _, path := range []string{".env", "build", "private", ".git", "out.go", "env.go", "guide.md", "compose.yml"} {
		calls = append(calls, object{"name": "map", "arguments": object{"path": path}},
			object{"name": "ask", "arguments": object{"question": "what is in it", "path": path}})
	}
	return calls
}

func TestNothingLeaksOverMCP(t *testing.T) {
	t.Parallel()
	c := plant(t).spy(t).serve("mcp")
	c.call("initialize", object{"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "test", "version": "1"}})
	c.send(object{"method": "notifications/initialized"})
	var answers strings.Builder
	for _, call := range toolCalls() {
		answers.WriteString(c.call("tools/call", call))
	}
	c.wantOnlyBeacons(answers.String())
	c.wantOnlyBeacons(c.sent())

	c.Write(files{"later.go": "package pool\n\nfunc Later(CANARYlater int) {}\n"})
	c.run("confirm", c.result(c.run("--query", "Later", "--format", "json")).Findings[0].ID)
	c.Write(files{".gitignore": visible[".gitignore"] + "later.go\n"})
	if checked := c.call("tools/call", object{"name": "check"}); !strings.Contains(checked, "stale") || mark.MatchString(checked) {
		t.Errorf("a verdict on a file that is now ignored: %s", checked)
	}
}

func TestNothingLeaksFromAnEditor(t *testing.T) {
	t.Parallel()
	c := plant(t).spy(t).serve("--stdio")
	c.call("initialize", object{"rootUri": "file://" + c.Root, "capabilities": object{}})
	c.send(object{"method": "initialized", "params": object{}})
	buffers := files{"pool.go": visible["pool.go"] + "// BEACONunsaved " + token("unsaved") + "\n"}
	for _, name := range []string{".env", "new/.env.local", "build/new.go", "private/new.go", ".git/new.go", "out.go", "env.go", "outdir/new.go", "../new.go"} {
		buffers[name] = namesake("CANARYbuffer")
	}
	for name, text := range buffers {
		c.send(object{"method": "textDocument/didOpen", "params": object{
			"textDocument": object{"uri": "file://" + c.path(name), "languageId": "go", "version": 1, "text": text},
		}})
	}
	selection := func(line, from, to int) object {
		return object{"start": object{"line": line, "character": from}, "end": object{"line": line, "character": to}}
	}
	for name := range buffers {
		selected := object{"uri": "file://" + c.path(name), "query": "CANARYbuffer", "range": selection(3, 12, 24), "depth": "quick"}
		if name == "pool.go" {
			selected["query"], selected["range"] = "CANARYinline", selection(4, 14, 26)
		}
		c.call("isolate/find", selected)
		c.call("isolate/review", object{"uri": selected["uri"], "range": selected["range"]})
		c.call("isolate/chat", object{"uri": selected["uri"], "range": selected["range"], "text": "explain this", "token": 1, "name": "one"})
	}
	c.call("isolate/review", object{"diff": "HEAD"})
	c.wantOnlyBeacons(c.call("isolate/tool", toolCalls()[0]) + c.call("isolate/tool", toolCalls()[1]))
	if beacons := strings.Join(c.wantOnlyBeacons(c.sent()), " "); !strings.Contains(beacons, "BEACONunsaved") {
		t.Errorf("no buffer was sent, only %s", beacons)
	}
}
