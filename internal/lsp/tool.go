package lsp

import (
	"context"
	"errors"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/lend"
)

const methodTool = "isolate/tool"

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
		ctx, progress := s.beginProgress(ctx, s.newToken(ctx), call.Title+", for the editor's agent")
		last := "Failed"
		defer func() { progress.end(last) }()

		call.Buffers, call.Progress = in.unsaved, progress.report
		result, text, err := call.Run(ctx, in.engine)
		if errors.Is(err, context.Canceled) {
			last = "Cancelled"
			return nil, err
		} else if err != nil {
			return nil, errors.New(lend.ErrorForModel(err))
		}
		last = result.Receipt.String()
		s.showNotices(result)
		return toolReply{text, uri.File(in.root)}, nil
	})
}
