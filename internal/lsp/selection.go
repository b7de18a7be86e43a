package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/session"
	"isolate-ls/internal/workspace"
)

// selectionAt masks a query by the whole buffer: the name that gives a value
// away may not be selected.
func (s *server) selectionAt(address uri.URI, at protocol.Range) (*session.Selection, error) {
	buffer, open := s.documents.get(address)
	if !open {
		return nil, invalidParams("a range needs the uri of an open document")
	}
	mask := func(query string) string {
		doc, style := workspace.NewDocument(uri.Basename(address), buffer.text), commentStyleOf(buffer.language, uri.Extname(address))
		span := spanAt(doc.Text, at)
		if masked := subjectAt(doc.Redacted(), span, style); masked != subjectAt(doc.Text, span, style) {
			return masked
		}
		return query
	}
	return &session.Selection{File: buffer.file, Text: buffer.text, Mask: mask}, nil
}
