package lsp

import (
	"cmp"
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/syntax"
)

const (
	// questionMark sets our queries apart from those for the language's own server.
	questionMark = "?"
	symbolsShown = 20
)

// workspaceSymbols answers a question with a preview.
func (s *server) workspaceSymbols(params *protocol.WorkspaceSymbolParams) (any, error) {
	symbols := []protocol.SymbolInformation{}
	query, ours := strings.CutPrefix(strings.TrimSpace(params.Query), questionMark)
	if !ours || query == "" {
		return symbols, nil
	}
	l, err := s.newLookup(&findParams{Query: query, Top: symbolsShown})
	if err != nil {
		return nil, err
	}
	return deferred(func(ctx context.Context) (any, error) {
		found, err := s.preview(ctx, l)
		if err != nil {
			return nil, err
		}
		for _, f := range found.Findings {
			symbols = append(symbols, protocol.SymbolInformation{
				BaseSymbolInformation: protocol.BaseSymbolInformation{Name: plain(nameOf(f.Place)), Kind: symbolKind(f)},
				Location:              s.locate(found.scopes[f.Document], f.Place, f.Focus),
			})
		}
		return symbols, nil
	}), nil
}

var symbolKinds = map[syntax.Kind]protocol.SymbolKind{
	syntax.Function:  protocol.SymbolKindFunction,
	syntax.Macro:     protocol.SymbolKindFunction,
	syntax.Method:    protocol.SymbolKindMethod,
	syntax.Interface: protocol.SymbolKindInterface,
	syntax.Enum:      protocol.SymbolKindEnum,
	syntax.Module:    protocol.SymbolKindModule,
	syntax.Constant:  protocol.SymbolKindConstant,
	syntax.Variable:  protocol.SymbolKindVariable,
	syntax.Section:   protocol.SymbolKindString,
	syntax.Window:    protocol.SymbolKindFile,
}

// symbolKind keeps to the kinds that every editor knows, in which any other
// type is a class.
func symbolKind(f finding.Finding) protocol.SymbolKind {
	return cmp.Or(symbolKinds[f.Definition.Kind], protocol.SymbolKindClass)
}
