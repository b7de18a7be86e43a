package engine

import (
	"context"
	"fmt"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

// maxRejectionsTold bounds what verdicts add to a brief; the rest are filtered all the same.
const maxRejectionsTold = 10

// recall looks up the verdicts on the question, newest first, and tells them to the subagent.
func (l *lookup) recall(ctx context.Context) error {
	asked := store.QuestionKey(l.Query)
	verdicts, err := l.judged(ctx, func(r store.Record) bool { return r.Job == FindJob && r.Asked == asked })
	l.Facts = slices.Clone(l.Facts)
	for _, verdict := range slices.Backward(verdicts) {
		switch {
		case !l.scope.Contains(verdict.Path) || slices.ContainsFunc(slices.Concat(l.accepted, l.refused), func(s standing) bool { return s.covers(verdict.Finding) }):
		case verdict.State == finding.Confirmed:
			l.accepted = append(l.accepted, verdict)
		default:
			if l.refused = append(l.refused, verdict); len(l.refused) <= maxRejectionsTold {
				l.Facts = append(l.Facts, fmt.Sprintf("The user has rejected %s as the answer: do not report it.", nameOf(verdict.Place)))
			}
		}
	}
	return err
}

// isRejected lets a window match by overlap, as its bounds shift with every inserted line.
func (l *lookup) isRejected(d index.Definition) bool {
	return slices.ContainsFunc(l.refused, func(s standing) bool { return s.standsFor(d) })
}

func (s standing) standsFor(d index.Definition) bool {
	if d.Kind == syntax.Window && s.Definition.Kind == syntax.Window {
		return s.Path == d.Source.Path && d.Range.Start <= s.QuoteAt.Start && s.QuoteAt.Start < d.Range.End
	}
	return s.Path == d.Source.Path && s.Range == d.Range
}

// answerOnce spares the model a question that a person has settled.
func (l *lookup) answerOnce(ctx context.Context) (*Result, error) {
	if len(l.accepted) > 0 && l.Depth == DepthAuto && !l.NoCache && (l.Stakes == "" || l.Stakes == finding.Low) {
		return l.fromIndex("a confirmed finding answers it"), nil
	}
	return l.answer(ctx)
}

// applyVerdicts takes out what was rejected, and puts what was confirmed first.
func (l *lookup) applyVerdicts(result *Result) {
	offered := len(result.Findings)
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return l.isRejected(f.Definition) })
	// The model's prose may be about what was taken out.
	switch left := len(result.Findings); {
	case left == 0 && offered > 0:
		result.Status, result.Answer = NotFound, "The model reported only what was rejected before."
	case left < offered:
		result.Answer = "Apart from what was rejected before, the best is " + nameOf(result.Findings[0].Place) + "."
	case len(l.refused) > 0 && result.Status == NotFound:
		result.Answer += fmt.Sprintf(" Left out as rejected before: %d.", len(l.refused))
	}
	if len(l.accepted) > 0 {
		l.leadWithConfirmed(result)
	}
}

func (l *lookup) leadWithConfirmed(result *Result) {
	if result.Status == NotFound {
		result.Status, result.Findings = Found, nil
	}
	leadsAlready := len(result.Findings) > 0 && l.accepted[0].standsFor(result.Findings[0].Definition)
	leaders := findingsOf(l.accepted)
	for at, verdict := range l.accepted {
		leader := &leaders[at]
		leader.Confidence, leader.Job, leader.Question, leader.Note = finding.High, "", "", ""
		if again := slices.IndexFunc(result.Findings, func(f finding.Finding) bool { return verdict.standsFor(f.Definition) }); again >= 0 {
			leader.Challenge, leader.Explanation = result.Findings[again].Challenge, result.Findings[again].Explanation
			result.Findings = slices.Delete(result.Findings, again, again+1)
		}
		result.PassedOver = slices.DeleteFunc(result.PassedOver, func(p finding.Place) bool { return verdict.covers(finding.Finding{Place: p}) })
	}
	if result.Receipt.Depth == DepthIndex {
		for at := range result.Findings {
			result.Findings[at].Confidence = finding.Low
		}
	}
	if !leadsAlready || result.Receipt.Depth == DepthIndex {
		result.Answer = nameOf(leaders[0].Place) + " was confirmed as the answer."
	}
	result.Findings = append(leaders, result.Findings...)
	result.Findings, result.WantsModel = result.Findings[:min(len(result.Findings), l.Top)], false
}
