package lsp

import (
	"context"
	"errors"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/engine"
)

// A job is one of the engine's, ready to run as a command or as a request.
type job struct {
	kind, title string
	// root is the folder that it works in, or the first of several.
	root   string
	editor editorState
	// run calls candidates if it has something to show before a model is asked.
	run func(ctx context.Context, step func(string), candidates func(*answer)) (*answer, error)
}

// folderJob works in the one folder that holds file.
func (s *server) folderJob(kind, title string, file uri.URI, work func(ctx context.Context, in *scope, step func(string)) (*answer, error)) (*job, error) {
	editor := s.documents.state()
	roots, err := s.folders.rootsFor(editor.fileOr(file))
	if err != nil {
		return nil, err
	}
	run := func(ctx context.Context, step func(string), _ func(*answer)) (*answer, error) {
		scopes, err := s.scopesOf(roots[:1], editor)
		if err != nil {
			return nil, err
		}
		return work(ctx, scopes[0], step)
	}
	return &job{kind: kind, title: title, root: roots[0], editor: editor, run: run}, nil
}

// An ending is the end of a command's job, and the params of isolate/didFinish.
type ending struct {
	Job      string `json:"job"`
	Question string `json:"question"`
	// Prompt says that the user is still waiting, so the cursor may move.
	Prompt bool `json:"prompt"`
	outcome
}

// startJob returns at once. The findings follow as markers, and as a jump or an offer.
func (s *server) startJob(j *job) {
	asked := time.Now()
	ctx, cancel := context.WithCancel(s.work)
	mine := s.markers.takeTurn(j.kind, cancel)
	s.background(func() {
		defer cancel()
		token := s.newToken(ctx)
		found, err := s.runWithProgress(ctx, j, token, func(candidates *answer) {
			if s.mark(mine, s.markersOf(candidates)) && token == nil {
				s.show(protocol.MessageTypeInfo, "asking the model about "+quoted(candidates.question))
			}
		})
		if err != nil {
			if !errors.Is(err, context.Canceled) {
				s.showError(err)
			}
			return
		}
		end := ending{Job: j.kind, Question: found.question, outcome: s.outcomeOf(found)}
		if !s.mark(mine, end.Markers) {
			return
		}
		end.Prompt = time.Since(asked) < s.timing.prompt && s.documents.editCount() == j.editor.edits
		s.showNotices(found.Result)
		if s.client.plugin {
			s.notify(methodDidFinish, wire{end})
		} else {
			s.reveal(end)
		}
	})
}

// awaitJob serves a caller that decides by itself where the cursor goes, and is
// owed an answer even if a later job takes over the markers.
func (s *server) awaitJob(j *job, token protocol.ProgressToken) deferred {
	mine := s.markers.takeTurn(j.kind, nil)
	return func(ctx context.Context) (any, error) {
		found, err := s.runWithProgress(ctx, j, token, func(candidates *answer) { s.mark(mine, s.markersOf(candidates)) })
		if err != nil {
			return nil, err
		}
		response := s.outcomeOf(found)
		s.mark(mine, response.Markers)
		s.showNotices(found.Result)
		return wire{response}, nil
	}
}

func (s *server) runWithProgress(ctx context.Context, j *job, token protocol.ProgressToken, candidates func(*answer)) (found *answer, err error) {
	err = s.withProgress(ctx, token, j.title, func(ctx context.Context, step func(string)) (*engine.Result, error) {
		if found, err = j.run(ctx, step, candidates); err != nil {
			return nil, err
		}
		s.results.keep(found, j.root)
		return found.Result, nil
	})
	return found, err
}

func (s *server) showNotices(result *engine.Result) {
	for _, warning := range result.Warnings {
		s.show(protocol.MessageTypeWarning, warning)
	}
	if result.WantsModel {
		s.sayOnce(protocol.MessageTypeInfo, engine.ModelAdvice)
	}
}
