package lsp

import (
	"cmp"
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/render"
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
	j, err := s.session.NewJob(find.Spec, &find.Request{Brief: find.Brief{Query: query, Top: symbolsShown}}, job.Cursor{})
	if err != nil {
		return nil, err
	}
	return deferred(func(ctx context.Context) (any, error) {
		found, err := j.Preview(ctx)
		if err != nil {
			return nil, err
		}
		for _, m := range found.Markers {
			symbols = append(symbols, protocol.SymbolInformation{
				BaseSymbolInformation: protocol.BaseSymbolInformation{Name: plain(render.Name(m.Place)), Kind: symbolKind(m.Finding)},
				Location:              s.locate(m.Folder, m.Place, m.Focus),
			})
		}
		return symbols, nil
	}), nil
}

var symbolKinds = map[syntax.Kind]protocol.SymbolKind{
	syntax.Function:  protocol.SymbolKindFunction,
	syntax.Route:     protocol.SymbolKindFunction,
	syntax.Key:       protocol.SymbolKindProperty,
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
