package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/ask"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/result"
)

// A fleet is the job whose snapshot and budget its briefs share.
type fleet struct {
	*job.Job
	Request
	agents *ask.Catalog
}

// Run implements job.Request. A brief that fails says so in its own result.
func (r Request) Run(ctx context.Context, env job.Env) (*result.Result, error) {
	briefs, err := splitBriefs(r.Lines)
	if err != nil {
		return nil, err
	}
	if r.Parallel < 0 || r.Parallel > maxParallel {
		return nil, job.BadInput("parallel must be from 1 to %d", maxParallel)
	}
	j, err := job.Start(ctx, env, r.In...)
	if err != nil {
		return nil, err
	}
	j.Dir = "" // the paths in a brief are from the root, wherever its file is used
	f := &fleet{Job: j, Request: r, agents: ask.LoadAgents(env.Workspace(), j.View.Snapshot())}
	f.Warn(f.agents.Problems...)

	atOnce := f.width(ctx)
	f.SetSlots(atOnce)
	results := make([]*result.Result, len(briefs))
	if err := parallel.For(ctx, atOnce, len(briefs), func(at int) { results[at] = f.launch(ctx, briefs[at]) }); err != nil {
		return nil, err
	}
	return f.total(results, min(atOnce, len(briefs))), nil
}

// width keeps a brief from spending its time in a local server's queue.
func (f *fleet) width(ctx context.Context) int {
	atOnce := cmp.Or(f.Parallel, usualParallel)
	if f.Model == nil || f.ModelError != nil || cmp.Or(f.limits.Depth, result.Depth(f.Settings.Depth)) == result.DepthIndex {
		return atOnce
	}
	return job.Lowest(atOnce, f.Profile(ctx).Slots)
}

func (f *fleet) launch(ctx context.Context, brief briefLine) *result.Result {
	request, err := brief.request()
	var res *result.Result
	if err == nil {
		res, err = f.ask(ctx, brief.number, request)
	}
	if err != nil {
		res = result.New(result.Answer, result.Partial, result.CutShort, "it could not be asked")
		res.Error = fmt.Sprintf("line %d: %v", brief.number, err)
	}
	res.Line, res.Question = brief.number, titleOf(cmp.Or(request.Query, brief.text))
	return res
}

func (f *fleet) ask(ctx context.Context, line int, request ask.Request) (res *result.Result, err error) {
	request.Depth, request.NoCache = cmp.Or(request.Depth, f.limits.Depth), f.limits.NoCache
	request.Top, request.MaxWords = cmp.Or(request.Top, f.limits.Top), cmp.Or(request.MaxWords, f.limits.MaxWords)
	j := f.Child(func(step string) { f.Report(fmt.Sprintf("Line %d: %s", line, step)) })
	if len(request.In) > 0 {
		if j.Scope, err = f.ScopeOf(request.In...); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(j.Scope, func(path string) bool { return !f.Scope.Contains(path) }) {
			return nil, errors.New("its scope reaches outside the fleet's, " + strings.Join(f.Scope, ", "))
		}
	}
	return request.RunIn(ctx, j, f.agents)
}

// total sums up. The fleet's own job has already been charged with every subagent.
func (f *fleet) total(results []*result.Result, atOnce int) *result.Result {
	total := result.New(result.Fleet, result.NotFound, result.Delegated, fmt.Sprintf("%d questions, %d at once", len(results), atOnce))
	total.Results = results
	var counts [len(endingLabels)]int
	indexTokens := 0
	for _, r := range results {
		counts[endingOf(r)]++
		if r.Status == result.Partial || total.Status == result.NotFound {
			total.Status, total.Receipt.Cause = r.Status, r.Receipt.Cause
		}
		if r.Receipt.Depth == result.DepthIndex {
			indexTokens += r.Receipt.ReadTokens
		} else if total.Receipt.Depth != result.DepthDeep {
			total.Receipt.Depth = r.Receipt.Depth
		}
		for _, warning := range r.Warnings {
			f.Warn(fmt.Sprintf("line %d: %s", r.Line, warning))
		}
		total.WantsModel = total.WantsModel || r.WantsModel
	}
	var parts []string
	for ending, count := range counts {
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", endingLabels[ending]))
		}
	}
	total.Answer = "Questions: " + strings.Join(parts, ", ") + "."
	f.Finish(total).Receipt.ReadTokens += indexTokens
	return total
}

// An ending is how a brief ended.
type ending int

const (
	answered ending = iota
	onlyPlaces
	notFound
	cutShort
	failed
)

var endingLabels = [...]string{"answered", "with the index's places only", "not found", "cut short", "failed"}

func endingOf(r *result.Result) ending {
	switch {
	case r.Error != "":
		return failed
	case r.Status == result.Partial:
		return cutShort
	case r.Status == result.NotFound:
		return notFound
	case r.Receipt.Cause == result.NoModel || r.Receipt.Cause == result.ModelNotAllowed:
		return onlyPlaces
	}
	return answered
}
