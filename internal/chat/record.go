package chat

import (
	"encoding/json"

	"isolate-ls/internal/cache"
	"isolate-ls/internal/model"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// A conversation is stored as JSON lines: a header, then records. Fields may be
// added within a version, if a program that ignores them sends the same bytes.
const (
	formatName    = "isolate-ls conversation"
	formatVersion = 1
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Inline  bool   `json:"inline,omitempty"`
}

// A record is one thing that happened. It has one of Frozen, Held, Message,
// Request and Successor, and the fields listed under that.
type record struct {
	Frozen *frozen `json:"frozen,omitempty"`

	Held *held `json:"held,omitempty"`
	// Replaces counts from 1 among what is held.
	Replaces int `json:"replaces,omitempty"`

	// A message from the user takes in all that is held.
	Message *model.Message `json:"message,omitempty"`
	// Told is what the message brings up to date, by the keys of facts.
	Told  map[string]string `json:"told,omitempty"`
	Usage *usage            `json:"usage,omitempty"`
	// Sent names the files that the chat itself quotes in the message.
	Sent []string `json:"sent,omitempty"`

	// Typed is what the person sent, and Job what was run, for a Held or a Message.
	Typed string    `json:"typed,omitempty"`
	Job   *finished `json:"job,omitempty"`

	Request *request `json:"request,omitempty"`
	// Successor is the conversation that this one was compacted into.
	Successor string `json:"successor,omitempty"`
}

// frozen is all of a request but its messages. It is stored, so that neither an
// edit nor an upgrade changes it.
type frozen struct {
	System      string       `json:"system"`
	Tools       []frozenTool `json:"tools"`
	CacheKey    string       `json:"cache_key"`
	ReplyTokens int          `json:"reply_tokens"`
}

type frozenTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
}

// held is text that waits for the next message.
type held struct {
	Text string `json:"text"`
	// NoteFile is read again when the message is sent, as the person may have edited it.
	NoteFile string `json:"note_file,omitempty"`

	job *finished
}

// A finished job is kept whole for the person; only its compact text enters a message.
type finished struct {
	Title  string         `json:"title"`
	Result *result.Result `json:"result"`
	// Budget is the most tokens that its text may take, or 0.
	Budget int `json:"budget,omitempty"`
}

func newFinished(title string, res *result.Result) *finished {
	return &finished{Title: title, Result: res, Budget: render.BudgetOf(res)}
}

func (f *finished) forModel() string { return render.ForModel(f.Result, f.Budget) }

// A request is the fingerprint of what was sent: the leading parts of the one
// before, and then more.
type request struct {
	Kept   int          `json:"kept"`
	Added  cache.Prefix `json:"added"`
	Window int          `json:"window,omitempty"`
}

type usage struct {
	Input  *int `json:"input"`
	Cached *int `json:"cached"`
	Output *int `json:"output"`

	CacheWrite *int `json:"cache_write,omitempty"`
}
