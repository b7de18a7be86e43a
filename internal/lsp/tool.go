package lsp

import (
	"context"
	"errors"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/lend"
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
	call, err := lend.NewCall(p.Name, p.Arguments)
	if err != nil {
		return nil, invalidParams("%s", lend.ErrorForModel(err))
	}
	return s.inChatFolder(&p.conversationParams, func(ctx context.Context, in *scope) (any, error) {
		reply := toolReply{Folder: uri.File(in.root)}
		title := call.Title + ", for the editor's agent"
		err := s.withProgress(ctx, s.newToken(ctx), title, func(ctx context.Context, step func(string)) (result *engine.Result, err error) {
			call.Buffers, call.Progress = in.unsaved, step
			if result, reply.Text, err = call.Run(ctx, in.engine); err == nil {
				s.showNotices(result)
			}
			return result, err
		})
		if err != nil && !errors.Is(err, context.Canceled) {
			err = errors.New(lend.ErrorForModel(err))
		}
		return reply, err
	})
}
