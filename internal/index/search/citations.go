package search

import (
	"context"
	"iter"
	"slices"

	"isolate-ls/internal/index/words"
	"isolate-ls/internal/parallel"
)

const (
	// citingPassages is how many of the best passages have their names followed.
	citingPassages = 12
	// citingReach is how near to a matched word a name must stand, in bytes.
	citingReach = 160
)

// noteCitations credits a definition for being named in the passages that match
// best, be they callers, tests or documents. Those are often in the asker's
// words when the definition is not.
func (v searcher) noteCitations(ctx context.Context, candidates []*candidate) {
	citing := make([]*candidate, 0, citingPassages+1)
	byName := make(map[string][]*candidate, len(candidates))
	for _, c := range candidates {
		at := len(citing)
		for at > 0 && citing[at-1].wordScore() < c.wordScore() {
			at--
		}
		citing = slices.Insert(citing, at, c)
		if citing = citing[:min(len(citing), citingPassages)]; len(c.Name) > 3 && !c.Kind.Prose() {
			byName[c.Name] = append(byName[c.Name], c)
		}
	}
	rarities := make([]map[string]float64, len(citing)) // of the names that each passage cites
	_ = parallel.For(ctx, parallel.Cores, len(citing), func(rank int) {
		rarities[rank] = map[string]float64{}
		for name := range citing[rank].namesNearMatches() {
			if byName[name] != nil && name != citing[rank].Name && rarities[rank][name] == 0 {
				rarities[rank][name] = v.nameRarity(words.Fold(name))
			}
		}
	})
	for rank, passage := range citing {
		for name, rarity := range rarities[rank] {
			credit := rarity / float64(len(byName[name])) * 3 / float64(rank+3)
			for _, c := range byName[name] {
				if !c.repeats(passage) {
					c.signals[signalCited] = max(c.signals[signalCited], credit)
				}
			}
		}
	}
}

func (c *candidate) namesNearMatches() iter.Seq[string] {
	return func(yield func(string) bool) {
		from := c.Range.Start
		for _, m := range c.matches {
			from = max(from, int(m.offset)-citingReach)
			text := c.Source.Text[:min(c.Range.End, int(m.offset)+citingReach)]
			for word, ok := words.Next(text, from); ok && word.End < len(text); word, ok = words.Next(text, word.End) {
				if from = word.End; !yield(text[word.Start:word.End]) {
					return
				}
			}
		}
	}
}

// wordScore is how much of the question's words it has, whatever it is.
func (c *candidate) wordScore() float64 {
	return c.signals[signalText] + c.signals[signalCoverage] + c.signals[signalNearness]
}
