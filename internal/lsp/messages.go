package lsp

import (
	"go.lsp.dev/protocol"

	"isolate-ls/internal/session"
)

// messagePrefix names the sender, which most editors do not.
const messagePrefix = "isolate: "

// notify needs no result: a failed write stops the server by itself.
func (s *server) notify(method string, params any) {
	if err := s.conn.Notify(s.lifetime, method, params); err != nil && s.lifetime.Err() == nil {
		s.log.Printf("sending %s: %v", method, err)
	}
}

func (s *server) show(kind protocol.MessageType, text string) {
	s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: kind, Message: messagePrefix + plain(text)})
}

func (s *server) showError(err error) {
	s.show(protocol.MessageTypeError, err.Error())
}

// sayOnce is for what stays true from one job to the next, and would nag.
func (s *server) sayOnce(kind protocol.MessageType, text string) {
	if _, said := s.said.LoadOrStore(text, true); !said {
		s.show(kind, text)
	}
}

var messageTypes = map[session.Level]protocol.MessageType{
	session.Info: protocol.MessageTypeInfo, session.Warning: protocol.MessageTypeWarning, session.Error: protocol.MessageTypeError,
}

// Notify implements session.Client.
func (s *server) Notify(level session.Level, text string) { s.sayOnce(messageTypes[level], text) }

// record writes a line to the editor's log of this server.
func (s *server) record(text string) {
	s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeInfo, Message: plain(text)})
}
