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

// asCommand makes a command of a job.
func asCommand[Params any](prepare func(*server, *Params) (*job, error)) func(*server, []byte) error {
	return taking(func(s *server, params *Params) error {
		j, err := prepare(s, params)
		if err == nil {
			s.startJob(j)
		}
		return err
	})
}

// asRequest makes a waiting request of a job.
func asRequest[Params interface{ token() protocol.ProgressToken }](s *server, prepare func(*Params) (*job, error)) handler {
	return request(func(params *Params) (any, error) {
		j, err := prepare(params)
		if err != nil {
			return nil, err
		}
		return s.awaitJob(j, (*params).token()), nil
	})
}

type pageWork func(ctx context.Context, in *scope, step func(string)) (*engine.Result, error)

// pageJob works in the one folder that holds file, and ends in a page.
func (s *server) pageJob(kind, title, question string, file uri.URI, work pageWork) (*job, error) {
	editor := s.documents.state()
	roots, err := s.folders.rootsFor(editor.fileOr(file))
	if err != nil {
		return nil, err
	}
	run := func(ctx context.Context, step func(string), _ func(*answer)) (*answer, error) {
		scopes, err := s.scopesOf(roots[:1], editor)
		if err != nil {
			return nil, err
		}
		result, err := work(ctx, scopes[0], step)
		if err != nil {
			return nil, err
		}
		found := newAnswer(scopes[0], markedAs(kind), question, result)
		found.page = pageOf(scopes[0], question, result)
		return found, nil
	}
	return &job{kind: kind, title: title, root: roots[0], editor: editor, run: run}, nil
}
