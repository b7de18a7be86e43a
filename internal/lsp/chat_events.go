package lsp

import (
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/chat"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/render"
	"isolate-ls/internal/session"
	"isolate-ls/internal/workspace"
)

// kindOpened tells the editor the conversation's name even if the turn then fails.
const kindOpened chat.Kind = "opened"

// A chatEvent is the params of isolate/chatEvent: an event placed in the editor.
type chatEvent struct {
	chat.Event
	Token   protocol.ProgressToken `json:"token,omitzero"`
	Folder  uri.URI                `json:"folder,omitzero"`
	URI     uri.URI                `json:"uri,omitzero"`
	Markers []marker               `json:"markers,omitzero"`
	Receipt string                 `json:"receipt,omitzero"`
	Page    *page                  `json:"page,omitzero"`
}

func (s *server) newChatEvent(in *session.Folder, event chat.Event) (placed chatEvent, marked []session.Marker) {
	placed.Event = event
	placed.Text = workspace.Printable(strings.ReplaceAll(event.Text, "\r", ""))
	if event.Path != "" {
		placed.URI, placed.Path = uri.File(event.Path), ""
	}
	if result := event.Result; result != nil {
		kind := store.AskJob
		if result.Review != nil {
			kind = store.ReviewJob
		} else if result.Run != nil {
			kind = store.RunJob
		}
		marked = session.NewAnswer(in, kind, event.Text, result).Markers
		placed.Markers, placed.Receipt = s.place(marked), render.OneLine(render.Receipt(result.Receipt))
		if result.Text != "" || len(result.Results) > 0 {
			placed.Page = pageOf(in, event.Text, result)
		}
	}
	return placed, marked
}

// A chatRelay passes one turn's events to the editor, and marks its findings.
type chatRelay struct {
	server *server
	in     *session.Folder
	held   *chat.Hosted
	token  protocol.ProgressToken

	mine   *session.Turn // nil until there is a finding
	marked []session.Marker
	// wrote is the path of the last note that the turn wrote.
	wrote string
}

func (r *chatRelay) show(event chat.Event) {
	placed, marked := r.server.newChatEvent(r.in, event)
	switch event.Kind {
	case chat.Wrote:
		r.wrote = event.Path
	case chat.Switched:
		r.held.Note = r.wrote
	case chat.Text:
		r.held.Note = ""
	}
	if r.marked = append(r.marked, marked...); len(marked) > 0 {
		if r.mine == nil {
			r.mine = r.server.session.TakeTurn(session.Chat, nil)
		}
		r.server.session.Mark(r.mine, r.marked)
	}
	r.send(placed)
	if event.Result != nil {
		r.server.showNotices(event.Result, nil)
	}
}

func (r *chatRelay) send(event chatEvent) {
	event.Token = r.token
	r.server.notify(methodChatEvent, wire{event})
}
