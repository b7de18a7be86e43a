package chat

import (
	"errors"
	"slices"
	"sync"

	"isolate-ls/internal/engine"
)

// Sessions are the conversations that a server writes: in each folder the one
// last used, and any that is still answering.
type Sessions struct {
	mu   sync.Mutex
	held []*Hosted
}

// A Hosted session is one of Sessions.
type Hosted struct {
	*Session
	Root string
	busy bool // guarded by Sessions.mu
	// Note is the path of the compaction note that its next message starts from.
	// Only the turn that took the chat touches it.
	Note string
}

// Is reports whether it holds that conversation now.
func (h *Hosted) Is(root, name string) bool { return h.Root == root && h.Name() == name }

// Take resumes or starts a conversation for one turn. It lets go of the
// folder's idle ones, so that they can be resumed or deleted from anywhere.
func (c *Sessions) Take(e *engine.Engine, root, name string) (taken *Hosted, release func(), err error) {
	if err := c.Close(func(h *Hosted) bool { return h.Root == root && !h.busy && h.Name() != name }); err != nil {
		return nil, nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	at := slices.IndexFunc(c.held, func(h *Hosted) bool { return h.Is(root, name) })
	if at < 0 {
		session, err := Open(e, Options{Name: name})
		if err != nil {
			return nil, nil, err
		}
		at, c.held = len(c.held), append(c.held, &Hosted{Session: session, Root: root})
	}
	if taken = c.held[at]; taken.busy {
		return nil, nil, ErrBusy
	}
	taken.busy = true
	return taken, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		taken.busy = false
	}, nil
}

// Close ends the turns of the chosen conversations, and waits for them.
func (c *Sessions) Close(chosen func(*Hosted) bool) (err error) {
	var closing []*Hosted
	c.mu.Lock()
	c.held = slices.DeleteFunc(c.held, func(h *Hosted) bool {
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
