package lsp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"isolate-ls/internal/parallel"
)

const (
	maxMessageBytes = 64 << 20
	// envelopeBytes is how much of each end of an oversized message is kept,
	// to tell whom to answer.
	envelopeBytes = 4 << 10
)

// stream frames messages as LSP does. Unlike the library's own stream, it
// refuses a bad message and reads on, where that one drops the connection.
type stream struct {
	in *bufio.Reader
	// refused hears why a message will not be delivered, as soon as that is
	// known; lost then gets what is left of its text.
	refused func(cause error)
	lost    func(remains []byte)
	// ended hears why reading stopped, before running requests have drained.
	ended func(cause error)

	writing sync.Mutex
	out     io.Writer
}

func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := s.readMessage(ctx)
		if err != nil {
			s.ended(err)
		}
		if message != nil || err != nil {
			return message, size, err
		}
	}
}

// readMessage returns neither message nor error after a refusal.
func (s *stream) readMessage(ctx context.Context) (jsonrpc2.Message, int64, error) {
	size, err := s.readHeader()
	if err != nil {
		return nil, 0, err
	}
	if size > maxMessageBytes {
		cause := jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "a message of %d bytes is over the limit of %d MiB", size, maxMessageBytes>>20)
		s.refused(cause)
		remains, err := s.skip(size)
		if err != nil {
			return nil, 0, err
		}
		return nil, 0, s.drop(ctx, remains, cause)
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(s.in, body); err != nil {
		return nil, 0, err
	}
	var message jsonrpc2.Message
	err = parallel.Catch(func() (err error) { message, err = jsonrpc2.DecodeMessage(body); return err })
	if err != nil {
		cause := fmt.Errorf("malformed message: %w", err)
		s.refused(cause)
		return nil, 0, s.drop(ctx, body, cause)
	}
	return message, size, nil
}

// contentLength is not anchored to the start of a line, so that reading
// resumes at the next header after a body whose length was missing.
var contentLength = regexp.MustCompile(`(?i)content-length:[ \t]*(\d{1,18})\s*$`)

func (s *stream) readHeader() (int64, error) {
	size, sawHeader := int64(-1), false
	for {
		line, err := s.in.ReadSlice('\n')
		switch match := contentLength.FindSubmatch(line); {
		case errors.Is(err, bufio.ErrBufferFull):
			sawHeader = true
		case err != nil:
			return 0, err
		case match != nil:
			size, _ = strconv.ParseInt(string(match[1]), 10, 64) // 18 digits always fit
		case len(bytes.TrimSpace(line)) > 0:
			sawHeader = true
		case size >= 0:
			return size, nil
		case sawHeader:
			s.refused(errors.New("a message has no valid Content-Length header"))
			sawHeader = false
		}
	}
}

// skip discards a body and returns its two ends.
func (s *stream) skip(size int64) ([]byte, error) {
	ends := make([]byte, 2*envelopeBytes)
	if _, err := io.ReadFull(s.in, ends[:envelopeBytes]); err != nil {
		return nil, err
	}
	if _, err := io.CopyN(io.Discard, s.in, size-int64(len(ends))); err != nil {
		return nil, err
	}
	_, err := io.ReadFull(s.in, ends[envelopeBytes:])
	return ends, err
}

var (
	idMember     = regexp.MustCompile(`"id"\s*:\s*(-?\d+|"[^"\\]*")`)
	methodMember = regexp.MustCompile(`"method"\s*:\s*"([^"\\]*)"`)
	uriMember    = regexp.MustCompile(`"uri"\s*:\s*("(?:[^"\\]|\\.)*")`)
	replyMember  = regexp.MustCompile(`"(result|error)"\s*:`)
)

// salvage reads one member out of text that is not valid JSON as a whole.
func salvage(member *regexp.Regexp, remains []byte) string {
	if match := member.FindSubmatch(remains); match != nil {
		return string(match[1])
	}
	return ""
}

// drop answers a message that cannot be delivered, unless it is visibly a
// notification or a reply, which take no answer.
func (s *stream) drop(ctx context.Context, remains []byte, cause error) error {
	s.lost(remains)
	rawID, method := salvage(idMember, remains), salvage(methodMember, remains)
	if method != "" && rawID == "" || method == "" && replyMember.Match(remains) {
		return nil
	}
	var id jsonrpc2.ID
	if number, err := strconv.ParseInt(rawID, 10, 64); err == nil {
		id = jsonrpc2.NewNumberID(number)
	} else if text, err := strconv.Unquote(rawID); err == nil {
		id = jsonrpc2.NewStringID(text)
	}
	_, err := s.Write(ctx, jsonrpc2.NewResponse(id, nil, cause))
	return err
}

// Write ignores its context: a cancelled request must still be answered.
func (s *stream) Write(_ context.Context, message jsonrpc2.Message) (int64, error) {
	body := jsonrpc2.AppendMessage(nil, message)
	frame := fmt.Appendf(nil, "Content-Length: %d\r\n\r\n%s", len(body), body)
	s.writing.Lock()
	defer s.writing.Unlock()
	written, err := s.out.Write(frame)
	if err != nil {
		s.ended(err)
	}
	return int64(written), err
}

// Close leaves both ends to the caller of Serve, who owns them.
func (s *stream) Close() error { return nil }

// codec encodes the protocol's union types, which encoding/json cannot. The
// library calls it outside any handler, and would hang up on a panic.
type codec struct{ guard func(func() error) error }

func (c codec) Marshal(value any) (data []byte, err error) {
	err = c.guard(func() (err error) { data, err = protocol.Marshal(value); return err })
	return data, err
}

func (c codec) Unmarshal(data []byte, value any) error {
	return c.guard(func() error { return protocol.Unmarshal(data, value) })
}
