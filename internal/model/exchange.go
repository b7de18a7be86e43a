package model

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"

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
	completionTokens, streamOptions, encryptedReasoning bool
	// sentReasoningField says that this attempt sends back a "reasoning" field.
	sentReasoningField bool
	droppedThinking    bool
	// connected says that some attempt had a connection to write the request to.
	connected atomic.Bool
}

// attempt sends the request once.
func (x *exchange) attempt(ctx context.Context) (Reply, error) {
	x.sentReasoningField = false
	x.live = liveText{deliver: x.request.OnText, holdsCalls: len(x.request.Tools) > 0}
	x.completionTokens = x.provider.completionTokens || x.wantsCompletionTokens.Load()
	x.streamOptions = x.streams() && !x.refusesStreamOptions.Load()
	x.encryptedReasoning = !x.refusesEncryptedReasoning.Load()
	if err := x.checkNotRelayed(ctx, x.key); err != nil {
		return Reply{}, err
	}
	return wireFormats[x.provider.api](ctx, x)
}

func (x *exchange) streams() bool { return x.request.OnText != nil }

// post sends body to a path under the base URL and feeds the answer to reader.
func (x *exchange) post(ctx context.Context, path string, header http.Header, body []byte, reader replyReader) error {
	if x.request.OnBody != nil {
		if err := x.request.OnBody(body); err != nil {
			return err
		}
	}
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { x.connected.Store(true) }})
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
