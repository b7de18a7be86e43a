package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/subagent"
)

const noModelAnswered = "No model answered. "

// An inquiry is one ask under way. It starts as a lookup does, whose places
// seed the subagent and stand in if there is none.
type inquiry struct {
	*lookup
	request AskRequest
	agent   knownAgent
	// files are the request's, as the snapshot names them.
	files []string
	// payer is the job whose budget is spent: this one, or its fleet.
	payer *job
}

// Ask answers a question through a subagent, unless that is plainly not worth
// it. A failing model gives a partial result; the errors are an *InputError, a
// workspace that cannot be read, and ctx's.
func (e *Engine) Ask(ctx context.Context, request AskRequest) (*Result, error) {
	find, err := e.completeAsk(&request)
	if err != nil {
		return nil, err
	}
	j, err := e.startJob(ctx, request.In, request.Buffers, request.Progress)
	if err != nil {
		return nil, err
	}
	j.trace = request.Trace
	agents := builtInAgents()
	if request.Agent != "" {
		agents = e.loadAgents(j.view.Snapshot())
	}
	j.warnings = slices.Clone(agents.problems)
	return (&inquiry{lookup: &lookup{job: j, FindRequest: find}, request: request, payer: j}).run(ctx, agents)
}

func (q *inquiry) run(ctx context.Context, agents *roster) (*Result, error) {
	if err := q.prepare(ctx, agents); err != nil {
		return nil, err
	}
	result, err := q.respond(ctx)
	if err != nil {
		return nil, err
	}
	if err := q.examine(ctx, result.Findings); err != nil {
		return nil, err
	}
	q.remember(AskJob, q.Query, result.Findings)
	if missing := slices.DeleteFunc(slices.Clone(q.request.Fields), func(name string) bool { return result.Fields[name] != "" }); len(missing) > 0 {
		q.warnOnce("these fields have no value: " + strings.Join(missing, ", "))
	}
	q.finish(result).Receipt.ReturnedTokens = result.returnedTokens()
	return result, nil
}

func (q *inquiry) prepare(ctx context.Context, agents *roster) (err error) {
	if q.agent = agents.agents[0]; q.request.Agent != "" {
		if q.agent, err = agents.choose(q.request.Agent); err != nil {
			return err
		}
	}
	if len(q.agent.Ignored) > 0 {
		q.warnOnce(fmt.Sprintf("%s only reads, with your model, so this is ignored in %s: %s",
			q.agent.Name, q.agent.source, oneLine(strings.Join(q.agent.Ignored, ", "))))
	}
	q.Top, q.MaxWords = lowered(q.Top, q.agent.Top), lowered(q.MaxWords, q.agent.MaxWords)
	if err := q.resolveFiles(ctx); err != nil {
		return err
	}
	if err := q.recallRejected(ctx); err != nil {
		return err
	}
	scope := q.scope
	if len(q.files) > 0 {
		scope = q.files
	}
	q.ranking, err = search.Rank(ctx, q.view, search.Query{
		Text: q.Query, Hints: q.Hints, Scope: scope, Limit: max(q.Top, seedCandidates), Excluded: q.isRejected,
	})
	return err
}

func (q *inquiry) resolveFiles(ctx context.Context) error {
	for _, given := range q.request.Files {
		relative, err := q.workspace.Rel(given)
		if err == nil {
			_, err = q.view.Source(ctx, relative)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return BadInput("cannot start from the file %s: %v", given, err)
		case !q.scope.Contains(relative):
			return BadInput("the file %s is outside the scope %s", given, strings.Join(q.scope, ", "))
		case !slices.Contains(q.files, relative):
			q.files = append(q.files, relative)
		}
	}
	return nil
}

// recallRejected tells the subagent which evidence a person has thrown out.
// What was confirmed is evidence, not the answer, so it settles nothing.
func (q *inquiry) recallRejected(ctx context.Context) (err error) {
	asked := store.QuestionKey(q.Query)
	q.refused, err = q.judged(ctx, func(r store.Record) bool {
		return r.Job == AskJob && r.Asked == asked && r.State == finding.Rejected
	})
	q.refused = slices.DeleteFunc(q.refused, func(s standing) bool { return !q.scope.Contains(s.Path) })
	for _, verdict := range q.refused[:min(len(q.refused), maxRejectionsTold)] {
		q.Facts = append(q.Facts, fmt.Sprintf("The user has rejected %s as evidence: do not report it.", nameOf(verdict.Place)))
	}
	return err
}

// respond sizes the question, and answers it.
func (q *inquiry) respond(ctx context.Context) (*Result, error) {
	if result := q.directly(ctx); result != nil {
		return result, nil
	}
	switch {
	case q.Depth == DepthIndex:
		return unanswered(q.fromIndex("depth index was asked for")), nil
	case q.modelError != nil:
		q.warnOnce(q.modelError.Error())
		return unanswered(q.standIn(DepthIndex, "the model's settings are wrong")), nil
	case q.model == nil:
		result := unanswered(q.fromIndex("no model is named"))
		result.WantsModel = true
		return result, nil
	}
	return q.consult(ctx)
}

// unanswered keeps the index's places from passing for an answer.
func unanswered(result *Result) *Result {
	result.Answer = noModelAnswered + result.Answer
	return result
}

func (q *inquiry) onlyFinds() bool { return q.agent.Name == subagent.Finder.Name }
