package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/workspace"
)

// A selection is the part of a buffer that a query was taken from. Such a query
// is workspace text on its way to a model, so it must pass the gate.
type selection struct {
	address uri.URI
	doc     document
	at      protocol.Range
}

// redact returns the query, unless it holds a secret. That can only be told
// from the whole buffer: the name that gives a value away may not be selected.
func (c *selection) redact(query string) string {
	doc, style := workspace.NewDocument(uri.Basename(c.address), c.doc.text), commentStyleOf(c.doc.language, uri.Extname(c.address))
	span := spanAt(doc.Text, c.at)
	if masked := subjectAt(doc.Redacted(), span, style); masked != subjectAt(doc.Text, span, style) {
		return masked
	}
	return query
}

// isPrivate reports whether the buffer is a file that no model may read.
func (c *selection) isPrivate(ctx context.Context, scopes []*scope) bool {
	return c.address.IsFile() && !slices.ContainsFunc(scopes, func(in *scope) bool {
		_, err := in.engine.Workspace().Admit(ctx, pathOf(c.address), c.doc.text)
		return err == nil
	})
}

// screen keeps what a lookup's selection must not show from any model.
func (s *server) screen(ctx context.Context, l *lookup, scopes []*scope) error {
	if l.selection == nil {
		return nil
	}
	if l.private = l.selection.isPrivate(ctx, scopes); l.private {
		l.request.Depth, l.request.Stakes = engine.DepthIndex, ""
		s.sayOnce(protocol.MessageTypeInfo, "no model may read "+uri.Basename(l.selection.address)+", so the index alone answers for text from it")
	}
	if l.request.Query = l.selection.redact(l.request.Query); l.request.Query == "" {
		return invalidParams("that looks like a secret, so it is not searched for")
	}
	return nil
}
