package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/workspace"
)

// findParams is the argument of isolate.find and the params of isolate/find.
type findParams struct {
	Query  string        `json:"query"`
	Hints  []string      `json:"hints,omitzero"`
	Depth  engine.Depth  `json:"depth,omitzero"`
	Top    int           `json:"top,omitzero"`
	Stakes finding.Level `json:"stakes,omitzero"`
	// Preview is for the request alone: see (*server).preview.
	Preview bool `json:"preview,omitzero"`
	// URI is the file that the user is looking at.
	URI uri.URI `json:"uri,omitzero"`
	// Range is the part of that file that the query was taken from, if any.
	Range *protocol.Range `json:"range,omitzero"`
	// WorkDoneToken is for the request alone: a command outlives its token.
	WorkDoneToken protocol.ProgressToken `json:"workDoneToken,omitzero"`
}

// A lookup is a find with the editor as it stood when it was asked.
type lookup struct {
	request engine.FindRequest
	editor  editorState
	roots   []string
	// selection is nil for a query that was typed.
	selection *selection
	private   bool
}

// newLookup must be called from a handler.
func (s *server) newLookup(params *findParams) (*lookup, error) {
	if strings.TrimSpace(params.Query) == "" {
		return nil, invalidParams("the query is empty: say what to find")
	}
	editor := s.documents.state()
	roots, err := s.folders.rootsFor(editor.fileOr(params.URI))
	if err != nil {
		return nil, err
	}
	request := engine.FindRequest{Query: strings.TrimSpace(params.Query), Hints: params.Hints, Depth: params.Depth, Top: params.Top, Stakes: params.Stakes}
	l := &lookup{request: request, editor: editor, roots: roots}
	if params.Range != nil {
		doc, open := editor.open[params.URI]
		if !open {
			return nil, invalidParams("a range needs the uri of an open document")
		}
		l.selection = &selection{params.URI, doc, *params.Range}
	}
	return l, nil
}

// look runs a lookup. candidates, if set, gets the index's answer before a model is asked.
func (s *server) look(ctx context.Context, l *lookup, candidates func(*answer)) (*answer, error) {
	scopes, err := s.scopesOf(l.roots, l.editor)
	if err != nil {
		return nil, err
	}
	if err := s.screen(ctx, l, scopes); err != nil {
		return nil, err
	}
	var roots []engine.Root
	for _, in := range scopes {
		roots = append(roots, engine.Root{Engine: in.engine, Buffers: in.unsaved})
	}
	merged, err := engine.FindAcross(ctx, roots, l.request, func(early engine.Merged) {
		if candidates != nil {
			candidates(l.answerOf(early, scopes))
		}
	})
	if err != nil {
		return nil, s.logPanic(err)
	}
	return l.answerOf(merged, scopes), nil
}

func (l *lookup) answerOf(merged engine.Merged, scopes []*scope) *answer {
	found := &answer{Result: merged.Result, job: jobFind, question: l.request.Query, private: l.private, scopes: map[*workspace.Document]*scope{}}
	for document, root := range merged.RootOf {
		found.scopes[document] = scopes[root]
	}
	return found
}
