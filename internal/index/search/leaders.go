package search

import (
	"math"
	"slices"

	"isolate-ls/internal/index/words"
)

// leaders is how many of the best candidates get a second look.
const leaders = 24

// noteLeaders is the second pass, over sorted candidates. A question often fits
// several steps of one chain of calls, and each of them vouches for its neighbours.
func noteLeaders(candidates []*candidate) {
	best := candidates[:min(len(candidates), leaders)]
	chances, byName := chancesOf(best), functionsByName(best)
	for at, caller := range best {
		for _, callee := range caller.uses(byName) {
			share := 1 / float64(len(byName[callee.Name]))
			callee.signals[signalUsedByLeader] += share * chances[at]
			caller.signals[signalUsesLeader] += share * chances[slices.Index(best, callee)]
		}
	}
}

// chancesOf is the softmax of the scores of sorted candidates, for which the weights are fitted.
func chancesOf(candidates []*candidate) []float64 {
	chances, sum := make([]float64, len(candidates)), 0.0
	for at, c := range candidates {
		chances[at] = math.Exp(c.score - candidates[0].score)
		sum += chances[at]
	}
	for at := range chances {
		chances[at] /= sum
	}
	return chances
}

func functionsByName(candidates []*candidate) map[string][]*candidate {
	byName := map[string][]*candidate{}
	for _, c := range candidates {
		if c.Kind.Callable() && !c.Declaration && len(c.Name) > 3 {
			byName[c.Name] = append(byName[c.Name], c)
		}
	}
	return byName
}

// uses returns the functions that a function names in its body.
func (c *candidate) uses(byName map[string][]*candidate) (used []*candidate) {
	if !c.Kind.Callable() {
		return nil
	}
	text := c.Source.Text[:c.Range.End]
	for word, ok := words.Next(text, max(c.Range.Start, c.NameAt.End)); ok; word, ok = words.Next(text, word.End) {
		for _, other := range byName[text[word.Start:word.End]] {
			if other.Name != c.Name && !other.repeats(c) && !slices.Contains(used, other) {
				used = append(used, other)
			}
		}
	}
	return used
}
