package find

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/job"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/result"
	"isolate-ls/internal/workspace"
)

// Merged is one result of the finds in several roots.
type Merged struct {
	*result.Result
	// RootOf gives the place among the roots of each finding's Document.
	RootOf map[*workspace.Document]int
}

// A part is a find in one of several roots.
type part struct {
	job.Env
	number int
	// search is set while it waits to ask a model, and result is then the index's candidates.
	search *Search
	result *result.Result
	err    error
}

// Across runs a find in all roots, side by side. No model is asked until every
// index has answered, and none at all if one of them is sure. Before a model is
// asked, early gets the indexes' candidates.
func Across(ctx context.Context, roots []job.Env, request Request, early func(Merged)) (Merged, error) {
	parts := make([]*part, len(roots))
	for number, env := range roots {
		parts[number] = &part{Env: env, number: number}
	}
	inEach(parts, func(p *part) error { return p.prepare(ctx, request) })
	if slices.ContainsFunc(parts, (*part).isSure) {
		parts = slices.DeleteFunc(parts, func(p *part) bool { return p.isWaiting() || p.result != nil && p.result.WantsModel })
	} else if slices.ContainsFunc(parts, (*part).isWaiting) {
		early(merge(request.Top, parts))
		inEach(parts, func(p *part) error { return p.refine(ctx) })
	}
	if err := ctx.Err(); err != nil {
		return Merged{}, err
	}
	return conclude(request.Top, parts)
}

// inEach keeps a fault, even a panic, to its own root.
func inEach(parts []*part, step func(*part) error) {
	var group sync.WaitGroup
	for _, p := range parts {
		group.Go(func() { p.err = cmp.Or(p.err, parallel.Catch(func() error { return step(p) })) })
	}
	group.Wait()
}

func (p *part) prepare(ctx context.Context, request Request) error {
	s, err := Prepare(ctx, p.Env, request)
	if err != nil {
		return err
	}
	if cause, _ := s.plan(); cause != result.Delegated {
		p.result, err = s.Refine(ctx)
	} else if p.result, err = s.candidates(ctx); err == nil {
		p.search = s
	}
	return err
}

func (p *part) refine(ctx context.Context) error {
	if !p.isWaiting() {
		return nil
	}
	res, err := p.search.Refine(ctx)
	p.result = cmp.Or(res, p.result)
	return err
}

func (p *part) isWaiting() bool { return p.search != nil }

func (p *part) isSure() bool {
	return !p.isWaiting() && p.result != nil && p.result.Status == result.Found && !p.result.WantsModel
}

// conclude fails only if every root did. Otherwise a failure makes the answer
// partial, as that root may have held the right place.
func conclude(top int, parts []*part) (Merged, error) {
	failed := slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return p.err == nil })
	var input *job.InputError
	if len(failed) == len(parts) || len(failed) > 0 && errors.As(failed[0].err, &input) {
		return Merged{}, failed[0].err
	}
	merged := merge(top, parts)
	for _, p := range failed {
		merged.Status, merged.Receipt.Cause = result.Partial, result.CutShort
		merged.Receipt.Reason = fmt.Sprintf("%s was not searched: %v", p.Workspace().Root(), p.err)
		merged.Warnings = append(merged.Warnings, merged.Receipt.Reason)
	}
	return merged, nil
}

// merge joins what the parts have so far. A place that two nested roots both found is kept once.
func merge(top int, parts []*part) Merged {
	type place struct {
		file  string
		start int
	}
	foundBy, rootOf := map[place]*part{}, map[*workspace.Document]int{}
	var results []*result.Result
	for _, p := range parts {
		if p.result == nil {
			continue
		}
		res := *p.result
		res.Findings = slices.DeleteFunc(slices.Clone(res.Findings), func(f finding.Finding) bool {
			key := place{p.Workspace().Abs(f.Path), f.Range.Start}
			foundBy[key], rootOf[f.Document] = cmp.Or(foundBy[key], p), p.number
			return foundBy[key] != p
		})
		results = append(results, &res)
	}
	return Merged{result.Merge(top, results...), rootOf}
}
