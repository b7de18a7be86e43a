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

var levels = []finding.Level{finding.High, finding.Medium, finding.Low}

// AtLeast reports whether level is threshold or worse.
func AtLeast(level, threshold finding.Level) bool {
	return slices.Index(levels, level) <= slices.Index(levels, threshold)
}

// Merge keeps the gravest of the findings on each fault, and orders them worst
// first. The order does not depend on which subagent finished first.
func Merge(findings []finding.Finding) []finding.Finding {
	sorted := slices.SortedStableFunc(slices.Values(findings), func(a, b finding.Finding) int {
		return cmp.Or(
			slices.Index(levels, a.Severity)-slices.Index(levels, b.Severity),
			slices.Index(levels, a.Confidence)-slices.Index(levels, b.Confidence),
			strings.Compare(a.Path, b.Path), a.StartLine-b.StartLine)
	})
	var merged []finding.Finding
	for _, f := range sorted {
		at := slices.IndexFunc(merged, func(kept finding.Finding) bool { return SameFault(kept, f) })
		if at < 0 {
			merged = append(merged, f)
		} else if kept := &merged[at]; kept.Replacement == nil && kept.QuoteAt == f.QuoteAt {
			kept.Replacement = f.Replacement
		}
	}
	return merged
}

// SameFault reports whether two findings quote a line in common, whatever they
// say, or say much the same about one definition.
func SameFault(a, b finding.Finding) bool {
	if a.Path != b.Path {
		return false
	}
	return a.StartLine <= b.EndLine && b.StartLine <= a.EndLine || a.Symbol != "" && a.Symbol == b.Symbol && alike(a.Why, b.Why)
}

func alike(a, b string) bool {
	const fewestWords = 4 // below which a match is chance
	wordsA, wordsB := contentWords(a), contentWords(b)
	common := 0
	for _, word := range wordsA {
		if slices.Contains(wordsB, word) {
			common++
		}
	}
	return common >= fewestWords && float64(common) >= alikeShare*float64(max(len(wordsA), len(wordsB)))
}

// contentWords returns the distinct words of text, without the short ones.
func contentWords(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slices.Sort(words)
	return slices.DeleteFunc(slices.Compact(words), func(word string) bool { return len(word) <= len("the") })
}
