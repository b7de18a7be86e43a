package lsp

import (
	"context"
	"errors"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/result"
	"isolate-ls/internal/session"
	"isolate-ls/internal/toolcall"
)

// toolParams is a call by the editor's own agent.
type toolParams struct {
	conversationParams
	Arguments protocol.LSPAny `json:"arguments,omitzero"`
}

type toolReply struct {
	Text   string  `json:"text"`
	Folder uri.URI `json:"folder"`
}

// callTool leaves no markers: the person did not ask, and an agent calls often.
func (s *server) callTool(p *toolParams) (any, error) {
	call, err := toolcall.New(p.Name, p.Arguments)
	if err != nil {
		return nil, invalidParams("%s", toolcall.ErrorForModel(err))
	}
	return s.inFolder(p.folderParams, func(ctx context.Context, in *session.Folder) (any, error) {
		reply := toolReply{Folder: uri.File(in.Root)}
		title := call.Tool.Title + ", for the editor's agent"
		err := s.withProgress(ctx, s.newToken(ctx), title, func(ctx context.Context, step func(string)) (res *result.Result, err error) {
			in.Progress = step
			if res, reply.Text, err = call.Run(ctx, in.Env); err == nil {
				s.showNotices(res, nil)
			}
			return res, err
		})
		if err != nil && !errors.Is(err, context.Canceled) {
			err = errors.New(toolcall.ErrorForModel(err))
		}
		return reply, err
	})
}
