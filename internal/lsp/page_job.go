package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/engine"
)

// jobParams is what every job that ends in a page takes.
type jobParams struct {
	// URI is the file that the user is looking at.
	URI uri.URI `json:"uri,omitzero"`
	// WorkDoneToken is for the request alone: a command outlives its token.
	WorkDoneToken protocol.ProgressToken `json:"workDoneToken,omitzero"`
}

func (p jobParams) token() protocol.ProgressToken { return p.WorkDoneToken }

type pageWork func(ctx context.Context, in *scope, step func(string)) (*engine.Result, error)

// pageJob is a folderJob that ends in a page.
func (s *server) pageJob(kind, title, question string, file uri.URI, work pageWork) (*job, error) {
	return s.folderJob(kind, title, file, func(ctx context.Context, in *scope, step func(string)) (*answer, error) {
		result, err := work(ctx, in, step)
		if err != nil {
			return nil, err
		}
		found := newAnswer(in, markedAs(kind), question, result)
		found.page = pageOf(in, question, result)
		return found, nil
	})
}
