package lsp

import (
	"errors"
	"os"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/workspace"
)

// A scope is one root as one job sees it.
type scope struct {
	root   string
	engine *engine.Engine
	// unsaved has the buffers that differ from their files, by relative path.
	unsaved map[string]string
	// addresses has the editor's own name for each open file, which differs
	// from ours when it was opened through a link.
	addresses map[string]uri.URI
}

// scopesOf treats a refused root as an error only if no other is left.
func (s *server) scopesOf(roots []string, editor editorState) ([]*scope, error) {
	var scopes []*scope
	var refusals []error
	for _, root := range roots {
		e, err := s.engines.get(root)
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		for _, warning := range e.Warnings() {
			s.sayOnce(protocol.MessageTypeWarning, warning)
		}
		scopes = append(scopes, newScope(root, e, editor))
	}
	if len(scopes) == 0 {
		return nil, errors.Join(refusals...)
	}
	for _, refusal := range refusals {
		s.sayOnce(protocol.MessageTypeWarning, "a folder is left out: "+refusal.Error())
	}
	return scopes, nil
}

func newScope(root string, e *engine.Engine, editor editorState) *scope {
	c := &scope{root: root, engine: e, unsaved: map[string]string{}, addresses: map[string]uri.URI{}}
	for address, doc := range editor.open {
		if !address.IsFile() {
			continue
		}
		rel, err := e.Workspace().Rel(pathOf(address))
		if err != nil || rel == "" {
			continue // another folder's file
		}
		c.addresses[rel] = address
		if !isSaved(pathOf(address), doc.text) {
			c.unsaved[rel] = doc.text
		}
	}
	return c
}

// isSaved compares with the disk, because a buffer may have been changed before
// the server started, and a file after it was opened. What it reads goes nowhere.
func isSaved(path, text string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > workspace.MaxFileSize {
		return false
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	saved, ok := workspace.Decode(raw)
	return string(raw) == text || ok && saved == workspace.NewDocument("", text).Text
}

// locate gives a span of a place as the editor has that file now.
func (s *server) locate(in *scope, place finding.Place, span syntax.Span) protocol.Location {
	address, ok := in.addresses[place.Path]
	if !ok {
		address = uri.File(in.engine.Workspace().Abs(place.Path))
	}
	if place.Document == nil { // the file is gone, or the place is from a stored conversation
		at := protocol.Position{Line: uint32(max(0, place.StartLine-1))}
		return protocol.Location{URI: address, Range: protocol.Range{Start: at, End: at}}
	}
	if doc, open := s.documents.get(address); open {
		return protocol.Location{URI: address, Range: rangeInBuffer(place.Document.Text, span, doc.text)}
	}
	return protocol.Location{URI: address, Range: rangeAt(place.Document.Text, span)}
}
