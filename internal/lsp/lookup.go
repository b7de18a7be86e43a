package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/parallel"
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
	// candidates, if set, gets the index's answer before a model is asked.
	candidates func(*answer)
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

// A part is the share of a lookup that falls to one root.
type part struct {
	scope  *scope
	cancel context.CancelFunc
	// Once its index has answered, a part has either candidates, and waits for
	// leave to ask a model, or a result or an error.
	candidates, result *engine.Result
	err                error
}

// look runs a lookup in all its roots, side by side. No model is asked until
// every index has answered, and none at all if one of them is sure.
func (s *server) look(ctx context.Context, l *lookup) (*answer, error) {
	scopes, err := s.scopesOf(l.roots, l.editor)
	if err != nil {
		return nil, err
	}
	if err := s.screen(ctx, l, scopes); err != nil {
		return nil, err
	}

	var indexed sync.WaitGroup
	var finished parallel.WaitGroup
	proceed := make(chan struct{})
	parts := make([]*part, len(scopes))
	for i, scope := range scopes {
		partCtx, cancel := context.WithCancel(ctx)
		defer cancel()
		parts[i] = &part{scope: scope, cancel: cancel}
		indexed.Add(1)
		finished.Go(func() { s.runPart(partCtx, parts[i], l.request, sync.OnceFunc(indexed.Done), proceed) })
	}
	indexed.Wait()
	err = s.guard(func() error { parts = l.triage(parts); return nil })
	close(proceed)
	finished.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	return l.conclude(parts)
}

func (s *server) runPart(ctx context.Context, p *part, request engine.FindRequest, indexed func(), proceed <-chan struct{}) {
	defer indexed()
	request.Buffers = p.scope.unsaved
	request.Candidates = func(candidates *engine.Result) {
		p.candidates = candidates
		indexed()
		<-proceed
	}
	p.err = s.guard(func() (err error) {
		p.result, err = p.scope.engine.Find(ctx, request)
		return err
	})
}

// triage runs while every part is finished or waiting. It returns those that
// still count.
func (l *lookup) triage(parts []*part) []*part {
	waiting := func(p *part) bool { return p.candidates != nil }
	if !slices.ContainsFunc(parts, (*part).sure) {
		if l.candidates != nil && slices.ContainsFunc(parts, waiting) {
			l.candidates(l.merge(parts))
		}
		return parts
	}
	var kept []*part
	for _, p := range parts {
		if waiting(p) || p.result != nil && p.result.WantsModel {
			p.cancel()
		} else {
			kept = append(kept, p)
		}
	}
	return kept
}

func (p *part) sure() bool {
	return p.result != nil && p.result.Status == engine.Found && !p.result.WantsModel
}

// conclude fails only if every root did. Otherwise a failure makes the answer
// partial, as that root may have held the right place.
func (l *lookup) conclude(parts []*part) (*answer, error) {
	failed := slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return p.err == nil })
	var input *engine.InputError
	if len(failed) == len(parts) || len(failed) > 0 && errors.As(failed[0].err, &input) {
		return nil, failed[0].err
	}
	merged := l.merge(parts)
	for _, p := range failed {
		merged.Status = engine.Partial
		merged.Receipt.Reason = fmt.Sprintf("%s was not searched: %v", p.scope.root, p.err)
		merged.Warnings = append(merged.Warnings, merged.Receipt.Reason)
	}
	return merged, nil
}

// merge joins what the parts have so far. A place that two nested roots both
// found is kept once.
func (l *lookup) merge(parts []*part) *answer {
	merged := &answer{job: jobFind, question: l.request.Query, private: l.private, scopes: map[*workspace.Document]*scope{}}
	type place struct {
		file  string
		start int
	}
	foundBy := map[place]*part{}
	var results []*engine.Result
	for _, p := range parts {
		latest := p.result
		if latest == nil {
			latest = p.candidates
		}
		if latest == nil {
			continue
		}
		result := *latest
		result.Findings = slices.DeleteFunc(slices.Clone(result.Findings), func(f finding.Finding) bool {
			key := place{p.scope.engine.Workspace().Abs(f.Path), f.Range.Start}
			if foundBy[key] == nil {
				foundBy[key] = p
			}
			merged.scopes[f.Document] = p.scope
			return foundBy[key] != p
		})
		results = append(results, &result)
	}
	merged.Result = results[0]
	if len(results) > 1 {
		merged.Result = engine.Merge(l.request.Top, results...)
	}
	return merged
}
