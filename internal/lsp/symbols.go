package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
)

const (
	// questionMark sets our queries apart from those for the language's own server.
	questionMark = "?"
	symbolsShown = 20
)

// workspaceSymbols answers a question from the index alone, and leaves no
// markers, because editors send it at each keystroke.
func (s *server) workspaceSymbols(params *protocol.WorkspaceSymbolParams) (any, error) {
	symbols := []protocol.SymbolInformation{}
	query, ours := strings.CutPrefix(strings.TrimSpace(params.Query), questionMark)
	if !ours || query == "" {
		return symbols, nil
	}
	l, err := s.newLookup(&findParams{Query: strings.TrimSpace(query), Depth: engine.DepthIndex, Top: symbolsShown})
	if err != nil {
		return nil, err
	}
	return deferred(func(ctx context.Context) (any, error) {
		found, err := s.look(ctx, l)
		if err != nil {
			return nil, err
		}
		for _, warning := range found.Warnings {
			s.sayOnce(protocol.MessageTypeWarning, warning)
		}
		for _, f := range found.Findings {
			symbols = append(symbols, protocol.SymbolInformation{
				BaseSymbolInformation: protocol.BaseSymbolInformation{Name: plain(nameOf(f.Place)), Kind: symbolKind(f)},
				Location:              s.focusOf(found, f, f.Place),
			})
		}
		return symbols, nil
	}), nil
}

// symbolKind picks an icon. A finding does not say what kind of thing it is.
func symbolKind(f finding.Finding) protocol.SymbolKind {
	switch {
	case f.Symbol == "":
		return protocol.SymbolKindFile
	case strings.Contains(f.Signature, "("):
		return protocol.SymbolKindFunction
	default:
		return protocol.SymbolKindObject
	}
}
