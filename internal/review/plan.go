package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"isolate-ls/internal/subagent"
	"isolate-ls/internal/subagent/tools"
)

const (
	// partBytes is the most code in one part: about 7,000 tokens.
	partBytes = 28_000
	// smallPart is the most reviewed lines that get a single pass.
	smallPart = 100
)

// Options shape a plan.
type Options struct {
	// Perspectives are those that the user chose, if any.
	Perspectives []Perspective
	Contract     subagent.Contract
	// ContextTokens is the model's context window; 0 is unknown.
	ContextTokens int
	// Budget is the most tokens in all briefs together.
	Budget int
}

// Plan is the work of one review.
type Plan struct {
	// Parts are within the budget. Coverage names the rest.
	Parts    []*Part
	Coverage *Coverage
}

// Part is code that is reviewed together. Its briefs depend on no other part.
type Part struct {
	*PartCoverage
	Passes []Pass
}

// Pass is one subagent's look at a part.
type Pass struct {
	Perspective string
	Brief       subagent.Brief
	// Text is the brief as the model gets it.
	Text string
}

// Plan splits the subject into parts and writes their briefs. box has the size
// that the subagents' tools will have.
func (s *Subject) Plan(ctx context.Context, box *tools.Box, options Options) (*Plan, error) {
	// At three bytes a token the code takes a quarter of a small window, and its callers at most another.
	limit := min(partBytes, cmp.Or(options.ContextTokens*3/4, partBytes))
	plan := &Plan{Coverage: s.newCoverage()}
	coverage, overBudget := plan.Coverage, false
	for _, sections := range split(s.files, limit) {
		part := &Part{PartCoverage: coverageOf(sections)}
		coverage.Parts = append(coverage.Parts, part.PartCoverage)
		var touched []*touch
		if !overBudget {
			var err error
			if touched, err = s.brief(ctx, box, part, sections, limit, options); err != nil {
				return nil, err
			}
			overBudget = coverage.BriefTokens+part.BriefTokens > options.Budget
		}
		if overBudget {
			part.Shortfall = fmt.Sprintf("out of budget: %d tokens of briefs (review_brief_tokens)", options.Budget)
			part.Passes, part.Perspectives, part.BriefTokens = nil, []string{}, 0
			continue
		}
		coverage.BriefTokens += part.BriefTokens
		coverage.addTouched(touched)
		plan.Parts = append(plan.Parts, part)
	}
	return plan, nil
}

// Each definition's own file is read for its uses, which is quadratic in a file
// of thousands. Weighing a use costs about as much as reading bytesPerUse.
const maxSearched, bytesPerUse = 512 << 20, 1000

// brief gives a part its passes, and returns the definitions that it touches.
func (s *Subject) brief(ctx context.Context, box *tools.Box, part *Part, sections []*section, limit int, options Options) ([]*touch, error) {
	touched := touches(sections)
	for _, t := range touched {
		if t.unsought = s.searched > maxSearched; t.unsought {
			continue
		}
		if err := t.lookUp(ctx, s.view); err != nil {
			return nil, err
		}
		s.searched += len(t.Source.Text) + bytesPerUse*len(t.uses)
	}
	material := tools.NewPage(limit)
	material.Note("%s", s.heading(sections))
	writeSections(material, sections)
	writeDependants(material, touched, limit)

	for _, p := range perspectivesFor(part, options.Perspectives) {
		brief := subagent.Brief{
			Goal: fmt.Sprintf("Review the above for %s: %s.", p.Name, p.seeks), Files: part.Files, Material: material, Contract: options.Contract,
			Before: s.before,
		}
		opening, err := brief.Opening(ctx, box)
		if err != nil {
			return nil, err
		}
		part.Passes = append(part.Passes, Pass{p.Name, brief, opening.String()})
		part.Perspectives = append(part.Perspectives, p.Name)
		part.BriefTokens += subagent.EstimateTokens(len(opening.String()))
	}
	return touched, nil
}

func (s *Subject) heading(sections []*section) string {
	switch f := sections[0].file; {
	case s.isChange:
		return "The change to review:"
	case f.selected != lines{1, f.current.LineCount()}:
		return fmt.Sprintf("The code to review is lines %d to %d; the rest is context:", f.selected.first, f.selected.last)
	}
	return "The code to review:"
}

func perspectivesFor(part *Part, chosen []Perspective) []Perspective {
	switch usual := perspectives[:usualPerspectives]; {
	case len(chosen) > 0:
		return chosen
	case part.codeLines <= smallPart:
		return []Perspective{combined(usual)}
	default:
		return slices.Clone(usual)
	}
}
