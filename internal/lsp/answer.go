package lsp

import (
	"cmp"

	"go.lsp.dev/protocol"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/workspace"
)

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
