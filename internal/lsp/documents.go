package lsp

import (
	"fmt"
	"maps"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/workspace"
)

// document is an open buffer, with the text exactly as the editor has it.
type document struct {
	language string
	version  int32
	text     string
}

// documents mirrors the editor's open buffers.
type documents struct {
	mu   sync.Mutex
	open map[uri.URI]document
	// current is the document last opened or edited.
	current uri.URI
	edits   int
}

func (d *documents) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	d.mu.Lock()
	defer d.mu.Unlock()
	d.open[item.URI] = document{language: string(item.LanguageID), version: item.Version, text: item.Text}
	if item.URI.IsFile() {
		d.current = item.URI
	}
	return nil
}

func (d *documents) didChange(params *protocol.DidChangeTextDocumentParams) error {
	address := params.TextDocument.URI
	d.mu.Lock()
	defer d.mu.Unlock()
	d.edits++
	doc, ok := d.open[address]
	if !ok {
		return fmt.Errorf("%s is not open", address)
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			doc.text = change.Text
		case *protocol.TextDocumentContentChangePartial:
			span := spanAt(doc.text, change.Range)
			doc.text = doc.text[:span.Start] + change.Text + doc.text[span.End:]
		}
	}
	doc.version = params.TextDocument.Version
	d.open[address] = doc
	if address.IsFile() {
		d.current = address
	}
	return nil
}

func (d *documents) didClose(params *protocol.DidCloseTextDocumentParams) error {
	d.forget(params.TextDocument.URI)
	return nil
}

// forget reports whether the document was open.
func (d *documents) forget(address uri.URI) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	_, wasOpen := d.open[address]
	delete(d.open, address)
	return wasOpen
}

func (d *documents) get(address uri.URI) (document, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	doc, ok := d.open[address]
	return doc, ok
}

// agreeWith reports whether a file, if it is open, still reads as a job saw it.
func (d *documents) agreeWith(address uri.URI, seen *workspace.Document) bool {
	doc, open := d.get(address)
	return seen != nil && (!open || workspace.NewDocument("", doc.text).Hash == seen.Hash)
}

func (d *documents) isUnsaved(address uri.URI) bool {
	doc, open := d.get(address)
	return open && !isSaved(pathOf(address), doc.text)
}

// editorState is the editor at one moment.
type editorState struct {
	open    map[uri.URI]document
	current uri.URI
	edits   int
}

func (d *documents) state() editorState {
	d.mu.Lock()
	defer d.mu.Unlock()
	return editorState{open: maps.Clone(d.open), current: d.current, edits: d.edits}
}

// fileOr returns named if that is a file, and else the one that the user is at.
func (e editorState) fileOr(named uri.URI) uri.URI {
	if named.IsFile() {
		return named
	}
	return e.current
}

func (e editorState) hasOpenIn(root string) bool {
	for address := range e.open {
		if address.IsFile() && closeness(root, address) > 0 {
			return true
		}
	}
	return false
}

func (d *documents) editCount() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.edits
}
