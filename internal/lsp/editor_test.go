package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// The fake editor speaks plain JSON rather than the protocol package's types,
// so that the tests see what is on the wire.
type object = map[string]any

// patience only ends a test that would otherwise hang.
const patience = 60 * time.Second

// setup describes an editor and its server. The zero value is a capable editor
// with no folder and no model.
type setup struct {
	folders []string
	// home lets two servers share their state.
	home string
	// initialize adds to, or replaces, the members of the initialize request.
	initialize    object
	uninitialized bool
	options       Options
	// replies answer the server's requests, by method.
	replies map[string]func(params json.RawMessage) (any, error)
	adjust  func(*server)
}

var fullCapabilities = object{
	"window":    object{"workDoneProgress": true, "showDocument": object{"support": true}},
	"workspace": object{"configuration": true, "workspaceFolders": true},
	"textDocument": object{
		"publishDiagnostics": object{"relatedInformation": true},
		"codeAction":         object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{}}}},
	},
}

type editor struct {
	t      *testing.T
	conn   jsonrpc2.Conn
	server *server
	input  io.WriteCloser // the server's standard input
	exited func() error   // waits for Serve to return

	mu       sync.Mutex
	received []received
	arrived  chan struct{} // closed and replaced at each message
	markers  map[string][]diagnostic
}

type received struct {
	method string
	params json.RawMessage
	taken  bool
}

type position struct{ Line, Character int }

type span struct{ Start, End position }

type location struct {
	URI   string
	Range span
}

type diagnostic struct {
	Range                 span
	Severity              int
	Source, Code, Message string
	RelatedInformation    []struct {
		Location location
		Message  string
	}
}

// launch starts a server on pipes, and returns the editor's ends.
func launch(t *testing.T, with setup) (s *server, input io.WriteCloser, output io.Reader, exited func() error) {
	t.Helper()
	home := cmp.Or(with.home, t.TempDir())
	with.options.Getenv = func(name string) string {
		switch {
		case name == "HOME" || name == "USERPROFILE":
			return home
		case strings.HasPrefix(name, "XDG_"):
			return filepath.Join(home, name)
		}
		return ""
	}
	s = newServer(with.options)
	s.timing = timing{prompt: patience, reply: patience, peer: patience, drain: patience, parentCheck: 10 * time.Millisecond}
	if with.adjust != nil {
		with.adjust(s)
	}
	serverIn, input := io.Pipe()
	output, serverOut := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- s.serve(context.Background(), serverIn, serverOut)
		_ = serverOut.Close()
	}()
	exited = sync.OnceValue(func() error {
		select {
		case err := <-done:
			return err
		case <-time.After(patience / 2):
			t.Error("the server did not exit")
			return nil
		}
	})
	t.Cleanup(func() {
		_ = input.Close()
		_ = exited()
	})
	return s, input, output, exited
}

func start(t *testing.T, with setup) *editor {
	t.Helper()
	e := &editor{t: t, arrived: make(chan struct{}), markers: map[string][]diagnostic{}}
	var output io.Reader
	e.server, e.input, output, e.exited = launch(t, with)
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{output, e.input}))
	e.conn.Go(context.Background(), func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		method, params := strings.Clone(request.Method()), json.RawMessage(slices.Clone(request.Params()))
		e.receive(method, params)
		if request.IsCall() {
			jsonrpc2.Async(ctx)
		}
		if reply, ok := with.replies[method]; ok {
			return reply(params)
		}
		if method == "window/showDocument" {
			return object{"success": true}, nil
		}
		return nil, nil
	})
	if with.uninitialized {
		return e
	}
	params := object{"processId": nil, "rootUri": nil, "capabilities": fullCapabilities, "workspaceFolders": folderList(with.folders...)}
	for name, value := range with.initialize {
		params[name] = value
	}
	e.call("initialize", params, nil)
	e.notify("initialized", object{})
	return e
}

func folderList(dirs ...string) []object {
	list := []object{}
	for _, dir := range dirs {
		list = append(list, object{"uri": uri.File(dir), "name": filepath.Base(dir)})
	}
	return list
}

func fileURI(root, rel string) string { return string(uri.File(filepath.Join(root, rel))) }

func (e *editor) receive(method string, params json.RawMessage) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if method == "textDocument/publishDiagnostics" {
		published := decode[struct {
			URI         string
			Diagnostics []diagnostic
		}](e.t, params)
		if e.markers[published.URI] = published.Diagnostics; len(published.Diagnostics) == 0 {
			delete(e.markers, published.URI)
		}
	}
	e.received = append(e.received, received{method: method, params: params})
	close(e.arrived)
	e.arrived = make(chan struct{})
}

func decode[T any](t *testing.T, raw json.RawMessage) (value T) {
	t.Helper()
	if err := json.Unmarshal(raw, &value); err != nil {
		t.Errorf("decoding %s: %v", raw, err)
	}
	return value
}

// await returns the first message, not awaited before, that holds every fragment.
func (e *editor) await(method string, fragments ...string) json.RawMessage {
	e.t.Helper()
	timeout := time.After(patience)
	for {
		e.mu.Lock()
		arrived := e.arrived
		for i, m := range e.received {
			if !m.taken && m.matches(method, fragments) {
				e.received[i].taken = true
				e.mu.Unlock()
				return m.params
			}
		}
		e.mu.Unlock()
		select {
		case <-arrived:
		case <-timeout:
			e.t.Fatalf("no %s with %q came; got:\n%s", method, fragments, e.transcript())
		}
	}
}

func (m received) matches(method string, fragments []string) bool {
	lacks := func(fragment string) bool { return !strings.Contains(string(m.params), fragment) }
	return m.method == method && !slices.ContainsFunc(fragments, lacks)
}

// settle waits until every job has ended and all that it sent has arrived.
func (e *editor) settle() {
	e.t.Helper()
	e.call("workspace/symbol", object{"query": ""}, nil)
	<-e.server.tasks.idle()
	e.call("workspace/symbol", object{"query": ""}, nil)
}

// expect settles, then checks how many such messages came in all.
func (e *editor) expect(want int, method string, fragments ...string) {
	e.t.Helper()
	e.settle()
	e.mu.Lock()
	got := len(slices.DeleteFunc(slices.Clone(e.received), func(m received) bool { return !m.matches(method, fragments) }))
	e.mu.Unlock()
	if got != want {
		e.t.Errorf("got %d of %s with %q, want %d, in:\n%s", got, method, fragments, want, e.transcript())
	}
}

func (e *editor) transcript() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	var text strings.Builder
	for _, m := range e.received {
		text.WriteString(m.method + " " + string(m.params) + "\n")
	}
	return text.String()
}

func (e *editor) markersOf(address string) []diagnostic {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.markers[address]
}

func (e *editor) try(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var raw json.RawMessage
	if _, err := e.conn.Call(ctx, method, params, &raw); err != nil || result == nil {
		return err
	}
	return json.Unmarshal(raw, result)
}

func (e *editor) call(method string, params, result any) {
	e.t.Helper()
	if err := e.try(method, params, result); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
}

func (e *editor) notify(method string, params any) {
	e.t.Helper()
	if err := e.conn.Notify(context.Background(), method, params); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
}

func wantError(t *testing.T, err error, code jsonrpc2.Code, fragment string) {
	t.Helper()
	var coded *jsonrpc2.Error
	if !errors.As(err, &coded) || coded.Code != code || !strings.Contains(coded.Message, fragment) {
		t.Errorf("got error %#v, want code %d and %q", err, code, fragment)
	}
}

func wireRange(r span) object {
	return object{
		"start": object{"line": r.Start.Line, "character": r.Start.Character},
		"end":   object{"line": r.End.Line, "character": r.End.Character},
	}
}

func cursor(line, character int) span {
	return span{position{line, character}, position{line, character}}
}

func (e *editor) open(address, text string) {
	e.t.Helper()
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": address, "languageId": "go", "version": 1, "text": text}})
}

func (e *editor) edit(address string, r span, text string) {
	e.t.Helper()
	e.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": address, "version": 2},
		"contentChanges": []object{{"range": wireRange(r), "text": text}},
	})
}

type codeAction struct {
	Title, Kind string
	Command     struct {
		Command   string
		Arguments []object
	}
}

func actionParams(address string, r span, context object) object {
	context["diagnostics"] = []any{}
	return object{"textDocument": object{"uri": address}, "range": wireRange(r), "context": context}
}

func (e *editor) actions(address string, r span, context object) (actions []codeAction) {
	e.t.Helper()
	e.call("textDocument/codeAction", actionParams(address, r, context), &actions)
	return actions
}

// command runs isolate.find, which returns at once.
func (e *editor) command(argument object) {
	e.t.Helper()
	e.call("workspace/executeCommand", object{"command": "isolate.find", "arguments": []any{argument}}, nil)
}

type found struct {
	Locations []location
	Result    struct {
		Schema   int
		Status   string
		Findings []struct{ Path, Symbol string }
		Receipt  struct{ Depth string }
	}
}

func (f found) symbols() (names []string) {
	for _, finding := range f.Result.Findings {
		names = append(names, finding.Symbol)
	}
	return names
}

// find sends isolate/find, which waits.
func (e *editor) find(params object) (response found) {
	e.t.Helper()
	e.call("isolate/find", params, &response)
	return response
}

// jumped waits for window/showDocument, and checks where it goes.
func (e *editor) jumped(address string, want position) {
	e.t.Helper()
	got := decode[struct {
		URI       string
		Selection span
	}](e.t, e.await("window/showDocument"))
	if got.URI != address || got.Selection.Start != want {
		e.t.Errorf("jumped to %+v, want %s at %+v", got, address, want)
	}
}
