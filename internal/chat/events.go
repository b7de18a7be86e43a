// Package chat is the main conversation: it stays small because lookups are
// delegated, and cached because it is only ever appended to. A front end passes
// on what the person typed and shows the events that come back.
package chat

import (
	"isolate-ls/internal/result"
)

// Input is one thing that the person sends.
type Input struct {
	// Text is a message, "@agent question" or one of Commands. It may be empty
	// if something is attached.
	Text string
	// Literal makes Text a message, whatever it starts with.
	Literal bool
	// File is the open file, absolute or root-relative. StartLine and EndLine
	// are the selection in it, from 1 with both ends included, or 0. The text is
	// read through the gate, from Buffers or the disk.
	File               string
	StartLine, EndLine int
	// Attached results join the next message, unless /save replaces the last by its path.
	Attached []Attachment
	// Buffers maps root-relative paths to unsaved text.
	Buffers map[string]string
}

// An Attachment is the result of a job that ran outside the chat.
type Attachment struct {
	// Title says what was asked, such as "find: where are retries scheduled".
	Title  string
	Result *result.Result
}

// Kind says what an event is.
type Kind string

// The kinds of event.
const (
	// Typed is what the person sent. It occurs only in a History.
	Typed Kind = "typed"
	// Text is the next piece of the model's answer, in Markdown.
	Text Kind = "text"
	// Progress is one line on the latest step of a Job.
	Progress Kind = "progress"
	// Finished has a Job's Result, and its title for Text.
	Finished Kind = "result"
	// Notice is a sentence or two for the person.
	Notice Kind = "notice"
	// Listing is Text in lines, for a fixed-width font.
	Listing Kind = "listing"
	// Explored has the explorer's data in Cache, and its rendering for Text.
	Explored Kind = "cache"
	// Wrote says in Text that a note is at the absolute Path, for the person to open.
	Wrote Kind = "note"
	// Switched says in Text that the session now holds the conversation Name.
	Switched Kind = "switched"
)

// An Event is something to show the person. Its texts come from models and
// files, so a front end must keep them from acting on a page or a terminal.
type Event struct {
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
	// Job tells apart the jobs of one Send, which may run side by side. It
	// counts from 1, and a job's first step is its title. The chat's own steps have 0.
	Job int `json:"job,omitempty"`
	// Delegated says that the model asked for the Result, and not the person.
	Delegated bool `json:"delegated,omitempty"`
	// Result's findings have no Document in a History.
	Result *result.Result `json:"result,omitempty"`
	Cache  *Exploration   `json:"cache,omitempty"`
	Path   string         `json:"path,omitempty"`
	Name   string         `json:"name,omitempty"`
}
