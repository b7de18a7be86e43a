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

// A message is the params of window/showMessage, and the commands that a plugin may offer with it.
type message struct {
	Type     protocol.MessageType `json:"type"`
	Text     string               `json:"message"`
	Commands []protocol.Command   `json:"commands,omitzero"`
}

func (s *server) send(m message) {
	if m.Text = messagePrefix + plain(m.Text); !s.client.commands {
		m.Commands = nil
	}
	s.notify(protocol.MethodWindowShowMessage, &m)
}

func (s *server) show(kind protocol.MessageType, text string, commands ...protocol.Command) {
	s.send(message{kind, text, commands})
}

func (s *server) showError(err error) {
	s.show(protocol.MessageTypeError, err.Error(), commandsFor(err)...)
}

// sayOnce is for what stays true from one job to the next, and would nag.
func (s *server) sayOnce(kind protocol.MessageType, text string, commands ...protocol.Command) {
	if _, said := s.said.LoadOrStore(text, true); !said {
		s.show(kind, text, commands...)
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

// MarshalJSON lets a message stand inside a wire, whose encoder knows no protocol.Command.
func (m message) MarshalJSON() ([]byte, error) {
	type fields message
	return protocol.Marshal(fields(m))
}
