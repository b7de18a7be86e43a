package verdict

import (
	"context"
	"fmt"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/job"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/result"
)

// Run shows findings as they stand now, with their rivals and callers. It
// calls no model. An unknown or ambiguous ID is an *InputError.
func (r Check) Run(ctx context.Context, env job.Env) (*result.Result, error) {
	verdicts, err := env.Verdicts(ctx)
	if err != nil {
		return nil, err
	}
	var records []store.Record
	listed, effort := finding.Confirmed, finding.Thorough
	if r.Rejected {
		listed, effort = finding.Rejected, finding.Glance
	}
	if len(r.IDs) == 0 {
		records = withState(verdicts, listed)
	}
	for _, id := range r.IDs {
		record, err := recordOf(env, id, verdicts)
		if err != nil {
			return nil, err
		}
		records = appendNew(records, record)
	}
	j, findings, err := restore(ctx, env, records, effort)
	if err != nil {
		return nil, err
	}
	res := result.New(result.Check, result.Found, result.NoModelNeeded, "a spot-check needs no model")
	res.Answer, res.Findings = summarizeCheck(findings, listed), findings
	if len(r.IDs) == 0 {
		res.Kind = result.CheckAll
	}
	if len(findings) == 0 {
		res.Status = result.NotFound
		if !env.Store.IsShared() {
			res.Answer += " It is in no git repository, so its verdicts are kept by its path, and do not follow it if it moves."
		}
	}
	read := map[string]bool{}
	for _, f := range findings {
		if f.Document != nil && !read[f.Path] {
			read[f.Path], j.ReadBytes = true, j.ReadBytes+len(f.Document.Text)
		}
	}
	return j.Finish(res), nil
}

func summarizeCheck(findings []finding.Finding, listed finding.State) string {
	stale := 0
	for _, f := range findings {
		if f.State == finding.Stale {
			stale++
		}
	}
	switch {
	case len(findings) == 0:
		return fmt.Sprintf("No finding has been %s in this workspace.", listed)
	case listed == finding.Rejected:
		return fmt.Sprintf("%d rejected, %d stale. `forget ID` takes a verdict back.", len(findings), stale)
	}
	return fmt.Sprintf("%d checked, %d stale.", len(findings), stale)
}

// Follow returns the findings with these IDs and all confirmed ones, as they
// stand now. IDs that have expired are left out. A finding whose file is gone
// has no Document.
func Follow(ctx context.Context, env job.Env, ids []string) ([]finding.Finding, error) {
	verdicts, err := env.Verdicts(ctx)
	if err != nil {
		return nil, err
	}
	records, err := recordsOf(env, ids, verdicts)
	if err != nil {
		return nil, err
	}
	for _, record := range withState(verdicts, finding.Confirmed) {
		records = appendNew(records, record)
	}
	if len(records) == 0 {
		return nil, nil
	}
	_, findings, err := restore(ctx, env, records, finding.Usual)
	return findings, err
}

// Now is Follow within a job, for these IDs alone, and with no rivals.
func Now(ctx context.Context, j *job.Job, ids []string) ([]finding.Finding, error) {
	verdicts, err := j.Verdicts(ctx)
	if err != nil {
		return nil, err
	}
	records, err := recordsOf(j.Env, ids, verdicts)
	if err != nil {
		return nil, err
	}
	stored, err := j.Follow(ctx, records)
	return job.FindingsOf(stored), err
}

func restore(ctx context.Context, env job.Env, records []store.Record, effort finding.Effort) (*job.Job, []finding.Finding, error) {
	j, err := job.Start(ctx, env)
	if err != nil {
		return nil, nil, err
	}
	stored, err := j.Follow(ctx, records)
	if err != nil {
		return nil, nil, err
	}
	findings := job.FindingsOf(stored)
	graph := xref.New(j.View)
	return j, findings, parallel.Each(len(findings), func(at int) error { return effort.Examine(ctx, graph, &findings[at]) })
}
