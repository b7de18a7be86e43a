package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/review"
	"isolate-ls/internal/subagent"
)

// conclude cuts the findings to the contract, and says what was covered.
func (i *inspection) conclude(ctx context.Context, findings []finding.Finding) (*Result, error) {
	coverage := i.Coverage
	findings = review.Merge(findings)
	coverage.Definitions, coverage.OverTop = nil, max(0, len(findings)-i.Top)
	findings = findings[:len(findings)-coverage.OverTop]
	var prose []*string
	for at := range findings {
		prose = append(prose, &findings[at].Why, &findings[at].Check)
	}
	subagent.Contract{Words: i.MaxWords}.Fit(prose...)
	for at := range findings {
		f := &findings[at]
		f.Check = cmp.Or(f.Check, fmt.Sprintf("Follow the code through line %d with the input that is said to fail.", f.StartLine))
	}
	i.remember(ReviewJob, i.question(), findings)

	result := &Result{Status: Found, Findings: findings, Receipt: Receipt{Depth: DepthDeep, Reason: i.describePasses()}}
	result.Answer = fmt.Sprintf("Reviewed %s: %s.", coverage.Extent(), review.Count(len(findings), "finding"))
	if short := coverage.Shortfalls(); len(short) > 0 {
		result.Status, result.Receipt.Reason = Partial, short[0].Shortfall
		result.Answer = fmt.Sprintf("The review of %s was cut short in %s (%s): %s so far.",
			coverage.Extent(), review.Count(len(short), "part"), short[0].Shortfall, review.Count(len(findings), "finding"))
	} else if len(findings) == 0 {
		result.Status = NotFound
	}
	return result, ctx.Err()
}

func (i *inspection) describePasses() string {
	var names []string
	passes := 0
	for _, part := range i.Parts {
		passes += len(part.Passes)
		for name := range strings.SplitSeq(strings.Join(part.Perspectives, "+"), "+") {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return review.Count(passes, "pass") + " for " + strings.Join(names, ", ")
}

// question is what the findings are remembered as the answer to.
func (i *inspection) question() string {
	subject := "the workspace"
	switch {
	case i.isPatch():
		subject = "a patch"
	case i.Staged:
		subject = "the staged changes"
	case i.Base != "":
		subject = "the changes since " + i.Base
	case i.Diff == "HEAD":
		subject = "my changes"
	case i.Diff != "":
		subject = "the diff " + i.Diff
	case len(i.named) > 0 && !slices.Contains(i.named, ""):
		subject = strings.Join(i.named, ", ")
	}
	return "Review " + subject
}
