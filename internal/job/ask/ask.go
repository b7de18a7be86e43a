package ask

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
)

// A question is one ask under way. It starts as a find does, whose places seed
// the subagent and stand in if there is none.
type question struct {
	*find.Search
	request Request
	agent   knownAgent
	// files are the request's, as the snapshot names them.
	files []string
}

// Run answers through a subagent, unless that is plainly not worth it.
func (r Request) Run(ctx context.Context, env job.Env) (*result.Result, error) {
	if err := r.complete(env.Settings); err != nil {
		return nil, err
	}
	j, err := job.Start(ctx, env, r.In...)
	if err != nil {
		return nil, err
	}
	agents := builtInAgents()
	if r.Agent != "" {
		agents = LoadAgents(env.Workspace(), j.View.Snapshot())
	}
	j.Warn(agents.Problems...)
	return r.answer(ctx, j, agents)
}

// RunIn is Run within a job that has been started, and has its scope.
func (r Request) RunIn(ctx context.Context, j *job.Job, agents *Catalog) (*result.Result, error) {
	if err := r.complete(j.Settings); err != nil {
		return nil, err
	}
	return r.answer(ctx, j, agents)
}

func (r Request) answer(ctx context.Context, j *job.Job, agents *Catalog) (*result.Result, error) {
	q := &question{Search: &find.Search{Job: j, Request: find.Request{Brief: r.Brief}}, request: r}
	if err := q.prepare(ctx, agents); err != nil {
		return nil, err
	}
	res, err := q.respond(ctx)
	if err != nil {
		return nil, err
	}
	check := q.Examine
	if isTrace(res.Findings) {
		check = q.linkSteps // a step's link says more than its rivals would
	}
	if err := check(ctx, res.Findings); err != nil {
		return nil, err
	}
	q.Remember(store.AskJob, q.Query, res.Findings)
	if missing := slices.DeleteFunc(slices.Clone(r.Fields), func(name string) bool { return res.Fields[name] != "" }); len(missing) > 0 {
		q.Warn("these fields have no value: " + strings.Join(missing, ", "))
	}
	res.Kind, res.PlacesOnly = result.Answer, q.onlyFinds()
	return q.Finish(res), nil
}

func (q *question) prepare(ctx context.Context, agents *Catalog) (err error) {
	if q.agent = agents.agents[0]; q.request.Agent != "" {
		if q.agent, err = agents.choose(q.request.Agent); err != nil {
			return err
		}
	}
	if len(q.agent.Ignored) > 0 {
		q.Warn(fmt.Sprintf("%s only reads, with your model, so this is ignored in %s: %s",
			q.agent.Name, q.agent.source, render.Headline(strings.Join(q.agent.Ignored, ", "))))
	}
	q.Top, q.MaxWords = job.Lowest(q.Top, q.agent.Top), job.Lowest(q.MaxWords, q.agent.MaxWords)
	if err := q.resolveFiles(ctx); err != nil {
		return err
	}
	if err := q.recallRejected(ctx); err != nil {
		return err
	}
	if len(q.files) > 0 {
		return q.Rank(ctx, q.files)
	}
	return q.Rank(ctx, q.Scope)
}

func (q *question) resolveFiles(ctx context.Context) error {
	for _, given := range q.request.Files {
		relative, err := q.Workspace().Rel(q.Resolve(given))
		if err == nil {
			_, err = q.View.Source(ctx, relative)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return job.BadInput("cannot start from the file %s: %v", given, err)
		case !q.Scope.Contains(relative):
			return job.BadInput("the file %s is outside the scope %s", given, strings.Join(q.Scope, ", "))
		case !slices.Contains(q.files, relative):
			q.files = append(q.files, relative)
		}
	}
	return nil
}

// recallRejected tells the subagent which evidence a person has thrown out.
// What was confirmed is evidence, not the answer, so it settles nothing.
func (q *question) recallRejected(ctx context.Context) error {
	asked := store.QuestionKey(q.Query)
	rejected, err := q.Judged(ctx, func(r store.Record) bool {
		return r.Job == store.AskJob && r.Asked == asked && r.State == finding.Rejected
	})
	for _, verdict := range rejected {
		if q.Scope.Contains(verdict.Path) {
			q.Reject(verdict, "evidence")
		}
	}
	return err
}

// respond sizes the question, and answers it.
func (q *question) respond(ctx context.Context) (*result.Result, error) {
	if res := q.directly(ctx); res != nil {
		return res, nil
	}
	switch {
	case q.Depth == result.DepthIndex:
		return unanswered(q.FromIndex(result.ModelNotAllowed, "depth index was asked for")), nil
	case q.ModelError != nil:
		q.Warn(q.ModelError.Error())
		return unanswered(q.Fallback(result.DepthIndex, result.BadModel, "the model's settings are wrong")), nil
	case q.Model == nil:
		return unanswered(q.FromIndex(result.NoModel, "no model is named")), nil
	}
	return q.consult(ctx)
}

// unanswered keeps the index's places from passing for an answer.
func unanswered(res *result.Result) *result.Result {
	res.Answer = render.Unanswered + res.Answer
	return res
}

func (q *question) onlyFinds() bool { return q.agent.Name == subagent.Finder.Name }
