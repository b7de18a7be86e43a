package review

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"isolate-ls/internal/finding"
)

// alikeShare is the share of their words that two reasons must have in common
// to be taken for one fault.
const alikeShare = 0.5

// A Fault is a finding, and the pass that raised it.
type Fault struct {
	finding.Finding
	Pass *Pass
}

// Merge keeps the gravest of the faults that are the same, and orders them worst
// first. The order does not depend on which subagent finished first.
func Merge(faults []Fault, same func(a, b Fault) bool) []Fault {
	sorted := slices.SortedStableFunc(slices.Values(faults), func(a, b Fault) int {
		return cmp.Or(
			slices.Index(finding.Levels, a.Severity)-slices.Index(finding.Levels, b.Severity),
			slices.Index(finding.Levels, a.Confidence)-slices.Index(finding.Levels, b.Confidence),
			strings.Compare(a.Path, b.Path), a.StartLine-b.StartLine)
	})
	var merged []Fault
	for _, f := range sorted {
		at := slices.IndexFunc(merged, func(kept Fault) bool { return same(kept, f) })
		if at < 0 {
			merged = append(merged, f)
			continue
		}
		kept := &merged[at]
		if kept.Replacement == nil && kept.Path == f.Path && kept.QuoteAt == f.QuoteAt {
			kept.Replacement = f.Replacement
		}
		if !kept.Overlaps(f.Place) && !leadsTo(*kept, f) {
			kept.Related = append(slices.Clip(kept.Related), finding.Related{Place: f.Place, Quote: f.Quote, Definition: f.Definition})
		}
	}
	return merged
}

// Repeats reports whether two faults say much the same of the same line. No
// others are merged before they are tested, or a true one could fall with a false one.
func Repeats(a, b Fault) bool { return a.Overlaps(b.Place) && Alike(a.Why, b.Why) }

// Duplicates reports whether two faults are likely one, as two passes or parts
// saw it. What one reviewer told apart stays apart.
func Duplicates(a, b Fault) bool {
	switch {
	case a.Pass == b.Pass:
		return Repeats(a, b)
	case a.Overlaps(b.Place), leadsTo(a, b) && leadsTo(b, a):
		return true
	}
	return (leadsTo(a, b) || leadsTo(b, a) || InOneDefinition(a.Finding, b.Finding)) && Alike(a.Why, b.Why)
}

func leadsTo(from, to Fault) bool {
	return slices.ContainsFunc(from.Related, func(other finding.Related) bool { return other.Overlaps(to.Place) })
}

// InOneDefinition reports whether two findings are about the same definition.
func InOneDefinition(a, b finding.Finding) bool {
	return a.Path == b.Path && a.Symbol != "" && a.Symbol == b.Symbol
}

// Alike reports whether two reasons are in much the same words.
func Alike(a, b string) bool {
	const fewestWords = 4 // below which a match is chance
	wordsA, wordsB := contentWords(a), contentWords(b)
	common := 0
	for _, word := range wordsA {
		if slices.Contains(wordsB, word) {
			common++
		}
	}
	return a == b || common >= fewestWords && float64(common) >= alikeShare*float64(max(len(wordsA), len(wordsB)))
}

// contentWords returns the distinct words of text, without the short ones.
func contentWords(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slices.Sort(words)
	return slices.DeleteFunc(slices.Compact(words), func(word string) bool { return len(word) <= len("the") })
}
