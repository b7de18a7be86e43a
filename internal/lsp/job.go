package lsp

import (
	"cmp"
	"context"
	"errors"
	"time"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/workspace"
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

// An answer is a result whose findings know their roots.
type answer struct {
	*engine.Result
	job, question string
	scopes        map[*workspace.Document]*scope
	// page is nil if markers and a message say it all.
	page *page
	// id is 0 unless the answer is kept.
	id int
	// private is set if the question is from a file that no model may read.
	private bool
}

// newAnswer is for a result from one root.
func newAnswer(in *scope, job, question string, result *engine.Result) *answer {
	found := &answer{Result: result, job: job, question: question, scopes: map[*workspace.Document]*scope{}}
	for _, f := range found.allFindings() {
		found.scopes[f.Document] = in
	}
	return found
}

func (a *answer) title() string { return a.job + ": " + clip(a.question, answerLength) }

// allFindings includes those of a fleet's briefs. Each has its job and question.
func (a *answer) allFindings() (findings []finding.Finding) {
	for _, result := range append([]*engine.Result{a.Result}, a.Results...) {
		for _, f := range result.Findings {
			f.Job, f.Question = a.job, cmp.Or(result.Question, a.question)
			findings = append(findings, f)
		}
	}
	return findings
}

// An outcome is the response to a request that waits for a job.
type outcome struct {
	ID    int    `json:"id,omitzero"`
	Title string `json:"title,omitzero"`
	// Locations and Markers have one entry for each finding, in the same order.
	Locations []protocol.Location `json:"locations"`
	Markers   []marker            `json:"markers"`
	Result    *engine.Result      `json:"result"`
	Receipt   string              `json:"receipt"`
	Page      *page               `json:"page,omitempty"`
}

func (s *server) outcomeOf(found *answer) outcome {
	o := outcome{Locations: []protocol.Location{}, Markers: s.markersOf(found), Result: found.Result, Receipt: oneLine(found.Receipt.String()), Page: found.page}
	if found.id != 0 {
		o.ID, o.Title = found.id, found.title()
	}
	for _, m := range o.Markers {
		o.Locations = append(o.Locations, m.Cursor)
	}
	return o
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

func (s *server) runWithProgress(ctx context.Context, j *job, token protocol.ProgressToken, candidates func(*answer)) (*answer, error) {
	ctx, progress := s.beginProgress(ctx, token, j.title)
	last := "Failed"
	defer func() { progress.end(last) }()

	found, err := j.run(ctx, progress.report, candidates)
	if err == nil {
		last = found.Receipt.String()
		s.results.keep(found, j.root)
	} else if errors.Is(err, context.Canceled) {
		last = "Cancelled"
	}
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
