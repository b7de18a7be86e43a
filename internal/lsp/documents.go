package lsp

import (
	"cmp"
	"fmt"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/session"
)

// document is an open buffer, with the text exactly as the editor has it.
type document struct {
	// file is empty for a buffer that has none.
	file     string
	language string
	version  int32
	text     string
}

// documents mirrors the editor's open buffers.
type documents struct {
	mu   sync.Mutex
	open map[uri.URI]document
	// current is the file last opened or edited.
	current string
	edits   int
}

func (d *documents) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	d.mu.Lock()
	defer d.mu.Unlock()
	d.open[item.URI] = document{file: pathOf(item.URI), language: string(item.LanguageID), version: item.Version, text: item.Text}
	d.current = cmp.Or(pathOf(item.URI), d.current)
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
	d.open[address], d.current = doc, cmp.Or(doc.file, d.current)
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

func (d *documents) isUnsaved(address uri.URI) bool {
	doc, open := d.get(address)
	return open && !session.IsSaved(doc.file, doc.text)
}

// byFile returns the editor's own address for a file, and its buffer if it is open.
func (d *documents) byFile(file string) (uri.URI, document, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for address, doc := range d.open {
		if doc.file == file {
			return address, doc, true
		}
	}
	return uri.File(file), document{}, false
}

// Editor implements session.Client.
func (s *server) Editor() session.Editor {
	d := &s.documents
	d.mu.Lock()
	defer d.mu.Unlock()
	editor := session.Editor{Open: map[string]string{}, Current: d.current, Edits: d.edits}
	for _, doc := range d.open {
		if doc.file != "" {
			editor.Open[doc.file] = doc.text
		}
	}
	return editor
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	defer s.session.Edited(pathOf(params.TextDocument.URI))
	return s.documents.didChange(params)
}

// following makes a handler that opens or closes something move the markers too.
func (s *server) following(handle handler) handler {
	return func(params []byte) (any, error) {
		defer s.session.FollowSoon()
		return handle(params)
	}
}

func (d *documents) editCount() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.edits
}
