package review

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/review/change"
	"isolate-ls/internal/workspace"
)

// Coverage says what a review took in, what it left out, and what the index
// knows about it. Its JSON is public contract.
type Coverage struct {
	// Files counts the files under review.
	Files   int               `json:"files"`
	Parts   []*PartCoverage   `json:"parts"`
	LeftOut []change.Omission `json:"left_out"`
	// BriefTokens is our estimate for all briefs together.
	BriefTokens int `json:"brief_tokens"`
	// The findings that were raised and are not in the result.
	Refuted  int `json:"refuted"`
	Rejected int `json:"rejected"`
	Merged   int `json:"merged"`
	OverTop  int `json:"over_top"`
	// OfChange is false for a module.
	OfChange bool `json:"-"`

	SyntaxErrors []finding.Place `json:"syntax_errors"`
	// Definitions is given only when no model reviewed, and Briefs in a dry run.
	Definitions []Definition `json:"definitions,omitempty"`
	Briefs      []BriefText  `json:"briefs,omitempty"`
}

// PartCoverage says what became of one part.
type PartCoverage struct {
	Files []string `json:"files"`
	// Lines counts the lines under review, without those shown as context.
	Lines        int      `json:"lines"`
	Perspectives []string `json:"perspectives"`
	BriefTokens  int      `json:"brief_tokens"`
	// Shortfall says why the part was not reviewed in full, if it was not.
	Shortfall string `json:"shortfall,omitempty"`
}

// Definition is one under review, with the code that depends on it by name.
type Definition struct {
	finding.Place
	// Change is added, changed, signature changed or removed; in a module, empty.
	Change    string           `json:"change,omitempty"`
	Callers   []finding.Caller `json:"callers"`
	Tests     []finding.Caller `json:"tests"`
	Overrides []finding.Place  `json:"overrides"`
}

// BriefText is one brief as a model would get it. Parts count from 1.
type BriefText struct {
	Part        int    `json:"part"`
	Perspective string `json:"perspective"`
	Text        string `json:"text"`
}

func (s *Subject) newCoverage() *Coverage {
	c := &Coverage{Files: len(s.files), Parts: []*PartCoverage{}, LeftOut: append([]change.Omission{}, s.leftOut...), SyntaxErrors: []finding.Place{}}
	c.OfChange = s.change != nil
	slices.SortStableFunc(c.LeftOut, func(a, b change.Omission) int { return strings.Compare(a.Path, b.Path) })
	for _, f := range s.files {
		// A file that had as many before has syntax that the grammar lacks.
		if f.current == nil || f.old != nil && len(f.old.ErrorAt) >= len(f.current.ErrorAt) {
			continue
		}
		for _, offset := range f.current.ErrorAt {
			line := f.current.Line(offset)
			c.SyntaxErrors = append(c.SyntaxErrors, finding.Place{Path: f.current.Path, StartLine: line, EndLine: line})
		}
	}
	c.SyntaxErrors = slices.Compact(c.SyntaxErrors)
	return c
}

func coverageOf(sections []*section) *PartCoverage {
	c := &PartCoverage{}
	for _, s := range sections {
		c.Files = append(c.Files, s.source().Path)
		for _, r := range s.rows {
			if r.reviewed {
				c.Lines++
			}
		}
	}
	c.Files = slices.Compact(c.Files)
	return c
}

func (c *Coverage) addTouched(all []*touch) {
	for _, t := range all {
		d := Definition{Place: finding.PlaceOf(t.Definition), Change: t.how, Callers: []finding.Caller{}, Tests: []finding.Caller{}, Overrides: []finding.Place{}}
		for _, use := range t.uses {
			caller, list := finding.CallerOf(use.Reference), &d.Callers
			if caller.Symbol = use.in.Label(); use.Test {
				list = &d.Tests
			}
			if last := len(*list) - 1; last < 0 || (*list)[last].Path != caller.Path || (*list)[last].StartLine != caller.StartLine {
				*list = append(*list, caller)
			}
		}
		for _, override := range t.overrides {
			d.Overrides = append(d.Overrides, finding.PlaceOf(override))
		}
		c.Definitions = append(c.Definitions, d)
	}
}

// Extent says how much is under review, such as "40 lines of 2 files".
func (c *Coverage) Extent() string {
	total := 0
	for _, part := range c.Parts {
		total += part.Lines
	}
	text := Count(total, "line") + " of " + Count(c.Files, "file")
	if len(c.Parts) > 1 {
		text += " in " + Count(len(c.Parts), "part")
	}
	return text
}

// Shortfalls returns the parts that were not reviewed in full.
func (c *Coverage) Shortfalls() []*PartCoverage {
	return slices.DeleteFunc(slices.Clone(c.Parts), func(part *PartCoverage) bool { return part.Shortfall == "" })
}

// Blocking returns the omissions that keep the review from passing.
func (c *Coverage) Blocking() []change.Omission {
	return slices.DeleteFunc(slices.Clone(c.LeftOut), func(o change.Omission) bool { return !o.Blocks })
}

// A Gap is the files that were not reviewed in full, for one reason.
type Gap struct {
	Files  []string
	Reason string
	// Blocks says that the review cannot pass with it.
	Blocks bool
}

// Gaps returns all that was not reviewed in full, those that block first. Every
// format names its files.
func (c *Coverage) Gaps() []Gap {
	var gaps []Gap
	add := func(reason string, blocks bool, files ...string) {
		at := slices.IndexFunc(gaps, func(g Gap) bool { return g.Reason == reason && g.Blocks == blocks })
		if at < 0 {
			at, gaps = len(gaps), append(gaps, Gap{Reason: reason, Blocks: blocks})
		}
		gaps[at].Files = slices.Compact(append(gaps[at].Files, files...))
	}
	for _, part := range c.Shortfalls() {
		add(part.Shortfall, true, part.Files...)
	}
	for _, o := range c.Blocking() {
		if o.Reason == string(workspace.Unreadable) {
			add(o.Reason, true, o.Path)
		} else {
			add(reasonOf(o)+", by the change's own doing", true, o.Path)
		}
	}
	for _, o := range c.LeftOut {
		if !o.Blocks {
			add(reasonOf(o), false, o.Path)
		}
	}
	return gaps
}

func reasonOf(o change.Omission) string { return strings.ReplaceAll(o.Reason, "_", " ") }

// Omissions says in sentences what was left out or withheld, each after a space.
func (c *Coverage) Omissions() (text string) {
	byReason := map[string]int{}
	for _, omission := range c.LeftOut {
		byReason[reasonOf(omission)]++
	}
	var counts []string
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		counts = append(counts, fmt.Sprintf("%s (%s)", Count(byReason[reason], "file"), reason))
	}
	if len(counts) > 0 {
		text = " Left out: " + strings.Join(counts, ", ") + "."
	}
	for _, withheld := range []struct {
		count int
		why   string
	}{{c.Refuted, "refuted by a second subagent"}, {c.Rejected, "rejected before"}, {c.OverTop, "beyond top"}} {
		if withheld.count > 0 {
			text += fmt.Sprintf(" Withheld: %s %s.", Count(withheld.count, "finding"), withheld.why)
		}
	}
	return text
}

// Count returns a number with its noun, such as "1 file" or "2 passes".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
