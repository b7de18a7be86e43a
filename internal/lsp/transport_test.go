package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/verdict"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/result"
)

func frame(body string) string {
	return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body)
}

// exchange sends raw text between an initialize and a last request. It returns
// what the server sent between its answers to those two.
func exchange(t *testing.T, text string) string {
	t.Helper()
	_, input, output, _ := launch(t, setup{})
	go func() {
		_, _ = io.WriteString(input, frame(`{"jsonrpc":"2.0","id":"first","method":"initialize","params":{"capabilities":{}}}`))
		_, _ = io.WriteString(input, text)
		_, _ = io.WriteString(input, frame(`{"jsonrpc":"2.0","id":"last","method":"shutdown"}`))
		_ = input.Close()
	}()
	reader := textproto.NewReader(bufio.NewReader(output))
	var between []string
	for {
		header, err := reader.ReadMIMEHeader()
		if err != nil {
			t.Fatalf("the server stopped after %q: %v", between, err)
		}
		size, _ := strconv.Atoi(header.Get("Content-Length"))
		body := make([]byte, size)
		if _, err := io.ReadFull(reader.R, body); err != nil || !json.Valid(body) {
			t.Fatalf("the server sent %q: %v", body, err)
		}
		if strings.Contains(string(body), `"id":"last","result":null`) {
			return strings.Join(between[1:], "\n")
		}
		between = append(between, string(body))
	}
}

func TestBadMessageEndsOnlyItself(t *testing.T) {
	open := frame(`{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:///a.go","languageId":"go","version":1,"text":"x"}}}`)
	huge := strings.Repeat("x", maxMessageBytes)
	for _, test := range []struct{ name, text, want string }{
		{"not JSON", frame(`hello`), `"id":null,"error":{"code":-32700`},
		{"empty", frame(``), `"id":null,"error":{"code":-32700`},
		{"cut short", frame(`{"jsonrpc":"2.0","id":7,"method":"isolate/find","params":{`), `"id":7,"error":{"code":-32700`},
		{"batch", frame(`[]`), `"code":-32600`},
		{"no length", "Content-Length: many\r\n\r\n{}", "no valid Content-Length"},
		{"endless header", strings.Repeat("y", 1<<16) + "\r\n\r\n", "no valid Content-Length"},
		{"other headers", "Content-Type: application/vscode-jsonrpc\r\n" + frame(`{"jsonrpc":"2.0","id":7,"method":"workspace/symbol","params":{"query":"x"}}`), `"id":7,"result":[]`},
		{"unknown request", frame(`{"jsonrpc":"2.0","id":7,"method":"textDocument/definition"}`), `"id":7,"error":{"code":-32601`},
		{"unknown notification", frame(`{"jsonrpc":"2.0","method":"$/unknown"}`), ""},
		{"reply to nothing", frame(`{"jsonrpc":"2.0","id":99,"result":null}`), ""},
		{"no params", frame(`{"jsonrpc":"2.0","id":7,"method":"isolate/find"}`), `"id":7,"error":{"code":-32602`},
		{"wrong params", frame(`{"jsonrpc":"2.0","id":7,"method":"isolate/find","params":{"query":3}}`), `"id":7,"error":{"code":-32602`},
		{"wrong notification params", frame(`{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":3}}`), ""},
		{"wrong edit", open + frame(`{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDocument":{"uri":"file:///a.go"},"contentChanges":3}}`), "an edit to a.go"},
		{"oversized request", frame(`{"jsonrpc":"2.0","method":"isolate/find","params":{"query":"` + huge + `"},"id":"big"}`), `"id":"big","error":{"code":-32600,"message":"a message of 67108938 bytes is over the limit of 64 MiB"`},
		{"oversized edit", open + frame(`{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"contentChanges":[{"text":"`+huge+`"}],"textDocument":{"uri":"file:///a.go"}}}`), "an edit to a.go"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := exchange(t, test.text); !strings.Contains(got, test.want) || test.want == "" && got != "" {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestOversizedMessageIsRefusedBeforeItsBodyComes(t *testing.T) {
	e := start(t, setup{})
	e.settle()
	_, _ = io.WriteString(e.input, "Content-Length: 999999999999\r\n\r\n")
	e.await("window/showMessage", "over the limit of 64 MiB")
}

type unencodable struct{}

func (unencodable) MarshalJSON() ([]byte, error) { panic("in the encoder") }

func TestPanicEndsOnlyItsRequest(t *testing.T) {
	e := start(t, setup{folders: []string{project(t)}, adjust: func(s *server) {
		s.methods["test/handler"] = func([]byte) (any, error) { panic("in the handler") }
		s.methods["test/encoder"] = func([]byte) (any, error) { return wire{unencodable{}}, nil }
		s.methods["test/goroutine"] = func([]byte) (any, error) {
			return deferred(func(context.Context) (any, error) {
				var group parallel.Group
				group.Go(func() error { panic("in the goroutine") })
				return nil, group.Wait()
			}), nil
		}
		s.methods["test/job"] = func([]byte) (any, error) {
			j, err := s.session.NewJob(&job.Spec{}, &panicking{}, job.Cursor{File: filepath.Join(t.TempDir(), "a.go")})
			if err != nil {
				return nil, err
			}
			s.startJob(j)
			return nil, nil
		}
	}})
	for _, place := range []string{"handler", "encoder", "goroutine"} {
		e.notify("test/"+place, nil)
		wantError(t, e.try("test/"+place, nil, nil), jsonrpc2.InternalError, "internal error: in the "+place)
	}
	e.call("test/job", nil, nil)
	e.expect(1, "window/showMessage", "internal error: in the job")
	e.expect(1, "$/progress", `"end"`, "Failed")
	if got := e.find(object{"query": "nextDelay"}).symbols(); len(got) == 0 || got[0] != "nextDelay" {
		t.Errorf("a later find gave %q", got)
	}
}

type panicking struct{ verdict.Check }

func (*panicking) Run(context.Context, job.Env) (*result.Result, error) { panic("in the job") }
