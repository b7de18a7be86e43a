package ask

import (
	"context"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index/xref"
	"isolate-ls/internal/parallel"
)

func isTrace(findings []finding.Finding) bool { return len(findings) > 0 && findings[0].Step > 0 }

// linkSteps checks the model's story against the call graph. It comes last,
// since steps that were rejected or refuted are gone or have moved by then.
func (q *question) linkSteps(ctx context.Context, steps []finding.Finding) error {
	slices.SortStableFunc(steps, func(a, b finding.Finding) int { return a.Step - b.Step })
	for at := range steps {
		steps[at].Step = at + 1
	}
	graph := xref.New(q.View)
	return parallel.Each(len(steps)-1, func(at int) error {
		call, err := graph.Link(ctx, steps[at].Definition, steps[at+1].Definition)
		switch link := &steps[at+1].Link; {
		case call == nil || call.Basis != xref.Resolved:
			*link = finding.Unverified
		case call.Relation == xref.Dispatch:
			*link = finding.ByDispatch
		default:
			*link = finding.ByCall
		}
		return err
	})
}
