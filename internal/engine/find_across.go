package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/workspace"
)

// A Root is one of the workspaces that a find looks in.
type Root struct {
	Engine *Engine
	// Buffers maps root-relative paths to unsaved text.
	Buffers map[string]string
}

// Merged is one result of the finds in several roots.
type Merged struct {
	*Result
	// RootOf gives the place among the roots of each finding's Document.
	RootOf map[*workspace.Document]int
}

// A share is the part of a find that falls to one root.
type share struct {
	Root
	number int
	cancel context.CancelFunc
	// Once its index has answered, a share has either candidates, and waits for
	// leave to ask a model, or a result or an error.
	candidates, result *Result
	err                error
}

// FindAcross runs a find in all roots, side by side. No model is asked until
// every index has answered, and none at all if one of them is sure. The
// request's Buffers and Candidates give way to the roots' and to candidates.
func FindAcross(ctx context.Context, roots []Root, request FindRequest, candidates func(Merged)) (Merged, error) {
	var indexed, finished sync.WaitGroup
	proceed := make(chan struct{})
	shares := make([]*share, len(roots))
	for number, root := range roots {
		shareCtx, cancel := context.WithCancel(ctx)
		defer cancel()
		s := &share{Root: root, number: number, cancel: cancel}
		shares[number] = s
		indexed.Add(1)
		finished.Go(func() { s.find(shareCtx, request, sync.OnceFunc(indexed.Done), proceed) })
	}
	indexed.Wait()
	err := parallel.Catch(func() error {
		if slices.ContainsFunc(shares, (*share).isSure) {
			shares = withoutModels(shares)
		} else if slices.ContainsFunc(shares, (*share).isWaiting) {
			candidates(mergeShares(request.Top, shares))
		}
		return nil
	})
	close(proceed)
	finished.Wait()
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return Merged{}, err
	}
	return concludeShares(request.Top, shares)
}

func (s *share) find(ctx context.Context, request FindRequest, indexed func(), proceed <-chan struct{}) {
	defer indexed()
	request.Buffers = s.Buffers
	request.Candidates = func(candidates *Result) {
		s.candidates = candidates
		indexed()
		<-proceed
	}
	s.err = parallel.Catch(func() (err error) {
		s.result, err = s.Engine.Find(ctx, request)
		return err
	})
}

func (s *share) isWaiting() bool { return s.candidates != nil }

func (s *share) isSure() bool {
	return s.result != nil && s.result.Status == Found && !s.result.WantsModel
}

// withoutModels cancels the shares that would need a model, and returns the others.
func withoutModels(shares []*share) (kept []*share) {
	for _, s := range shares {
		if s.isWaiting() || s.result != nil && s.result.WantsModel {
			s.cancel()
		} else {
			kept = append(kept, s)
		}
	}
	return kept
}

// concludeShares fails only if every root did. Otherwise a failure makes the
// answer partial, as that root may have held the right place.
func concludeShares(top int, shares []*share) (Merged, error) {
	failed := slices.DeleteFunc(slices.Clone(shares), func(s *share) bool { return s.err == nil })
	var input *InputError
	if len(failed) == len(shares) || len(failed) > 0 && errors.As(failed[0].err, &input) {
		return Merged{}, failed[0].err
	}
	merged := mergeShares(top, shares)
	for _, s := range failed {
		merged.Status = Partial
		merged.Receipt.Reason = fmt.Sprintf("%s was not searched: %v", s.Engine.workspace.Root(), s.err)
		merged.Warnings = append(merged.Warnings, merged.Receipt.Reason)
	}
	return merged, nil
}

// mergeShares joins what the shares have so far. A place that two nested roots
// both found is kept once.
func mergeShares(top int, shares []*share) Merged {
	type place struct {
		file  string
		start int
	}
	foundBy, rootOf := map[place]*share{}, map[*workspace.Document]int{}
	var results []*Result
	for _, s := range shares {
		latest := cmp.Or(s.result, s.candidates)
		if latest == nil {
			continue
		}
		result := *latest
		result.Findings = slices.DeleteFunc(slices.Clone(result.Findings), func(f finding.Finding) bool {
			key := place{s.Engine.workspace.Abs(f.Path), f.Range.Start}
			foundBy[key], rootOf[f.Document] = cmp.Or(foundBy[key], s), s.number
			return foundBy[key] != s
		})
		results = append(results, &result)
	}
	return Merged{merge(top, results...), rootOf}
}
