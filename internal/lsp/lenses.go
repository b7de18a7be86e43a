package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/render"
)

func (s *server) codeLenses(params *protocol.CodeLensParams) (any, error) {
	lenses := []protocol.CodeLens{}
	for _, m := range s.markers.in(params.TextDocument.URI) {
		at := protocol.Range{Start: m.underlined().Start, End: m.underlined().Start}
		title := render.StateLabel(m.State) + ": " + markerVerbs[commandCheck]
		lenses = append(lenses, protocol.CodeLens{Range: at, Command: newCommand(title, commandCheck, m.params())})
		for _, name := range m.verdicts() {
			lenses = append(lenses, protocol.CodeLens{Range: at, Command: newCommand(markerVerbs[name], name, m.params())})
		}
	}
	return lenses, nil
}

func (s *server) refreshLenses() {
	ctx, cancel := context.WithTimeout(s.work, s.timing.reply)
	defer cancel()
	if _, err := s.conn.Call(ctx, protocol.MethodWorkspaceCodeLensRefresh, nil, nil); err != nil && ctx.Err() == nil {
		s.log.Printf("refreshing code lenses: %v", err)
	}
}
