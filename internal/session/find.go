package session

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/result"
)

// A Selection is the part of a buffer that a query was taken from. Such a query
// is workspace text on its way to a model, so it must pass the gate.
type Selection struct {
	// File is empty for a buffer that has none. Text is the whole buffer's.
	File, Text string
	// Mask returns the query without the secrets that the buffer shows it to hold.
	Mask func(query string) string
}

// find is the one job that looks in every folder.
func (j *Job) find(ctx context.Context, request find.Request, progress func(string), candidates func(*Answer)) (*Answer, error) {
	opened, err := j.session.Open(j.Editor, j.roots...)
	if err != nil {
		return nil, err
	}
	request.Query = strings.TrimSpace(request.Query)
	private := j.Selection.isPrivate(ctx, opened)
	if private {
		request.Depth, request.Stakes = result.DepthIndex, ""
		j.session.client.Notify(Info, "no model may read "+filepath.Base(j.Selection.File)+", so the index alone answers for text from it")
	}
	if j.Selection != nil {
		if request.Query = j.Selection.Mask(request.Query); request.Query == "" {
			return nil, job.BadInput("that looks like a secret, so it is not searched for")
		}
	}
	var roots []job.Env
	for _, in := range opened {
		env := in.Env
		env.Progress = progress
		roots = append(roots, env)
	}
	answerOf := func(merged find.Merged) *Answer {
		a := newAnswer(opened[0], j.storedAs(), cmp.Or(request.Query, j.Subject), merged.Result, func(f finding.Finding) *Folder { return opened[merged.RootOf[f.Document]] })
		a.private = private
		return a
	}
	early := func(merged find.Merged) { candidates(answerOf(merged)) }
	if request.HasPlace() {
		// A name is resolved in its own folder. If none stands there, or the file may
		// not be read, the text under the cursor is searched for.
		merged, err := find.Across(ctx, roots[:1], request, early)
		_, refused := errors.AsType[*job.InputError](err)
		if err == nil && (request.Query == "" || merged.Receipt.Cause != result.NoName) {
			return answerOf(merged), nil
		} else if err != nil && (request.Query == "" || !refused) {
			return nil, err
		}
	}
	merged, err := find.Across(ctx, roots, request.WithoutPlace(), early)
	if err != nil {
		return nil, err
	}
	return answerOf(merged), nil
}

// isPrivate reports whether the buffer is a file that no model may read.
func (c *Selection) isPrivate(ctx context.Context, opened []*Folder) bool {
	return c != nil && c.File != "" && !slices.ContainsFunc(opened, func(in *Folder) bool {
		_, err := in.Workspace().Admit(ctx, c.File, c.Text)
		return err == nil
	})
}
