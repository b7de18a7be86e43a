package chat

import (
	"context"
	"errors"
	"time"

	"isolate-ls/internal/engine"
)

// ErrBusy refuses a Send while another is under way.
var ErrBusy = errors.New("the chat is still answering: wait, or cancel that turn")

var errUnbuilt = errors.New("the chat is not built yet")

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
type Session struct{}

// Open contacts nothing, and stores nothing until something is sent. It fails if
// no model is named, or if another session holds the conversation.
func Open(*engine.Engine, Options) (*Session, error) { return nil, errUnbuilt }

// Name returns the name of the conversation that is held now.
func (s *Session) Name() string { return "" }

// Send runs one turn or command with the workspace's present engine. It calls
// show one event at a time, and never after it returns. Cancelling ctx ends the
// turn only. After any error the session can go on.
func (s *Session) Send(context.Context, *engine.Engine, Input, func(Event)) error { return errUnbuilt }

// Close ends any turn, waits for it and lets another writer in.
func (s *Session) Close() error { return nil }

// A Summary describes a stored conversation.
type Summary struct {
	Name    string    `json:"name"`
	Title   string    `json:"title"`
	Turns   int       `json:"turns"`
	Updated time.Time `json:"updated"`
	// Problem says why it cannot be resumed, if so.
	Problem string `json:"problem,omitempty"`
}

// List returns the workspace's conversations, the latest first.
func List(*engine.Engine) ([]Summary, error) { return nil, errUnbuilt }

// Delete removes a conversation that no session holds.
func Delete(_ *engine.Engine, name string) error { return errUnbuilt }

// History returns a conversation as events, to show on resuming it. One that
// is not stored yet has none. It may be called during a turn.
func History(_ *engine.Engine, name string) ([]Event, error) { return nil, errUnbuilt }

// Explore returns the cache explorer's data, as History does the events.
func Explore(_ *engine.Engine, name string) (*Exploration, error) { return nil, errUnbuilt }

// An Exploration shows how much of each turn's prompt was reused.
type Exploration struct {
	Name  string `json:"name"`
	Turns []Turn `json:"turns"`
	// ContextTokens is the conversation's size, and WindowTokens the model's limit, or 0 if unknown.
	ContextTokens int `json:"context_tokens"`
	WindowTokens  int `json:"window_tokens"`
}

// A Turn is one bar of the explorer, in tokens.
type Turn struct {
	Number   int    `json:"number"`
	Title    string `json:"title"`
	Requests int    `json:"requests"`
	// Reused is what its first request repeated of the one before, New what the
	// turn added, and KeptOut what subagents read and did not return.
	Reused  int `json:"reused"`
	New     int `json:"new"`
	KeptOut int `json:"kept_out"`
	// Cached is the provider's own figure for Reused; nil if it gave none.
	Cached *int `json:"cached"`
	// Break is nil if the prefix held.
	Break *Break `json:"break"`
}

// A Break is where a request parted from the one before, and why.
type Break struct {
	Where string `json:"where"`
	Why   string `json:"why"`
}

// String draws the turns as bars, in plain text.
func (x *Exploration) String() string { return "" }

// A Command is a slash command, for help and completion.
type Command struct {
	Name      string `json:"name"` // without the slash
	Arguments string `json:"arguments"`
	Summary   string `json:"summary"`
}

// Commands lists the slash commands.
func Commands() []Command { return nil }
