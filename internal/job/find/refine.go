package find

import (
	"cmp"
	"context"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/model"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
)

// delegate has a subagent do the find.
func (s *Search) delegate(ctx context.Context, reason string) (*result.Result, error) {
	profile := s.Profile(ctx)
	ctx, cancel := s.WithDeadline(ctx, profile)
	defer cancel()
	depth, outcome, err := s.RunAgent(ctx, s.Task(subagent.Finder, s.AgentBrief(), profile), profile, subagent.Explore, subagent.Quick)
	if err != nil {
		return nil, err
	}
	if outcome.Shortfall != "" {
		s.Warn(outcome.Warning())
		return s.Fallback(depth, result.CutShort, outcome.Shortfall), nil
	}
	if depth == result.DepthQuick && s.Depth == result.DepthAuto {
		reason += ", and the model cannot call tools, or has no room for them"
	}
	res := result.New(result.Places, result.Found, result.Delegated, reason)
	res.Answer, res.Findings, res.Receipt.Depth = outcome.Answer, outcome.Findings, depth
	if len(outcome.Findings) == 0 {
		res.Status, res.Answer = result.NotFound, cmp.Or(res.Answer, "Nothing fits.")
	}
	if res.Status == result.NotFound && outcome.Unsearched && !s.Ranking.Absent {
		// An absence that nobody looked into must not hide the index's matches.
		res.Receipt.Reason += "; the model searched no further, so the index's matches are listed"
		res.Findings = s.FromIndex(result.Delegated, reason).Findings
		for at := range res.Findings {
			res.Findings[at].Confidence = finding.Low
		}
	}
	res.PassedOver = s.PassedOver(res.Findings)
	res.Cite(outcome)
	return res, nil
}

// AgentBrief is what a subagent starts from.
func (s *Search) AgentBrief() subagent.Brief {
	seeds := *s.Ranking
	seeds.Hits = seeds.Hits[:min(len(seeds.Hits), seedCandidates)]
	return subagent.Brief{
		Goal: s.Query, Facts: s.Facts, Hints: s.Hints, Candidates: &seeds,
		Contract: subagent.Contract{Findings: s.Top, Words: s.MaxWords},
	}
}

// RunAgent runs deep if the model can. That it cannot may only show in the attempt.
func (s *Search) RunAgent(ctx context.Context, task subagent.Task, profile model.Profile, deep, quick job.RunFunc) (result.Depth, *subagent.Outcome, error) {
	if s.Depth == result.DepthDeep || s.Depth == result.DepthAuto && profile.CallsTools {
		outcome, err := s.Delegate(ctx, deep, task, s.NoCache)
		if err != nil || s.Depth == result.DepthDeep || !outcome.Unfit {
			return result.DepthDeep, outcome, err
		}
	}
	outcome, err := s.Delegate(ctx, quick, task, s.NoCache)
	return result.DepthQuick, outcome, err
}

// Refute challenges a result's findings. A refuter can be wrong too, so
// what it refutes is marked and goes last, but stays.
func (s *Search) Refute(ctx context.Context, res *result.Result) error {
	findings := res.Findings
	switch {
	case res.Status == result.NotFound || len(findings) == 0:
		return nil
	case res.Status == result.Partial:
		s.LeaveUntested(findings, "the search itself was cut short")
		return nil
	case s.Depth == result.DepthIndex:
		s.LeaveUntested(findings, "depth index calls no model")
		return nil
	}
	if err := s.Challenge(ctx, s.Query, findings, s.NoCache); err != nil {
		return err
	}
	leader := findings[0]
	var held, refuted []finding.Finding
	for _, f := range findings {
		if f.Challenge == finding.Refuted {
			f.Confidence = finding.Low
			refuted = append(refuted, f)
		} else {
			held = append(held, f)
		}
	}
	res.Findings = slices.Concat(held, refuted)
	// The answer was written about the leader.
	if len(held) == 0 {
		res.BestMatch, res.Answer = false, "A second subagent refuted every finding."
	} else if leader.Challenge == finding.Refuted {
		res.BestMatch, res.Answer = false, "A second subagent refuted "+render.NameIn(leader.Place)+". The best that is left is "+render.NameIn(held[0].Place)+"."
	}
	return nil
}
