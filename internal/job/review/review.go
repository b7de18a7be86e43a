package review

import (
	"cmp"
	"context"
	"fmt"

	"isolate-ls/internal/index"
	"isolate-ls/internal/job"
	"isolate-ls/internal/model"
	"isolate-ls/internal/result"
	"isolate-ls/internal/review"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/subagent/tools"
)

// One pass is allowed at least so much, whatever the result's limits: some of
// its findings will be withheld, and a refuter needs their reasons whole.
const passFindings, passWords = 8, 400

// A run is one review under way.
type run struct {
	*job.Job
	Request
	*review.Plan
	// named is the request's paths, from the root.
	named        index.Scope
	modelProfile model.Profile
}

// Run has subagents look for faults, and returns those that another could not
// refute. The result is partial unless every part was reviewed in full.
func (r Request) Run(ctx context.Context, env job.Env) (*result.Result, error) {
	r.Top, r.MaxWords = cmp.Or(r.Top, env.Settings.Top), cmp.Or(r.MaxWords, env.Settings.ReviewMaxWords)
	if err := r.check(); err != nil {
		return nil, err
	}
	named, err := r.scope(env)
	if err != nil {
		return nil, err
	}
	return (&run{Job: job.New(env), Request: r, named: named}).review(ctx)
}

func (r *run) review(ctx context.Context) (*result.Result, error) {
	perspectives, err := review.Choose(r.Perspectives)
	if err != nil {
		return nil, job.BadInput("%v", err)
	}
	subject, release, err := r.open(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	if err := r.plan(ctx, subject, perspectives); err != nil {
		return nil, err
	}
	res, err := r.answer(ctx)
	if err != nil {
		return nil, err
	}
	r.block(res)
	res.Answer += r.Coverage.Omissions()
	// The subagents may follow a call anywhere, so the scope is set only for the receipt.
	res.Review, r.Scope = r.Coverage, r.named
	return r.Finish(res), nil
}

func (r *run) plan(ctx context.Context, subject *review.Subject, perspectives []review.Perspective) (err error) {
	box := &tools.Box{View: r.View}
	if r.Model != nil && r.ModelError == nil {
		r.modelProfile = r.Profile(ctx)
		box = r.Task(subagent.Reviewer, subagent.Brief{}, r.modelProfile).ToolBox(ctx)
	}
	r.Plan, err = subject.Plan(ctx, box, review.Options{
		Perspectives: perspectives, ContextTokens: r.modelProfile.ContextTokens, Budget: r.Settings.ReviewBriefTokens,
		Contract: subagent.Contract{Findings: max(r.Top, passFindings), Words: max(r.MaxWords, passWords)},
	})
	return err
}

func (r *run) answer(ctx context.Context) (*result.Result, error) {
	coverage := r.Coverage
	unreviewed := func(cause result.Cause, reason string) *result.Result {
		res := result.New(result.Review, result.Partial, cause, reason)
		res.Answer, res.WantsModel = fmt.Sprintf("No review was made of %s: %s.", coverage.Extent(), reason), cause == result.NoModel
		return res
	}
	switch {
	case coverage.Files == 0:
		res := result.New(result.Review, result.NotFound, result.NoModelNeeded, "nothing to review")
		res.Answer = "There is nothing to review."
		if r.isChange() && len(coverage.LeftOut) == 0 {
			res.Answer = "The change is empty: there is nothing to review."
		}
		return res, nil
	case r.DryRun:
		res := unreviewed(result.ModelNotAllowed, "this is a dry run")
		res.Answer += r.listBriefs()
		return res, nil
	case r.ModelError != nil:
		r.Warn(r.ModelError.Error())
		return unreviewed(result.BadModel, "the model's settings are wrong"), nil
	case r.Model == nil:
		return unreviewed(result.NoModel, "no model is named"), nil
	case !r.modelProfile.CallsTools:
		return unreviewed(result.BadModel, "the model cannot call tools"), nil
	}
	faults, err := r.reviewParts(ctx)
	if err != nil {
		return nil, err
	}
	return r.conclude(ctx, faults)
}

// listBriefs puts the briefs in the coverage, and returns a sentence about them.
func (r *run) listBriefs() string {
	for at, part := range r.Parts {
		for _, pass := range part.Passes {
			r.Coverage.Briefs = append(r.Coverage.Briefs, review.BriefText{Part: at + 1, Perspective: pass.Perspective, Text: pass.Text})
		}
	}
	r.Coverage.Definitions = nil
	return fmt.Sprintf(" It would send %s, about %d tokens in all.", review.Count(len(r.Coverage.Briefs), "brief"), r.Coverage.BriefTokens)
}
