package model

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
)

// replyReader builds a reply from whichever kind of body the server sends.
type replyReader interface {
	// document takes a whole JSON body.
	document(body []byte) error
	// event takes the data of one server-sent event, and says if it was the last.
	event(data []byte) (last bool, err error)
	// complete says whether a stream that ends now was whole.
	complete() bool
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

// readStream reads server-sent events. An event of one line is handed on at
// once, because some servers leave out the blank line after it.
func readStream(body *bufio.Reader, reader replyReader) error {
	var data []byte
	for first := true; ; first = false {
		line, err := body.ReadBytes('\n')
		if err != nil && (err != io.EOF || len(line) == 0) {
			return endOfStream(err, reader)
		}
		field, value, hasColon := bytes.Cut(bytes.TrimSpace(line), []byte(":"))
		value = bytes.TrimSpace(value)
		whole := len(field) == 0 && !hasColon && len(data) > 0
		switch string(field) {
		case "data":
			whole = len(data) == 0 && (json.Valid(value) || string(value) == streamEnd)
			data = append(data, value...)
		case "error":
			return serverFault(http.StatusOK, nil, value)
		case "", "event", "id", "retry":
		default:
			if first {
				return malformedReply("it is neither JSON nor an event stream")
			}
		}
		if whole {
			if last, err := dispatchEvent(data, reader); last || err != nil {
				return err
			}
			data = nil
		}
	}
}

const streamEnd = "[DONE]"

func dispatchEvent(data []byte, reader replyReader) (last bool, err error) {
	switch {
	case string(data) == streamEnd:
		return true, endOfStream(io.EOF, reader)
	case !json.Valid(data):
		return true, malformedReply("an event is not JSON")
	case errorField(data) != nil:
		return true, serverFault(http.StatusOK, nil, data)
	}
	return reader.event(data)
}

func endOfStream(cause error, reader replyReader) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](cause); tooLarge || !reader.complete() {
		return readFault(cause)
	}
	return nil
}
