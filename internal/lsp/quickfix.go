package lsp

import (
	"fmt"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/render"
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
	action := &protocol.CodeAction{Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{s.diagnostic(m)}}
	if s.client.commands {
		action.Command = newCommand("Preview the suggested fix for "+m.label(), commandPreviewFix, fix{m.Location.URI, doc.version, edit, render.OneLine(m.Why)})
		action.Title = action.Command.Title
	} else { // the title is all that is seen of it beforehand
		action.Title = plain(fmt.Sprintf("Apply the suggested fix for %s: `%s`", m.label(), render.Clip(edit.NewText, shownFixLength)))
		action.Edit = s.workspaceEdit(m.Location.URI, doc.version, edit)
	}
	return action
}

// commandPreviewFix is a plugin's own. It shows a fix, and applies it if the user agrees.
const commandPreviewFix = "isolate.previewFix"

const shownFixLength = 100

// A fix is an edit of one version of a buffer.
type fix struct {
	URI     uri.URI           `json:"uri"`
	Version int32             `json:"version"`
	Edit    protocol.TextEdit `json:"edit"`
	Why     string            `json:"why"`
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
