package find

import (
	"cmp"
	"context"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/job"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
)

// seedCandidates is how many of the index's hits a subagent starts from.
const seedCandidates = subagent.MaxCandidates

// A Search is one find under way.
type Search struct {
	*job.Job
	Request
	Ranking *search.Ranking
	// site is nil unless the request names a place.
	site *site
	// confirmed and Rejected are the verdicts on this question whose code is unchanged.
	confirmed, Rejected []job.Stored
}

// Run implements job.Request.
func (r Request) Run(ctx context.Context, env job.Env) (*result.Result, error) {
	s, err := Prepare(ctx, env, r)
	if err != nil {
		return nil, err
	}
	return s.Refine(ctx)
}

// Prepare does all that needs no model: it recalls the verdicts and ranks the code,
// or resolves the name at a place.
func Prepare(ctx context.Context, env job.Env, request Request) (*Search, error) {
	_, _, err := request.Describe()
	if err = cmp.Or(err, request.Complete(env.Settings)); err != nil {
		return nil, err
	}
	s := &Search{Request: request}
	if s.Job, err = job.Start(ctx, env, s.In...); err != nil {
		return nil, err
	}
	if s.HasPlace() {
		return s, s.resolve(ctx)
	}
	if err := s.recall(ctx); err != nil {
		return nil, err
	}
	return s, s.Rank(ctx, s.Scope)
}

// Rank sets Ranking.
func (s *Search) Rank(ctx context.Context, scope index.Scope) (err error) {
	if s.HasSearched = true; s.Semantic {
		if err := s.Embed(ctx); err != nil {
			return err
		}
	}
	s.Ranking, err = search.Rank(ctx, s.View, search.Query{
		Text: s.Query, Hints: s.Hints, Scope: scope, Limit: max(s.Top, seedCandidates), Excluded: s.IsRejected,
	})
	return err
}

// Refine returns the index's answer if that is final, and else a subagent's.
func (s *Search) Refine(ctx context.Context) (res *result.Result, err error) {
	switch cause, reason := s.plan(); cause {
	case result.Delegated:
		res, err = s.delegate(ctx, reason)
	case result.BadModel:
		s.Warn(s.ModelError.Error())
		res = s.Fallback(result.DepthIndex, cause, reason)
	default:
		res = s.FromIndex(cause, reason)
	}
	if err == nil && s.Stakes == finding.High {
		err = s.Refute(ctx, res)
	}
	if err != nil {
		return nil, err
	}
	return s.conclude(ctx, res)
}

// plan says who answers, and why.
func (s *Search) plan() (result.Cause, string) {
	doubt := "no clear leader in the index"
	if s.site != nil {
		doubt = "the name could not be resolved"
	} else if s.Ranking.Absent {
		doubt = "the index has no match"
	}
	switch isAuto, sure := s.Depth == result.DepthAuto, s.Ranking.Sure; {
	case len(s.confirmed) > 0 && isAuto && !s.NoCache && s.Stakes != finding.High:
		return result.Confirmed, "a confirmed finding answers it"
	case sure != "" && (isAuto || s.Depth == result.DepthIndex || s.site != nil && s.site.Name == ""):
		return result.IndexSure, sure
	case s.Depth == result.DepthIndex:
		return result.ModelNotAllowed, "depth index was asked for"
	case s.ModelError != nil:
		return result.BadModel, "the model's settings are wrong"
	case s.Model == nil:
		return result.NoModel, cmp.Or(sure, doubt) + ", and no model is named"
	case !isAuto:
		return result.Delegated, "depth " + string(s.Depth) + " was asked for"
	}
	return result.Delegated, doubt
}

// candidates is the index's answer, to show while a model is asked.
func (s *Search) candidates(ctx context.Context) (*result.Result, error) {
	defer func(read int) { s.ReadBytes = read }(s.ReadBytes)
	return s.conclude(ctx, s.FromIndex(s.plan()))
}

// conclude makes a result's findings ready to be shown and judged.
func (s *Search) conclude(ctx context.Context, res *result.Result) (*result.Result, error) {
	s.applyVerdicts(res)
	if res.Status == result.NotFound {
		res.Answer += s.IgnoredRepositoryHint()
	}
	if err := s.Examine(ctx, res.Findings); err != nil {
		return nil, err
	}
	s.site.nameDeclaration(res.Findings)
	if !s.Preview {
		s.Remember(store.FindJob, s.Query, res.Findings)
	}
	res.PlacesOnly = true
	return s.Finish(res), nil
}
