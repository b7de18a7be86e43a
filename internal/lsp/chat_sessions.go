package lsp

import (
	"errors"
	"slices"
	"sync"

	"isolate-ls/internal/chat"
)

// chats are the conversations that this server writes: in each folder the one
// last used, and any that is still answering.
type chats struct {
	mu   sync.Mutex
	held []*heldChat
}

type heldChat struct {
	*chat.Session
	root string
	busy bool // guarded by chats.mu
	// note is the path of the compaction note that its next message starts from.
	// Only the turn that took the chat touches it.
	note string
}

func (h *heldChat) is(root, name string) bool { return h.root == root && h.Name() == name }

// take resumes or starts a conversation for one turn. It lets go of the
// folder's idle ones, so that they can be resumed or deleted from anywhere.
func (c *chats) take(in *scope, name string) (taken *heldChat, release func(), err error) {
	if err := c.close(func(h *heldChat) bool { return h.root == in.root && !h.busy && h.Name() != name }); err != nil {
		return nil, nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	at := slices.IndexFunc(c.held, func(h *heldChat) bool { return h.is(in.root, name) })
	if at < 0 {
		session, err := chat.Open(in.engine, chat.Options{Name: name})
		if err != nil {
			return nil, nil, err
		}
		at, c.held = len(c.held), append(c.held, &heldChat{Session: session, root: in.root})
	}
	if taken = c.held[at]; taken.busy {
		return nil, nil, chat.ErrBusy
	}
	taken.busy = true
	return taken, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		taken.busy = false
	}, nil
}

// close ends the turns of the chosen conversations, and waits for them.
func (c *chats) close(chosen func(*heldChat) bool) (err error) {
	var closing []*heldChat
	c.mu.Lock()
	c.held = slices.DeleteFunc(c.held, func(h *heldChat) bool {
		if chosen(h) {
			closing = append(closing, h)
		}
		return slices.Contains(closing, h)
	})
	c.mu.Unlock()
	for _, h := range closing {
		err = errors.Join(err, h.Close())
	}
	return err
}

// closeChats is close for a handler, which must not wait.
func (s *server) closeChats(chosen func(*heldChat) bool) {
	s.background(func() {
		if err := s.chats.close(chosen); err != nil {
			s.log.Printf("closing a conversation: %v", err)
		}
	})
}
