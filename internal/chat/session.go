package chat

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"sync"
	"time"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/model"
)

// ErrBusy refuses a Send while another is under way.
var ErrBusy = errors.New("the chat is still answering: wait, or cancel that turn")

// Options choose a session's first conversation.
type Options struct {
	// Name resumes that conversation, or starts it. Empty, a new one is named by the time.
	Name string
	// From is a note, absolute or root-relative, that a new conversation starts from.
	From string
	// Inline gives a new conversation the read tools itself, and no delegation.
	Inline bool
}

// A Session is the one writer of a conversation, until /compact, /new or
// /resume moves it to another. It is safe for concurrent use.
type Session struct {
	life  context.Context
	close context.CancelFunc

	// nameMu guards the pointer to the conversation against Name.
	nameMu sync.Mutex
	// sending guards all below.
	sending      sync.Mutex
	conversation *conversation
	claim        *claim
	// notices wait for someone to show them to.
	notices []string
	// model is kept while its engine lasts, with what it has learnt of its server.
	model   model.Model
	modelOf *engine.Engine
}

// Open contacts nothing, and stores nothing but a note until something is sent.
// It fails if no model is named, or if another session holds the conversation.
func Open(e *engine.Engine, options Options) (*Session, error) {
	s := &Session{}
	if _, err := s.modelFor(e); err != nil {
		return nil, err
	}
	var first *held
	if options.From != "" {
		note, err := readNote(context.Background(), e, options.From)
		if err != nil {
			return nil, err
		}
		first = &held{Text: note}
	}
	if err := s.moveTo(e, options, first); err != nil {
		return nil, err
	}
	s.life, s.close = context.WithCancel(context.Background())
	return s, nil
}

func (s *Session) modelFor(e *engine.Engine) (model.Model, error) {
	if s.modelOf != e {
		m, err := Model(e)
		if err != nil {
			return nil, err
		}
		s.model, s.modelOf = m, e
	}
	return s.model, nil
}

// moveTo lets go of the present conversation only once it holds the next, which
// must be new if it is to start with something.
func (s *Session) moveTo(e *engine.Engine, options Options, first *held) error {
	name := cmp.Or(options.Name, time.Now().Format("0102-1504-")+strings.ToLower(rand.Text()[:4]))
	claim, err := claimOn(e, name)
	if err != nil {
		return err
	}
	c, err := load(e, name)
	switch {
	case err != nil:
	case c.journal.size == 0:
		if c.inline = options.Inline; first != nil {
			err = c.add(record{Held: first})
		}
	case first != nil:
		err = job.BadInput("the conversation %s exists, and only a new one can start from a note: use another name", name)
	case options.Inline && !c.inline:
		err = job.BadInput("the conversation %s was not started inline, and its tools are frozen: use another name", name)
	}
	if err != nil {
		return errors.Join(err, claim.release())
	}
	if c.journal.torn {
		s.notices = append(s.notices, "The last record of "+name+" was cut short, and is left out.")
	}
	if c.successor != "" {
		s.notices = append(s.notices, "This is the whole of "+name+". It was compacted into "+c.successor+".")
	}
	if s.claim != nil {
		err = s.claim.release()
	}
	s.nameMu.Lock()
	defer s.nameMu.Unlock()
	s.conversation, s.claim = c, claim
	return err
}

// Name returns the name of the conversation that is held now.
func (s *Session) Name() string {
	s.nameMu.Lock()
	defer s.nameMu.Unlock()
	return s.conversation.name
}

// Send runs one turn or command with the workspace's present engine. It calls
// show one event at a time, and never after it returns. Cancelling ctx ends the
// turn only. After any error the session can go on.
func (s *Session) Send(ctx context.Context, e *engine.Engine, input Input, show func(Event)) error {
	if !s.sending.TryLock() {
		return ErrBusy
	}
	defer s.sending.Unlock()
	if s.life.Err() != nil {
		return errors.New("the chat is closed")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	x := &exchange{session: s, engine: e, input: input, c: s.conversation, show: show}
	x.passOnNotices()
	return x.run(ctx)
}

// Close ends any turn, waits for it and lets another writer in.
func (s *Session) Close() error {
	s.close()
	s.sending.Lock()
	defer s.sending.Unlock()
	claim := s.claim
	if s.claim = nil; claim == nil {
		return nil
	}
	return claim.release()
}
