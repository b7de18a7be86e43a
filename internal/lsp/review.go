package lsp

import (
	"cmp"
	"context"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/engine"
)

// myChanges is what differs from the last commit, saved or not.
const myChanges = "HEAD"

// reviewParams is the argument of both review commands and the params of isolate/review.
type reviewParams struct {
	// URI is the file or folder to review, or for a change any file of its folder.
	URI   uri.URI         `json:"uri,omitzero"`
	Range *protocol.Range `json:"range,omitzero"`

	Diff   string `json:"diff,omitzero"`
	Staged bool   `json:"staged,omitzero"`
	Base   string `json:"base,omitzero"`

	// WorkDoneToken is for the request alone: a command outlives its token.
	WorkDoneToken protocol.ProgressToken `json:"workDoneToken,omitzero"`
}

func (p *reviewParams) namesChange() bool { return p.Diff != "" || p.Staged || p.Base != "" }

func (s *server) changesJob(params *reviewParams) (*job, error) {
	if !params.namesChange() {
		params.Diff = myChanges
	}
	return s.reviewJob(params)
}

func (s *server) reviewAndWait(params *reviewParams) (any, error) {
	if params.URI == "" && params.Range == nil && !params.namesChange() {
		params.Diff = myChanges
	}
	j, err := s.reviewJob(params)
	if err != nil {
		return nil, err
	}
	return s.awaitJob(j, params.WorkDoneToken), nil
}

func (s *server) reviewJob(params *reviewParams) (*job, error) {
	file := cmp.Or(params.URI, s.documents.state().current)
	if !params.namesChange() && !file.IsFile() {
		return nil, invalidParams("nothing to review: open a saved file first")
	}
	request, subject := params.request(file)
	return s.folderJob(jobReview, "Reviewing "+clip(subject, titleSubjectLength), file, func(ctx context.Context, in *scope, step func(string)) (*answer, error) {
		request.Buffers, request.Progress = in.unsaved, step
		result, err := in.engine.Review(ctx, request)
		if err != nil {
			return nil, err
		}
		found := newAnswer(in, jobReview, subject, result)
		for _, f := range result.Findings {
			found.question = cmp.Or(f.Question, subject)
		}
		return found, nil
	})
}

// request also says in a few words what is reviewed.
func (p *reviewParams) request(file uri.URI) (request engine.ReviewRequest, subject string) {
	request = engine.ReviewRequest{Diff: p.Diff, Staged: p.Staged, Base: p.Base}
	switch {
	case p.Staged:
		return request, "the staged changes"
	case p.Base != "":
		return request, "the changes since " + p.Base
	case p.Diff == myChanges:
		return request, "my changes"
	case p.Diff != "":
		return request, "the diff " + p.Diff
	}
	request.Paths, subject = []string{pathOf(file)}, uri.Basename(file)
	if p.Range != nil {
		first, last := linesOf(*p.Range)
		request.StartLine, request.EndLine = int(first)+1, int(last)+1
		subject += fmt.Sprintf(":%d-%d", request.StartLine, request.EndLine)
	}
	return request, subject
}
