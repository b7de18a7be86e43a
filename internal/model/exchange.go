package model

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	openai "github.com/sashabaranov/go-openai"
)

const maxReplyBytes = 64 << 20

// exchange is one call of Complete, across its attempts.
type exchange struct {
	*client
	request Request
	key     string
	live    liveText

	// Fixed for an attempt, while parallel calls may be teaching the client.
	completionTokens, streamOptions bool
}

func (x *exchange) begin() {
	x.live = liveText{deliver: x.request.OnText, holdsCalls: len(x.request.Tools) > 0}
	x.completionTokens = x.row.completionTokens || x.wantsCompletionTokens.Load()
	x.streamOptions = x.streams() && !x.refusesStreamOptions.Load()
}

func (x *exchange) streams() bool { return x.request.OnText != nil }

// replyReader builds a reply from whichever kind of body the server sends.
type replyReader interface {
	// document takes a whole JSON body.
	document(body []byte) error
	// event takes the data of one server-sent event, and says if it was the last.
	event(data []byte) (last bool, err error)
	// complete says whether a stream that ends now was whole.
	complete() bool
}

// post sends body to a path under the base URL and feeds the answer to reader.
func (x *exchange) post(ctx context.Context, path string, header http.Header, body []byte, reader replyReader) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, x.base.JoinPath(path).String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = header
	header.Set("Content-Type", "application/json")
	header.Set("User-Agent", "isolate-ls")
	if x.streams() {
		header.Set("Accept", "text/event-stream, application/json")
	}
	response, err := x.http.Do(request)
	if err != nil {
		return connectionFault(x.base.Host, err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode >= http.StatusMultipleChoices {
		// The status tells enough if the body breaks off.
		text, _ := io.ReadAll(io.LimitReader(response.Body, maxFaultBytes))
		return serverFault(response.StatusCode, response.Header, text)
	}
	return readReply(http.MaxBytesReader(nil, response.Body, maxReplyBytes), reader)
}

// readReply goes by the body's first byte, as servers mislabel and ignore "stream".
func readReply(body io.Reader, reader replyReader) error {
	buffered := bufio.NewReader(body)
	first, err := peekPastSpace(buffered)
	if err != nil {
		return readFault(err)
	}
	if first != '{' && first != '[' {
		return readStream(buffered, reader)
	}
	document, err := io.ReadAll(buffered)
	if err != nil {
		return readFault(err)
	}
	var value json.RawMessage
	if err := json.NewDecoder(bytes.NewReader(document)).Decode(&value); errors.Is(err, io.ErrUnexpectedEOF) {
		return cutReply()
	} else if err != nil {
		return malformedReply(err.Error())
	}
	if errorField(value) != nil || first == '[' && bytes.Contains(value, []byte(`"error"`)) {
		return serverFault(http.StatusOK, nil, value)
	}
	return reader.document(value)
}

func peekPastSpace(body *bufio.Reader) (rune, error) {
	for {
		next, _, err := body.ReadRune()
		if err != nil {
			return 0, err
		}
		if next > ' ' && next != '\uFEFF' {
			return next, body.UnreadRune()
		}
	}
}

func readFault(err error) *Error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &Error{Kind: BadReply, Message: "the reply is larger than the limit of 64 MiB", Remedy: "see the server's log"}
	}
	return cutReply()
}

// readStream reads server-sent events. An event is handed on as soon as its
// data is whole JSON, because some servers leave out the blank line after it.
func readStream(body *bufio.Reader, reader replyReader) error {
	var data []byte
	for sawField := false; ; sawField = true {
		line, readErr := body.ReadBytes('\n')
		if readErr != nil && (readErr != io.EOF || len(line) == 0) {
			return endOfStream(readErr, reader)
		}
		field, value, _ := bytes.Cut(bytes.TrimSpace(line), []byte(":"))
		value = bytes.TrimSpace(value)
		switch string(field) {
		case "data":
			startsEvent := len(data) == 0
			if data = append(data, value...); !startsEvent || !json.Valid(data) && string(data) != "[DONE]" {
				continue
			}
		case "error":
			return serverFault(http.StatusOK, nil, value)
		case "":
			if len(data) == 0 || len(bytes.TrimSpace(line)) > 0 {
				continue
			}
		default:
			if !sawField && readErr == nil && !isEventField(field) || !sawField && line[0] == '<' {
				return malformedReply("it is neither JSON nor an event stream")
			}
			continue
		}
		if last, err := dispatchEvent(data, reader); last || err != nil {
			return err
		}
		data = nil
	}
}

func isEventField(field []byte) bool {
	return string(field) == "event" || string(field) == "id" || string(field) == "retry"
}

func dispatchEvent(data []byte, reader replyReader) (last bool, err error) {
	switch {
	case string(data) == "[DONE]":
		return true, endOfStream(io.EOF, reader)
	case !json.Valid(data):
		return true, malformedReply("an event is not JSON")
	case errorField(data) != nil:
		return true, serverFault(http.StatusOK, nil, data)
	}
	return reader.event(data)
}

func endOfStream(cause error, reader replyReader) error {
	if fault := readFault(cause); fault.retries == 0 || !reader.complete() {
		return fault
	}
	return nil
}

// doerFunc is go-openai's hook between encoding a request and decoding its reply.
type doerFunc func(*http.Request) (*http.Response, error)

func (f doerFunc) Do(request *http.Request) (*http.Response, error) { return f(request) }

// openAIClient returns a go-openai client whose requests pass through send.
// send gets the encoded request's fields, to add those that the library lacks,
// and returns one plain JSON document for it to decode, even from a stream:
// the library's own stream reader misses errors and cut bodies.
func (x *exchange) openAIClient(send func(path string, header http.Header, fields object) (any, error)) *openai.Client {
	config := openai.DefaultConfig(x.key)
	config.BaseURL = "" // post adds it, keeping any query
	config.HTTPClient = doerFunc(func(request *http.Request) (*http.Response, error) {
		var fields object
		if err := json.NewDecoder(request.Body).Decode(&fields); err != nil {
			return nil, err
		}
		reply, err := send(request.URL.Path, request.Header, fields)
		if err != nil {
			return nil, err
		}
		document, err := json.Marshal(reply)
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(document))}, err
	})
	return openai.NewClientWithConfig(config)
}
