package lsp

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/chat"
	"isolate-ls/internal/session"
)

func (s *server) addFolder(address uri.URI) {
	if address.IsFile() {
		s.session.AddFolder(pathOf(address))
	} else {
		s.show(protocol.MessageTypeWarning, fmt.Sprintf("%s is not searched: it is not a folder on disk", address))
	}
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, removed := range params.Event.Removed {
		if dir := pathOf(removed.URI); s.session.RemoveFolder(dir) {
			s.closeChats(func(held *chat.Hosted) bool { return held.Root == dir })
		}
	}
	for _, added := range params.Event.Added {
		s.addFolder(added.URI)
	}
	return nil
}

// folderParams says which folder a request is about.
type folderParams struct {
	Folder uri.URI `json:"folder,omitzero"`
	// URI is the file that the user is looking at.
	URI uri.URI `json:"uri,omitzero"`
}

// inFolder defers work in the one folder that a request is about.
func (s *server) inFolder(p folderParams, work func(context.Context, *session.Folder) (any, error)) (any, error) {
	editor, root := s.Editor(), pathOf(p.Folder)
	if p.Folder == "" {
		roots, err := s.session.Roots(cmp.Or(pathOf(p.URI), editor.Current))
		if err != nil {
			return nil, err
		}
		root = roots[0]
	} else if !s.session.IsRoot(root) {
		return nil, invalidParams("%s is not a workspace folder", p.Folder)
	}
	return deferred(func(ctx context.Context) (any, error) {
		opened, err := s.session.Open(editor, root)
		if err != nil {
			return nil, err
		}
		response, err := work(ctx, opened[0])
		return wire{response}, err
	}), nil
}

// pathOf is empty for an address that is not a file's.
func pathOf(address uri.URI) string {
	if !address.IsFile() {
		return ""
	}
	return filepath.Clean(address.FsPath())
}
