package engine

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/parallel"
)

// CheckRequest asks for a spot-check.
type CheckRequest struct {
	// IDs may be cut short while they are unambiguous. None means all that were confirmed.
	IDs     []string
	Buffers map[string]string
}

// Check shows findings as they stand now, with their rivals and callers. It
// calls no model. An unknown or ambiguous ID is an *InputError.
func (e *Engine) Check(ctx context.Context, request CheckRequest) (*Result, error) {
	verdicts, err := e.verdicts(ctx)
	if err != nil {
		return nil, err
	}
	var records []store.Record
	if len(request.IDs) == 0 {
		records = confirmedOf(verdicts)
	}
	for _, id := range request.IDs {
		record, err := e.recordOf(id, verdicts)
		if err != nil {
			return nil, err
		}
		records = appendNew(records, record)
	}
	j, findings, err := e.restore(ctx, records, request.Buffers, finding.Thorough)
	if err != nil {
		return nil, err
	}
	result := &Result{Status: Found, Answer: summarizeCheck(findings), Findings: findings, Receipt: Receipt{Depth: DepthIndex, Reason: "a spot-check needs no model"}}
	if len(findings) == 0 {
		result.Status = NotFound
	}
	read := map[string]bool{}
	for _, f := range findings {
		if f.Document != nil && !read[f.Path] {
			read[f.Path], j.readBytes = true, j.readBytes+len(f.Document.Text)
		}
	}
	return j.finish(result), nil
}

func summarizeCheck(findings []finding.Finding) string {
	stale := 0
	for _, f := range findings {
		if f.State == finding.Stale {
			stale++
		}
	}
	if len(findings) == 0 {
		return "No finding has been confirmed in this workspace."
	}
	return fmt.Sprintf("%d checked, %d stale.", len(findings), stale)
}

// Follow returns the findings with these IDs and all confirmed ones, as they
// stand now. IDs that have expired are left out. A finding whose file is gone
// has no Document.
func (e *Engine) Follow(ctx context.Context, ids []string, buffers map[string]string) ([]finding.Finding, error) {
	verdicts, err := e.verdicts(ctx)
	if err != nil {
		return nil, err
	}
	records, err := e.recordsOf(ids, verdicts)
	if err != nil {
		return nil, err
	}
	for _, record := range confirmedOf(verdicts) {
		records = appendNew(records, record)
	}
	if len(records) == 0 {
		return nil, nil
	}
	_, findings, err := e.restore(ctx, records, buffers, finding.Usual)
	return findings, err
}

func (e *Engine) restore(ctx context.Context, records []store.Record, buffers map[string]string, effort finding.Effort) (*job, []finding.Finding, error) {
	j, err := e.startJob(ctx, nil, buffers, nil)
	if err != nil {
		return nil, nil, err
	}
	standings, err := j.follow(ctx, records)
	if err != nil {
		return nil, nil, err
	}
	findings := findingsOf(standings)
	return j, findings, sideBySide(len(findings), func(at int) error { return effort.Examine(ctx, j.view, &findings[at]) })
}

func (e *Engine) recordOf(id string, verdicts []store.Record) (store.Record, error) {
	matches, err := e.recordsStarting(id, verdicts)
	switch {
	case err != nil:
		return store.Record{}, err
	case len(matches) == 0:
		return store.Record{}, BadInput("no finding in %s has the ID %q; an unconfirmed one expires after %d days",
			e.workspace.Root(), id, int(store.Lifetime.Hours()/24))
	case len(matches) > 1:
		const maxNamed = 5
		var named []string
		for _, r := range matches[:min(len(matches), maxNamed)] {
			named = append(named, fmt.Sprintf("%s (%s:%d)", r.ID, r.Anchors[0].Path, r.Anchors[0].StartLine))
		}
		return store.Record{}, BadInput("the ID %q is ambiguous: %d start with it, such as %s", id, len(matches), strings.Join(named, ", "))
	}
	return matches[0], nil
}

// recordsStarting lets a verdict hide the hypothesis that it was given on.
func (e *Engine) recordsStarting(prefix string, verdicts []store.Record) ([]store.Record, error) {
	if prefix = strings.ToLower(strings.TrimSpace(prefix)); prefix == "" {
		return nil, nil
	}
	matches := slices.DeleteFunc(slices.Clone(verdicts), func(r store.Record) bool { return !strings.HasPrefix(r.ID, prefix) })
	if len(matches) == 1 && matches[0].ID == prefix {
		return matches, nil
	}
	hypotheses, err := e.store.Hypotheses(prefix)
	for _, record := range hypotheses {
		matches = appendNew(matches, record)
	}
	return matches, err
}

func appendNew(records []store.Record, record store.Record) []store.Record {
	if slices.ContainsFunc(records, func(r store.Record) bool { return r.ID == record.ID }) {
		return records
	}
	return append(records, record)
}

func confirmedOf(verdicts []store.Record) []store.Record {
	return slices.DeleteFunc(slices.Clone(verdicts), func(r store.Record) bool { return r.State != finding.Confirmed })
}

func sideBySide(count int, work func(at int) error) error {
	var group parallel.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for at := range count {
		group.Go(func() error { return work(at) })
	}
	return group.Wait()
}

// recordsOf leaves out the IDs that have expired.
func (e *Engine) recordsOf(ids []string, verdicts []store.Record) ([]store.Record, error) {
	var records []store.Record
	for _, id := range ids {
		matches, err := e.recordsStarting(id, verdicts)
		if err != nil {
			return nil, err
		}
		if len(matches) == 1 {
			records = appendNew(records, matches[0])
		}
	}
	return records, nil
}
