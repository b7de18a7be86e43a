package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// kindFind is not under "source", which VS Code keeps out of the ordinary menu.
const kindFind protocol.CodeActionKind = "isolate.find"

// titleSubjectLength is how many characters of a query a title shows.
const titleSubjectLength = 48

func (s *server) codeActions(params *protocol.CodeActionParams) (any, error) {
	actions := []protocol.CommandOrCodeAction{}
	doc, open := s.documents.get(params.TextDocument.URI)
	// Editors ask by themselves at each move of the cursor, to light the bulb.
	automatic := params.Context.TriggerKind == protocol.CodeActionTriggerKindAutomatic
	if !open || automatic || !wanted(kindFind, params.Context.Only) {
		return actions, nil
	}
	style := commentStyleOf(doc.language, uri.Extname(params.TextDocument.URI))
	subject := subjectAt(doc.text, spanAt(doc.text, params.Range), style)
	if subject == "" {
		return actions, nil
	}
	argument, err := protocol.Marshal(findParams{Query: subject, URI: params.TextDocument.URI})
	if err != nil {
		return nil, err
	}
	return append(actions, s.action(kindFind, protocol.Command{
		Title:     plain(fmt.Sprintf("Find where `%s` is implemented", clip(subject, titleSubjectLength))),
		Command:   commandFind,
		Arguments: []protocol.LSPAny{argument},
	})), nil
}

// action offers a command in the form that the editor understands.
func (s *server) action(kind protocol.CodeActionKind, command protocol.Command) protocol.CommandOrCodeAction {
	if !s.client.actionLiterals {
		return &command
	}
	return &protocol.CodeAction{Title: command.Title, Kind: &kind, Command: command}
}

// wanted reports whether kind is one of only, or a part of one.
func wanted(kind protocol.CodeActionKind, only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(asked protocol.CodeActionKind) bool {
		return asked == "" || strings.HasPrefix(string(kind)+".", string(asked)+".")
	})
}
