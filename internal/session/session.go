// Package session is what a program that runs long holds between its jobs: the
// workspace folders and their engines, the last results, and the markers, which
// it keeps on their code as that is edited. It knows no protocol.
package session

import (
	"context"
	"time"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/workspace"
)

// A Client is the front end that a session serves. Its methods are called from any goroutine.
type Client interface {
	Editor() Editor
	// ShowMarkers is told each change, one at a time and in order.
	ShowMarkers([]Marker)
	// Notify tells the user something that stays true, so once is enough.
	Notify(level Level, text string)
	// Peer is nil unless the editor lets its own language servers be asked.
	Peer() job.Peer
	// Go runs a task that outlives its caller, and reports its error or panic.
	Go(task func() error)
}

// Level grades what a user is told.
type Level int

// The levels.
const (
	Info Level = iota
	Warning
	Error
)

// Editor is the editor at one moment. Its paths are absolute.
type Editor struct {
	// Open has the text of each open file.
	Open map[string]string
	// Current is the file last opened or edited, and Edits counts all edits so far.
	Current string
	Edits   int
}

// agreesWith reports whether a file, if it is open, still reads as a job saw it.
func (e Editor) agreesWith(file string, seen *workspace.Document) bool {
	text, open := e.Open[file]
	return seen != nil && (!open || workspace.NewDocument("", text).Hash == seen.Hash)
}

func (e Editor) hasOpenIn(root string) bool {
	for file := range e.Open {
		if closeness(root, file) > 0 {
			return true
		}
	}
	return false
}

// A Session is safe for concurrent use.
type Session struct {
	Engines *engine.Pool

	// work ends the following and the watching.
	work     context.Context
	client   Client
	folders  folders
	markers  markers
	follower follower
	watcher  watcher
	answers  answers
	verdicts verdictQueue
}

// New returns a session with no folders. pause is how long edits must rest
// before markers follow them. Its owner closes Engines.
func New(work context.Context, client Client, getenv func(string) string, pause time.Duration) *Session {
	return &Session{
		Engines: engine.NewPool(engine.Options{Getenv: getenv}), work: work, client: client,
		markers:  markers{turns: map[string]*Turn{}, cleared: map[markerKey]bool{}},
		follower: follower{pause: pause}, watcher: watcher{files: map[string]bool{}},
	}
}
