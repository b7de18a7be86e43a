package mcp

import (
	"cmp"
	"context"
	"io"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

const (
	secret = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	quote  = "delay = min(delay*2, p.maxDelay)"
	poolGo = "package net\n\nfunc (p *Pool) redial(delay int) int {\n\t" + quote + "\n\treturn delay\n}\n\nfunc dial(p *Pool) { p.redial(1) }\n"
	keysGo = "package net\n\nconst uploadToken = \"ghp_" + secret + "\"\n"
)

var (
	reports = modeltest.Calls(modeltest.Call("report", `{"answer": "It doubles.", "findings": [{"path": "net/pool.go", "quote": "`+quote+`", "why": "It can overflow.", "severity": "high"}]}`))
	reads   = modeltest.Calls(modeltest.Call("read", `{"path": "net/pool.go"}`))
)

type object = map[string]any

// A client is the SDK's, connected to Serve by pipes.
type client struct {
	*sdk.ClientSession
	sdk   *sdk.Client
	t     *testing.T
	root  string
	model *modeltest.Server
	steps chan string
	// hangUp closes the server's input, and ended is closed when Serve has returned.
	hangUp func() error
	ended  chan struct{}
}

// connect names a model only if there is a script.
func connect(t *testing.T, options Options, script func(modeltest.Request) modeltest.Reply) *client {
	c := &client{t: t, steps: make(chan string, 100), ended: make(chan struct{})}
	c.root = workspacetest.Write(t, map[string]string{"net/pool.go": poolGo, "net/keys.go": keysGo, "ui/paint.py": "def paint_border():\n    pass\n"})
	env := map[string]string{"XDG_CACHE_HOME": t.TempDir(), "XDG_STATE_HOME": t.TempDir()}
	if script != nil {
		c.model = modeltest.NewServer(t, script)
		env["ISOLATE_MODEL"], env["ISOLATE_BASE_URL"] = "scripted", c.model.URL
	}
	options.Log = func(line string) { t.Log(line) }
	if options.Engine == nil {
		options.Engine = func(root string) (*engine.Engine, error) {
			return engine.New(engine.Options{Root: cmp.Or(root, c.root), Getenv: func(name string) string { return env[name] }})
		}
	}
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	go func() {
		defer close(c.ended)
		if err := Serve(t.Context(), in, out, options); err != nil {
			t.Error(err)
		}
		_ = out.Close()
	}()
	t.Cleanup(func() { _ = toServer.Close(); <-c.ended })
	var err error
	c.hangUp = toServer.Close
	c.sdk = sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, told *sdk.ProgressNotificationClientRequest) { c.steps <- told.Params.Message },
	})
	c.ClientSession, err = c.sdk.Connect(t.Context(), &sdk.IOTransport{Reader: fromServer, Writer: toServer}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// call returns a tool's text, which for a tool's error starts with "error: ".
func (c *client) call(name string, arguments any) string {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: name, Arguments: arguments})
	if err != nil || len(result.Content) != 1 || result.StructuredContent != nil {
		c.t.Fatalf("%s gave %+v, %v; want one text", name, result, err)
	}
	text := result.Content[0].(*sdk.TextContent).Text
	if result.IsError {
		return "error: " + text
	}
	return text
}

func (c *client) expect(text string, parts ...string) {
	c.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			c.t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// stalling reads once, then hands over each request and waits for release or a hang-up.
func stalling(asked chan<- modeltest.Request, release <-chan struct{}) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		if request.Turn == 0 {
			return reads
		}
		asked <- request
		select {
		case <-release:
		case <-request.Context.Done():
		}
		return reports
	}
}
