package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/subagent/tools"
)

const (
	// partBytes is the most code in one part: about 7,000 tokens.
	partBytes = 28_000
	// wholeEvidence is the largest material that a refuter is given whole.
	wholeEvidence = 6000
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

	subject  *Subject
	sections []*section
	touched  []*touch
	used     []dependency
	// limit is the most bytes of code in it.
	limit int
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
	box.Before = s.before
	groups := split(s.files, limit)
	for _, sections := range groups {
		part := &Part{PartCoverage: coverageOf(sections), subject: s, sections: sections, limit: limit}
		coverage.Parts = append(coverage.Parts, part.PartCoverage)
		if !overBudget {
			if err := part.brief(ctx, box, len(groups) > 1, options); err != nil {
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
		coverage.addTouched(part.touched)
		plan.Parts = append(plan.Parts, part)
	}
	return plan, nil
}

// Each definition's own file is read for its uses, which is quadratic in a file
// of thousands. Weighing a use costs about as much as reading bytesPerUse.
const maxSearched, bytesPerUse = 512 << 20, 1000

// brief gives the part its passes.
func (part *Part) brief(ctx context.Context, box *tools.Box, isSplit bool, options Options) error {
	s := part.subject
	part.touched = touches(part.sections)
	for _, t := range part.touched {
		if t.unsought = s.searched > maxSearched; t.unsought {
			continue
		}
		if err := t.lookUp(ctx, s.graph); err != nil {
			return err
		}
		s.searched += len(t.Source.Text) + bytesPerUse*len(t.uses)
	}
	var err error
	if part.used, err = s.dependencies(ctx, part.sections); err != nil {
		return err
	}
	material := part.material(part.sections)
	if err := part.writeMessages(ctx, material); err != nil {
		return err
	}
	if isSplit {
		part.writeSplit(material)
	}
	chosen := options.Perspectives
	if len(chosen) == 0 {
		chosen = []Perspective{combined(perspectives[:usualPerspectives])}
	}
	for _, p := range chosen {
		brief := subagent.Brief{
			Goal: fmt.Sprintf("Review the above for %s: %s.", p.Name, p.seeks), Files: part.Files, Material: material, Contract: options.Contract,
			Before: s.before,
		}
		opening, err := brief.Opening(ctx, box)
		if err != nil {
			return err
		}
		part.Passes = append(part.Passes, Pass{p.Name, brief, opening.String()})
		part.Perspectives = append(part.Perspectives, p.Name)
		part.BriefTokens += subagent.EstimateTokens(len(opening.String()))
	}
	return nil
}

// material shows some of the part's sections, and the code around them.
func (part *Part) material(sections []*section) *tools.Page {
	page := tools.NewPage(part.limit)
	page.Note("%s", part.subject.heading(sections))
	writeSections(page, sections)
	used := slices.DeleteFunc(slices.Clone(part.used), func(d dependency) bool { return !slices.Contains(sections, d.section) })
	writeDependencies(page, used, part.limit/16+len(page.String())/10)
	writeDependants(page, slices.DeleteFunc(slices.Clone(part.touched), func(t *touch) bool { return !slices.Contains(sections, t.section) }), part.limit)
	return page
}

// Evidence returns a refuter's brief, without its goal: the part's code, or of a
// large one the sections that the claims are about.
func (part *Part) Evidence(claims []finding.Finding) subagent.Brief {
	page := part.material(part.sections)
	if len(page.String()) > wholeEvidence {
		sections := slices.DeleteFunc(slices.Clone(part.sections), func(s *section) bool { return !slices.ContainsFunc(claims, s.bearsOn) })
		// A claim about code elsewhere may rest on any section.
		if !slices.ContainsFunc(claims, func(f finding.Finding) bool {
			return !slices.ContainsFunc(sections, func(s *section) bool { return s.bearsOn(f) })
		}) {
			page = part.material(sections)
		}
	}
	return subagent.Brief{Material: page, Before: part.subject.before}
}

func (s *Subject) heading(sections []*section) string {
	switch f := sections[0].file; {
	case s.change != nil:
		return "The change to review:"
	case f.selected != lines{1, f.current.LineCount()}:
		return fmt.Sprintf("The code to review is lines %d to %d; the rest is context:", f.selected.first, f.selected.last)
	}
	return "The code to review:"
}
