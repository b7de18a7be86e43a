// Package lsp is the language-server front end: it mirrors the editor's buffers,
// and translates between the protocol and a session.
//
// Messages are handled one at a time, in the order sent. A handler that would
// wait first copies what it needs, then returns a deferred answer or starts a
// background job, so that typing and the code action menu never stall.
package lsp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"isolate-ls/internal/chat"
	"isolate-ls/internal/config"
	"isolate-ls/internal/session"
)

// Options are what the command line decides about a server.
type Options struct {
	Version string
	Getenv  func(string) string
	// Overrides are settings stronger than the editor's.
	Overrides []config.Layer
	// Log receives notes on protocol faults. It may be nil.
	Log io.Writer
}

// timing gathers the server's waits.
type timing struct {
	// prompt is how soon an answer must come for the cursor to jump to it.
	prompt time.Duration
	// reply is how long the editor may take over a request that needs no person.
	reply time.Duration
	// peer is how long the editor's other servers may take over a definition.
	peer time.Duration
	// pause is how long edits must rest before markers follow them.
	pause time.Duration
	// drain is how long cancelled jobs may delay the exit.
	drain       time.Duration
	parentCheck time.Duration
}

type server struct {
	options Options
	timing  timing
	log     *log.Logger
	conn    jsonrpc2.Conn
	methods map[string]handler

	// lifetime ends when Serve should return; work ends earlier, at shutdown.
	lifetime, work context.Context
	stopWork       context.CancelFunc
	stopLifetime   context.CancelFunc
	stopOnce       sync.Once
	stopCause      error

	// Only handlers, which run one at a time, write these. client is constant
	// after initialize.
	phase    phase
	client   capabilities
	settings editorSettings

	documents documents
	session   *session.Session
	markers   markers
	chats     chat.Sessions
	streams   sync.Map // stream ID → *textStream
	cancels   sync.Map // request ID or progress token → context.CancelFunc
	said      sync.Map // the messages that are shown only once

	tasks tasks
}

// Serve speaks LSP on in and out until the editor exits, its input ends, its
// process disappears or ctx is cancelled. A read of in may still be pending when
// it returns. A nil error means that the process should exit with status 0.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	return newServer(options).serve(ctx, in, out)
}

func newServer(options Options) *server {
	if options.Log == nil {
		options.Log = io.Discard
	}
	if options.Getenv == nil {
		options.Getenv = os.Getenv
	}
	s := &server{
		options:   options,
		timing:    timing{prompt: 3 * time.Second, reply: 2 * time.Second, peer: time.Second, pause: 150 * time.Millisecond, drain: 2 * time.Second, parentCheck: time.Second},
		log:       log.New(options.Log, "isolate-ls: ", 0),
		documents: documents{open: map[uri.URI]document{}},
	}
	s.methods = s.methodTable()
	return s
}

func (s *server) serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s.lifetime, s.stopLifetime = context.WithCancel(ctx)
	s.work, s.stopWork = context.WithCancel(s.lifetime)
	s.session = session.New(s.work, s, s.options.Getenv, s.timing.pause)
	transport := &stream{in: bufio.NewReader(in), out: out, refused: s.messageRefused, lost: s.messageLost, ended: s.streamEnded}
	s.conn = jsonrpc2.NewConn(transport, jsonrpc2.WithCodec(codec{s.guard}))
	s.conn.Go(s.lifetime, s.dispatch)

	<-s.lifetime.Done()
	s.stop(nil)
	s.closeChats(func(*chat.Hosted) bool { return true })
	s.drain()
	s.session.Engines.Close()
	return s.stopCause
}

// stop ends the server. The first cause given is the one Serve returns.
func (s *server) stop(cause error) {
	s.stopOnce.Do(func() { s.stopCause = cause })
	s.stopLifetime()
}

func (s *server) streamEnded(cause error) {
	if errors.Is(cause, io.EOF) {
		s.stop(nil)
		return
	}
	s.stop(fmt.Errorf("the connection to the editor broke: %w", cause))
}
