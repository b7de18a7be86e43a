package verdict

import (
	"context"
	"fmt"
	"slices"
	"time"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/job"
	"isolate-ls/internal/result"
)

// maxAnchors is how many versions of its code one verdict covers.
const maxAnchors = 8

// Run confirms or rejects a finding. A verdict on a stale one is about its
// code as it is now. An unknown or ambiguous ID is an *InputError.
func (r Judge) Run(ctx context.Context, env job.Env) (*result.Result, error) {
	id, verdict := r.ID, r.Verdict
	verdicts, err := env.Verdicts(ctx)
	if err != nil {
		return nil, err
	}
	record, err := recordOf(env, id, verdicts)
	if err != nil {
		return nil, err
	}
	j, err := job.Start(ctx, env)
	if err != nil {
		return nil, err
	}
	related := slices.DeleteFunc(verdicts, func(r store.Record) bool { return r.ID == record.ID || r.Claim() != record.Claim() })
	stored, err := j.Follow(ctx, append(related, record))
	if err != nil {
		return nil, err
	}
	record, superseded, err := decide(j.View, stored[len(related)], stored[:len(related)], verdict)
	if err != nil {
		return nil, err
	}
	err = env.Store.Update(ctx, func(records []store.Record) []store.Record {
		if r.Replaced != nil {
			r.Replaced(slices.DeleteFunc(slices.Clone(records), func(r store.Record) bool { return !slices.Contains(superseded, r.ID) }))
		}
		return append(slices.DeleteFunc(records, func(r store.Record) bool { return slices.Contains(superseded, r.ID) }), record)
	})
	if err != nil {
		return nil, err
	}
	f, _, err := record.Follow(ctx, j.View)
	if err != nil {
		return nil, err
	}
	if err := finding.Usual.Examine(ctx, xref.New(j.View), &f); err != nil {
		return nil, err
	}
	return resultOf(f, verdict), nil
}

func resultOf(f finding.Finding, verdict finding.State) *result.Result {
	effect := "It leads the answers to"
	if verdict == finding.Rejected {
		effect = "It is left out of the answers to"
	}
	answer := fmt.Sprintf("%s %q while its code stays the same.", effect, f.Question)
	switch {
	case f.State == finding.Stale:
		answer = "Its code is not there now, and it no longer counts as confirmed."
	case f.Job != store.FindJob && verdict == finding.Rejected:
		answer = "It is not raised again while its code stays the same."
	case f.Job != store.FindJob:
		answer = "It is followed until its code changes."
	}
	return verdictResult(f, answer)
}

func verdictResult(f finding.Finding, answer string) *result.Result {
	res := result.New(result.Verdict, result.Found, result.NoModelNeeded, "a verdict needs no model")
	res.Answer, res.Findings = answer, []finding.Finding{f}
	return res.CountReturned()
}

// decide returns the record of a verdict, and the IDs of those that it replaces.
// Earlier versions of the code that got the same verdict keep it.
func decide(view *index.View, subject job.Stored, related []job.Stored, verdict finding.State) (store.Record, []string, error) {
	record, superseded := subject.Record, []string{subject.ID}
	if subject.Trail.Intact || subject.Trail.Rewritten {
		anchors := []finding.Anchor{finding.AnchorOf(view, subject.Finding)}
		if record.State == verdict {
			anchors = append(anchors, record.Anchors...)
		}
		for _, other := range related {
			agrees := other.Record.State == verdict
			if other.Covers(subject.Finding) && (other.Trail.Intact || other.Trail.Rewritten && agrees) {
				superseded = append(superseded, other.ID)
				if agrees {
					anchors = append(anchors, other.Record.Anchors...)
				}
			}
		}
		record.Anchors = distinct(anchors)
		quote := subject.Document.Redacted()[subject.QuoteAt.Start:subject.QuoteAt.End]
		record.Symbol, record.Signature, record.Quote, record.Replacement = subject.Symbol, subject.Signature, quote, subject.Replacement
	} else if verdict == finding.Confirmed {
		return record, nil, job.BadInput("%s is stale, so there is nothing to confirm: %s Ask again, or reject it.", subject.ID, subject.Trail.Note)
	}
	record.State, record.Judged = verdict, time.Now().UTC().Truncate(time.Second)
	return record, superseded, nil
}

func distinct(anchors []finding.Anchor) (kept []finding.Anchor) {
	for _, anchor := range anchors {
		if len(kept) < maxAnchors && !slices.ContainsFunc(kept, func(a finding.Anchor) bool { return a.Identity() == anchor.Identity() }) {
			kept = append(kept, anchor)
		}
	}
	return kept
}
