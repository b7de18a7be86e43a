package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// cancellable derives a context that the editor can cancel by naming key.
func (s *server) cancellable(parent context.Context, key any) (ctx context.Context, release func()) {
	ctx, cancel := context.WithCancel(parent)
	s.cancels.Store(key, cancel)
	return ctx, func() {
		s.cancels.Delete(key)
		cancel()
	}
}

func (s *server) cancel(key any) {
	if cancel, ok := s.cancels.Load(key); ok {
		cancel.(context.CancelFunc)()
	}
}

func (s *server) cancelRequest(params *protocol.CancelParams) error {
	switch id := params.ID.(type) {
	case protocol.Integer:
		s.cancel(jsonrpc2.NewNumberID(int64(id)))
	case protocol.String:
		s.cancel(jsonrpc2.NewStringID(string(id)))
	}
	return nil
}

func (s *server) cancelProgress(params *protocol.WorkDoneProgressCancelParams) error {
	s.cancel(params.Token)
	return nil
}

// cancelCall tells the editor that its answer to one of our requests is no longer wanted.
func (s *server) cancelCall(id jsonrpc2.ID) {
	if number, ok := id.Number(); ok {
		s.notify(protocol.MethodCancelRequest, map[string]int64{"id": number})
	}
}
