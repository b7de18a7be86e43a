package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
)

// maxAnchors is how many versions of its code one verdict covers.
const maxAnchors = 8

// Judge confirms or rejects a finding. A verdict on a stale one is about its
// code as it is now. An unknown or ambiguous ID is an *InputError.
func (e *Engine) Judge(ctx context.Context, id string, verdict finding.State, buffers map[string]string) (finding.Finding, error) {
	if verdict != finding.Confirmed && verdict != finding.Rejected {
		return finding.Finding{}, BadInput("a verdict is confirmed or rejected, not %q", verdict)
	}
	verdicts, err := e.verdicts(ctx)
	if err != nil {
		return finding.Finding{}, err
	}
	record, err := e.recordOf(id, verdicts)
	if err != nil {
		return finding.Finding{}, err
	}
	j, err := e.startJob(ctx, nil, buffers, nil)
	if err != nil {
		return finding.Finding{}, err
	}
	related := slices.DeleteFunc(verdicts, func(r store.Record) bool { return r.ID == record.ID || r.Claim() != record.Claim() })
	standings, err := j.follow(ctx, append(related, record))
	if err != nil {
		return finding.Finding{}, err
	}
	record, superseded, err := j.decide(standings[len(related)], standings[:len(related)], verdict)
	if err != nil {
		return finding.Finding{}, err
	}
	err = e.store.Update(ctx, func(records []store.Record) []store.Record {
		return append(slices.DeleteFunc(records, func(r store.Record) bool { return slices.Contains(superseded, r.ID) }), record)
	})
	if err != nil {
		return finding.Finding{}, err
	}
	f, _, err := record.Follow(ctx, j.view)
	if err != nil {
		return f, err
	}
	return f, finding.Usual.Examine(ctx, j.view, &f)
}

// ResultOfVerdict puts what Judge returned in the shape of every other result.
func ResultOfVerdict(f finding.Finding, verdict finding.State) *Result {
	effect := "It leads the answers to"
	if verdict == finding.Rejected {
		effect = "It is left out of the answers to"
	}
	answer := fmt.Sprintf("%s %q while its code stays the same.", effect, f.Question)
	switch {
	case f.State == finding.Stale:
		answer = "Its code is not there now, and it no longer counts as confirmed."
	case f.Job != FindJob && verdict == finding.Rejected:
		answer = "It is not raised again while its code stays the same."
	case f.Job != FindJob:
		answer = "It is followed until its code changes."
	}
	result := &Result{
		Schema: Schema, Status: Found, Answer: answer, Findings: []finding.Finding{f},
		Receipt: Receipt{Depth: DepthIndex, Reason: "a verdict needs no model", Sent: []string{}, Skipped: map[string]int{}},
	}
	result.Receipt.ReturnedTokens = result.estimateTokens()
	return result
}

// decide returns the record of a verdict, and the IDs of those that it replaces.
// Earlier versions of the code that got the same verdict keep it.
func (j *job) decide(subject standing, related []standing, verdict finding.State) (store.Record, []string, error) {
	record, superseded := subject.record, []string{subject.ID}
	if subject.trail.Intact || subject.trail.Rewritten {
		anchors := []finding.Anchor{finding.AnchorOf(j.view, subject.Finding)}
		if record.State == verdict {
			anchors = append(anchors, record.Anchors...)
		}
		for _, other := range related {
			agrees := other.record.State == verdict
			if other.covers(subject.Finding) && (other.trail.Intact || other.trail.Rewritten && agrees) {
				superseded = append(superseded, other.ID)
				if agrees {
					anchors = append(anchors, other.record.Anchors...)
				}
			}
		}
		record.Anchors = distinct(anchors)
		quote := subject.Document.Redacted()[subject.QuoteAt.Start:subject.QuoteAt.End]
		record.Symbol, record.Signature, record.Quote, record.Replacement = subject.Symbol, subject.Signature, quote, subject.Replacement
	} else if verdict == finding.Confirmed {
		return record, nil, BadInput("%s is stale, so there is nothing to confirm: %s Ask again, or reject it.", subject.ID, subject.trail.Note)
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
