package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/chat"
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

func (s *server) newChatEvent(in *scope, event chat.Event) chatEvent {
	placed := chatEvent{Event: event}
	placed.Text = workspace.Printable(strings.ReplaceAll(event.Text, "\r", ""))
	if event.Path != "" {
		placed.URI, placed.Path = uri.File(event.Path), ""
	}
	if result := event.Result; result != nil {
		found := newAnswer(in, jobAsk, event.Text, result)
		if result.Review != nil {
			found.job = jobReview
		} else if result.Run != nil {
			found.job = jobRun
		}
		placed.Markers, placed.Receipt = s.markersOf(found), oneLine(result.Receipt.String())
		if result.Text != "" || len(result.Results) > 0 {
			placed.Page = pageOf(in, event.Text, result)
		}
	}
	return placed
}

// A chatRelay passes one turn's events to the editor, and marks its findings.
type chatRelay struct {
	server *server
	in     *scope
	held   *heldChat
	token  protocol.ProgressToken

	mine   *turn // nil until there is a finding
	marked []marker
	// wrote is the path of the last note that the turn wrote.
	wrote string
}

func (r *chatRelay) show(event chat.Event) {
	placed := r.server.newChatEvent(r.in, event)
	switch event.Kind {
	case chat.Wrote:
		r.wrote = event.Path
	case chat.Switched:
		r.held.note = r.wrote
	case chat.Text:
		r.held.note = ""
	}
	for _, m := range placed.Markers {
		if indexOfMarker(r.marked, m.key()) < 0 {
			r.marked = append(r.marked, m)
		}
	}
	if len(placed.Markers) > 0 {
		if r.mine == nil {
			r.mine = r.server.markers.takeTurn(jobChat, nil)
		}
		r.server.mark(r.mine, slices.Clone(r.marked))
	}
	r.send(placed)
	if event.Result != nil {
		r.server.showNotices(event.Result)
	}
}

func (r *chatRelay) send(event chatEvent) {
	event.Token = r.token
	r.server.notify(methodChatEvent, wire{event})
}
