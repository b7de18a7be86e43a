package find

import (
	"context"
	"fmt"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/index"
	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
)

// maxRejectionsTold bounds what verdicts add to a brief; the rest are filtered all the same.
const maxRejectionsTold = 10

// recall looks up the verdicts on the question, newest first, and tells them to the subagent.
func (s *Search) recall(ctx context.Context) error {
	asked := store.QuestionKey(s.Query)
	verdicts, err := s.Judged(ctx, func(r store.Record) bool { return r.Job == store.FindJob && r.Asked == asked })
	for _, verdict := range slices.Backward(verdicts) {
		switch {
		case !s.Scope.Contains(verdict.Path) || slices.ContainsFunc(slices.Concat(s.confirmed, s.Rejected), func(old job.Stored) bool { return old.Covers(verdict.Finding) }):
		case verdict.State == finding.Confirmed:
			s.confirmed = append(s.confirmed, verdict)
		default:
			s.Reject(verdict, "the answer")
		}
	}
	return err
}

// Reject rules out a place, and tells the subagent what it was rejected as.
func (s *Search) Reject(verdict job.Stored, as string) {
	if s.Rejected = append(s.Rejected, verdict); len(s.Rejected) <= maxRejectionsTold {
		s.Facts = append(s.Facts, fmt.Sprintf("The user has rejected %s as %s: do not report it.", render.NameIn(verdict.Place), as))
	}
}

// IsRejected reports whether a person has ruled d out for this question.
func (s *Search) IsRejected(d index.Definition) bool {
	return slices.ContainsFunc(s.Rejected, func(old job.Stored) bool { return old.StandsFor(d) })
}

// applyVerdicts takes out what was rejected, and puts what was confirmed first.
func (s *Search) applyVerdicts(res *result.Result) {
	offered := len(res.Findings)
	res.Findings = slices.DeleteFunc(res.Findings, func(f finding.Finding) bool { return s.IsRejected(f.Definition) })
	// The model's prose may be about what was taken out.
	switch left := len(res.Findings); {
	case left == 0 && offered > 0:
		res.Status, res.Answer = result.NotFound, "The model reported only what was rejected before."
	case left < offered:
		res.Answer = "Apart from what was rejected before, the best is " + render.NameIn(res.Findings[0].Place) + "."
	case len(s.Rejected) > 0 && res.Status == result.NotFound:
		res.Answer += fmt.Sprintf(" Left out as rejected before: %d.", len(s.Rejected))
	}
	if len(s.confirmed) > 0 {
		s.leadWithConfirmed(res)
	}
}

func (s *Search) leadWithConfirmed(res *result.Result) {
	if res.Status == result.NotFound {
		res.Status, res.Findings = result.Found, nil
	}
	leadsAlready := len(res.Findings) > 0 && s.confirmed[0].StandsFor(res.Findings[0].Definition)
	leaders := job.FindingsOf(s.confirmed)
	for at, verdict := range s.confirmed {
		leader := &leaders[at]
		leader.Confidence, leader.Job, leader.Question, leader.Note = finding.High, "", "", ""
		if again := slices.IndexFunc(res.Findings, func(f finding.Finding) bool { return verdict.StandsFor(f.Definition) }); again >= 0 {
			leader.Challenge, leader.Explanation = res.Findings[again].Challenge, res.Findings[again].Explanation
			res.Findings = slices.Delete(res.Findings, again, again+1)
		}
		res.PassedOver = slices.DeleteFunc(res.PassedOver, func(p finding.Place) bool { return verdict.Covers(finding.Finding{Place: p}) })
	}
	if res.Receipt.Depth == result.DepthIndex {
		for at := range res.Findings {
			res.Findings[at].Confidence = finding.Low
		}
	}
	if !leadsAlready || res.Receipt.Depth == result.DepthIndex {
		res.BestMatch, res.Answer = false, render.NameIn(leaders[0].Place)+" was confirmed as the answer."
	}
	res.Findings = append(leaders, res.Findings...)
	res.Findings, res.WantsModel = res.Findings[:min(len(res.Findings), s.Top)], false
}
