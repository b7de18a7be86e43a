package lsp

import (
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/workspace"
)

// quickFix offers a review's replacement while the buffer holds the quoted code
// exactly. It looks at the buffer itself, since markers lag behind typing.
func (s *server) quickFix(m marker, doc document) *protocol.CodeAction {
	if m.Replacement == nil || m.State == finding.Stale {
		return nil
	}
	quote := m.Document.Text[m.QuoteAt.Start:m.QuoteAt.End]
	// The model saw a mask for each secret, and its replacement would write that.
	if quote != m.Document.Redacted()[m.QuoteAt.Start:m.QuoteAt.End] {
		return nil
	}
	if quote == "" || workspace.NewDocument("", doc.text).Hash != m.Document.Hash {
		return nil
	}
	edit := protocol.TextEdit{
		Range:   rangeInBuffer(m.Document.Text, m.QuoteAt, doc.text),
		NewText: strings.ReplaceAll(workspace.NewDocument("", *m.Replacement).Text, "\n", lineEndOf(doc.text)),
	}
	return &protocol.CodeAction{
		Title:       plain("Apply the suggested fix for " + m.label()),
		Kind:        new(protocol.CodeActionKindQuickFix),
		Diagnostics: []protocol.Diagnostic{s.diagnostic(m)},
		Edit:        s.workspaceEdit(m.Location.URI, doc.version, edit),
	}
}

// workspaceEdit names the buffer's version where it can, so that the editor
// refuses an edit that typing has overtaken.
func (s *server) workspaceEdit(address uri.URI, version int32, edit protocol.TextEdit) *protocol.WorkspaceEdit {
	if !s.client.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{address: {edit}}}
	}
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{&protocol.TextDocumentEdit{
		TextDocument: protocol.OptionalVersionedTextDocumentIdentifier{
			TextDocumentIdentifier: protocol.TextDocumentIdentifier{URI: address}, Version: &version,
		},
		Edits: []protocol.TextDocumentEditElement{&edit},
	}}}
}
