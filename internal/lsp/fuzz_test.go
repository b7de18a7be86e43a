package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"unicode"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/lang"
)

// FuzzFraming checks that any bytes are read to their end, and that all that is
// written back is well formed.
func FuzzFraming(f *testing.F) {
	for _, seed := range []string{
		frame(`{"jsonrpc":"2.0","id":1,"method":"a","params":{}}`), frame(`{"id":"\u0000é","method":`), frame(`[]`),
		"Content-Length: 70000000\r\n\r\n{", "content-length:2\n\n{}x\r\n\r\n", frame(`{"id":99999999999999999999,"error":1}`),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		var output bytes.Buffer
		pipe := func(in io.Reader, out io.Writer, refused func(error)) (err error) {
			s := &stream{in: bufio.NewReader(in), out: out, refused: refused, lost: func([]byte) {}, ended: func(error) {}}
			for err == nil {
				_, _, err = s.Read(t.Context())
			}
			return err
		}
		err := pipe(bytes.NewReader(input), &output, func(cause error) { wantNoPanic(t, cause.Error()) })
		if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("reading ended with %v", err)
		}
		_ = pipe(&output, io.Discard, func(cause error) { t.Errorf("an answer is malformed: %v", cause) })
	})
}

func wantNoPanic(t *testing.T, text string) {
	t.Helper()
	if strings.Contains(text, "internal error") {
		t.Error(text)
	}
}

// FuzzParams gives any params to any method of a server that has a buffer open.
// That is no file, so no job has anywhere to run.
func FuzzParams(f *testing.F) {
	const document = `"textDocument":{"uri":"untitled:a","version":2}`
	const where = `"range":{"start":{"line":3,"character":4294967295},"end":{"line":0,"character":2}}`
	for method := range newServer(Options{}).methods {
		f.Add(method, `{`+document+`,`+where+`,"position":{"line":4,"character":3},"context":{"diagnostics":[]},"query":"?x","id":1}`)
		f.Add(method, `{`+document+`,"contentChanges":[null,{`+where+`,"text":"😀"}],"settings":{"isolate":{"editor_model":[]}}}`)
		f.Add(method, `null`)
	}
	f.Add(protocol.MethodWorkspaceExecuteCommand, `{"command":"isolate.check","arguments":[{"id":"a"}]}`)
	f.Fuzz(func(t *testing.T, method, params string) {
		if !json.Valid([]byte(params)) || method == protocol.MethodExit || namesAFile(params) {
			t.Skip()
		}
		var log bytes.Buffer
		e := start(t, setup{options: Options{Log: &log}})
		e.open("untitled:a", mainSource)
		_ = e.try(method, json.RawMessage(params), nil)
		_ = e.input.Close()
		if err := e.exited(); err != nil || strings.Contains(log.String(), "panic: ") {
			t.Errorf("the server ended with %v, and logged:\n%s", err, &log)
		}
	})
}

// namesAFile keeps the fuzzer from reading this machine's folders, or running a command in one.
func namesAFile(params string) bool {
	return strings.ContainsAny(params, `/\%`) || strings.Contains(strings.ToLower(params), "file")
}

func FuzzPositions(f *testing.F) {
	f.Add("a😀\r\nb\rc\n", "\uFEFFb\n", uint32(0), uint32(2))
	f.Add("\xff\r", "", uint32(9), uint32(9))
	f.Fuzz(func(t *testing.T, text, buffer string, line, character uint32) {
		offset := offsetAt(text, protocol.Position{Line: line, Character: character})
		if again := offsetAt(text, positionAt(text, offset)); again != offset {
			t.Errorf("offset %d comes back as %d", offset, again)
		}
		if r := rangeInBuffer(text, syntax.Span{Start: offset, End: len(text)}, buffer); !holds(r, r.Start) {
			t.Errorf("%v ends before it starts", r)
		}
	})
}

func FuzzSubject(f *testing.F) {
	f.Add(mainSource, uint(30), uint(0), uint(0))
	f.Add("\uFEFF--[[ a ]] '\\' \"\"\" é <!-- # \r", uint(5), uint(9), uint(4))
	f.Fuzz(func(t *testing.T, text string, start, length, language uint) {
		style := commentStyle{lang.All[language%uint(len(lang.All))]}
		from := int(start % uint(len(text)+1))
		subject := subjectAt(text, syntax.Span{Start: from, End: from + int(length%uint(len(text)-from+1))}, style)
		for word := range strings.FieldsSeq(subject) {
			if !strings.Contains(text, word) {
				t.Errorf("%q is not in the text", word)
			}
		}
		if shown := plain(subject); strings.ContainsFunc(shown, unicode.IsControl) || strings.Contains(shown, "](") {
			t.Errorf("%q is not plain", shown)
		}
	})
}

func FuzzEditorsReply(f *testing.F) {
	f.Add([]byte(`{"text":"a","tool_calls":[{"name":"read","arguments":{"path":1}},{"id":"b","arguments":null},null]}`))
	f.Fuzz(func(t *testing.T, reply []byte) {
		message, _ := decodeCompletion(reply)
		for _, call := range message.ToolCalls {
			if call.ID == "" || !json.Valid(call.Arguments) || call.Arguments[0] != '{' {
				t.Errorf("got the call %+v", call)
			}
		}
	})
}
