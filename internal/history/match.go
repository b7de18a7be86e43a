package history

import (
	"slices"
	"strings"
	"unicode"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

// How alike two definitions must be to count as one that has moved or been renamed.
const (
	sameNameSimilarity  = 0.3
	otherNameSimilarity = 0.55
	// Below smallPairs, as with getters, any two are alike. Only the same code counts.
	smallPairs = 12
)

// isFile says whether a definition stands for its whole file.
func isFile(d index.Definition) bool { return d.Name == "" }

// WholeFile returns the definition that stands for all of a file.
func WholeFile(source *index.Source) index.Definition {
	return index.Definition{Source: source, Symbol: &syntax.Symbol{Kind: syntax.Window, Range: syntax.Span{End: len(source.Text)}, Parent: -1}}
}

// textOf includes the comment, which often holds the reason for the code.
func textOf(d index.Definition) string {
	extent := index.Extent(d.Symbol)
	return d.Source.Text[extent.Start:extent.End]
}

func versionOf(d index.Definition) Version {
	extent := index.Extent(d.Symbol)
	start, _ := d.Source.LineSpan(d.Source.Line(extent.Start))
	return Version{Path: d.Source.Path, Text: d.Source.Redacted()[min(start, extent.Start):extent.End]}
}

// withNeighbours is a definition's text with the nearest line of text on each
// side. A file that holds it has the same definition, which saves parsing it.
func withNeighbours(d index.Definition) (text string, isStart, isEnd bool) {
	whole, extent := d.Source.Text, index.Extent(d.Symbol)
	start := strings.LastIndexByte(strings.TrimRightFunc(whole[:extent.Start], unicode.IsSpace), '\n') + 1
	rest := strings.TrimLeftFunc(whole[extent.End:], unicode.IsSpace)
	_, rest, _ = strings.Cut(rest, "\n")
	return whole[start : len(whole)-len(rest)], start == 0, rest == ""
}

// holdsUnchanged says, without a parse, that a file certainly has d as it is.
func holdsUnchanged(file oldFile, d index.Definition) bool {
	text, isStart, isEnd := withNeighbours(d)
	return file.exists && strings.Count(file.text, text) == 1 && strings.Count(d.Source.Text, text) == 1 &&
		(!isStart || strings.HasPrefix(file.text, text)) && (!isEnd || strings.HasSuffix(file.text, text))
}

// peers returns the definitions of a file that d could be a version of.
func peers(source *index.Source, d index.Definition) (found []index.Definition) {
	if source == nil {
		return nil
	}
	if isFile(d) {
		return []index.Definition{WholeFile(source)}
	}
	for at, symbol := range source.Symbols {
		if symbol.Name != "" && symbol.Kind.Callable() == d.Kind.Callable() && (symbol.Kind == syntax.Impl) == (d.Kind == syntax.Impl) {
			found = append(found, source.Definition(at))
		}
	}
	return found
}

func isNamed(d index.Definition) func(index.Definition) bool {
	return func(other index.Definition) bool { return other.Qualified == d.Qualified }
}

// namesake returns d's version in another version of its file. Of overloads it
// never takes one that is still there beside d.
func namesake(source *index.Source, d index.Definition) (index.Definition, bool) {
	siblings := keep(peers(d.Source, d), func(other index.Definition) bool { return isNamed(d)(other) && other.Range != d.Range })
	candidates := keep(peers(source, d), func(candidate index.Definition) bool {
		return isNamed(d)(candidate) && !slices.ContainsFunc(siblings, func(sibling index.Definition) bool {
			if sibling.Head() != d.Head() {
				return candidate.Head() == sibling.Head()
			}
			return textOf(candidate) == textOf(sibling) && textOf(candidate) != textOf(d)
		})
	})
	if same := keep(candidates, func(candidate index.Definition) bool { return candidate.Head() == d.Head() }); len(same) > 0 {
		candidates = same
	}
	best, _ := mostAlike(candidates, d)
	return best, len(candidates) > 0
}

// vanished returns the definitions like d that a file had before and not after.
func vanished(before, after *index.Source, d index.Definition) []index.Definition {
	left := map[string]int{}
	for _, each := range peers(after, d) {
		left[each.Qualified]++
	}
	candidates := peers(before, d)
	for _, each := range candidates {
		left[each.Qualified]--
	}
	return keep(candidates, func(each index.Definition) bool { return left[each.Qualified] < 0 })
}

// origin returns the candidate that d was made from, if any is alike enough.
func origin(candidates []index.Definition, d index.Definition) (index.Definition, bool) {
	sameName := keep(candidates, func(candidate index.Definition) bool { return !isFile(d) && candidate.Name == d.Name })
	if best, score := mostAlike(sameName, d); score >= sameNameSimilarity {
		return best, true
	}
	best, score := mostAlike(candidates, d)
	if _, pairs := wordPairs(d); pairs < smallPairs {
		return best, score == 1
	}
	return best, score >= otherNameSimilarity
}

// mostAlike scores by the Dice coefficient of neighbouring words, from 0 to 1.
func mostAlike(candidates []index.Definition, d index.Definition) (best index.Definition, score float64) {
	wanted, wantedCount := wordPairs(d)
	score = -1
	for _, candidate := range candidates {
		shared, count := sharedPairs(candidate, wanted)
		if similarity := float64(2*shared) / float64(max(1, count+wantedCount)); similarity > score {
			best, score = candidate, similarity
		}
	}
	return best, score
}

// sharedPairs returns how many of d's pairs are among the wanted, and how many it has.
func sharedPairs(d index.Definition, wanted map[[2]string]int) (shared, count int) {
	pairs, count := wordPairs(d)
	for pair, times := range pairs {
		shared += min(times, wanted[pair])
	}
	return shared, count
}

// wordPairs leaves out the definition's own name and its owner's, which a rename changes.
func wordPairs(d index.Definition) (pairs map[[2]string]int, count int) {
	pairs = map[[2]string]int{}
	previous := ""
	for word := range strings.FieldsFuncSeq(d.Source.Text[d.Range.Start:d.Range.End], isSeparator) {
		if word != d.Name && word != d.Owner {
			pairs[[2]string{previous, word}]++
			previous, count = word, count+1
		}
	}
	return pairs, count
}

func isSeparator(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func keep(definitions []index.Definition, wanted func(index.Definition) bool) []index.Definition {
	return slices.DeleteFunc(slices.Clone(definitions), func(d index.Definition) bool { return !wanted(d) })
}
