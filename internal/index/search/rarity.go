package search

import (
	"math"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/words"
)

const (
	// wordsPerDefinition turns a count of words into one of definitions.
	wordsPerDefinition = 150
	// countShare is the part of a rarity that is judged among definitions.
	countShare = 0.5
	// filesPerNaming is about how many files use a word for each that has it in a name.
	filesPerNaming = 3
	// unnamedShare is what is left of a word that no name contains. Such a word
	// is rare because it is plain English, not because it is telling.
	unnamedShare = 0.6
)

// A termStats is how widely a term is used.
type termStats struct{ files, count, naming, sources int }

func (v searcher) statsOf(term words.Term) (s termStats) {
	v.EachPosting(term, func(file int, p index.Posting) {
		s.files++
		if v.Role(file) == index.RoleSource {
			s.sources++
		}
		s.count += p.Count()
		if p.Has(index.PostingDeclared | index.PostingInName | index.PostingInFolder) {
			s.naming++
		}
	})
	return s
}

func inverseFrequency(among, holding float64) float64 {
	return math.Log(1 + (max(0, among-holding)+0.5)/(holding+0.5))
}

// idfOf blends rarity among files with rarity among definitions, estimated
// from counts. The first alone says little in a project of a few large files.
func (v searcher) idfOf(s termStats) float64 {
	definitions := max(float64(v.SearchableFiles), float64(v.SearchableFiles)*v.AverageWords/wordsPerDefinition)
	holding := definitions * (1 - math.Exp(-max(float64(s.files), float64(s.count)/2)/definitions))
	rarity := (1-countShare)*inverseFrequency(float64(v.SearchableFiles), float64(s.files)) + countShare*inverseFrequency(definitions, holding)
	if s.naming == 0 {
		rarity *= unnamedShare
	}
	return rarity
}

// weigh sets a concept's rarity, and discounts each relative that is commoner
// than the word itself. Forms that occur nowhere are dropped. It returns
// the most files that can have one.
func (v searcher) weigh(c *concept) (files int) {
	var own termStats
	stats := make([]termStats, len(c.forms))
	for at, f := range c.forms {
		if stats[at] = v.statsOf(f.term); f.similarity == 1 && stats[at].files > own.files {
			own = stats[at]
		}
	}
	c.sources, c.idf = own.sources, v.idfOf(own)
	if words.IsKeyword(c.word) && own.naming > 0 {
		// Nearly every file has it as a keyword, which is no match, so it is judged by the names that have it.
		files := min(own.files, filesPerNaming*own.naming)
		c.idf = v.idfOf(termStats{files: files, count: own.count * files / own.files, naming: own.naming})
	}
	c.files, c.naming = own.files, own.naming
	var occurring []form
	for at, f := range c.forms {
		if stats[at].files == 0 {
			continue
		}
		if f.similarity < 1 {
			f.similarity *= min(1, v.idfOf(stats[at])/c.idf)
			c.hasRelatives = c.hasRelatives || stats[at].sources > 0
		}
		occurring, files = append(occurring, f), files+stats[at].files
	}
	c.forms = occurring
	return min(files, v.SearchableFiles)
}

// nameRarity runs from 1, for a name that one file has, towards 0.
func (v searcher) nameRarity(folded string) float64 {
	among := float64(v.SearchableFiles)
	return inverseFrequency(among, max(1, float64(v.CountNaming(folded)))) / inverseFrequency(among, 1)
}

// weighMentions trusts a bare name fully. In a sentence a rare name tells more,
// and in a report one that is dwelt on.
func (v searcher) weighMentions(q *question) {
	const dweltOn = 5
	for at := range q.mentions {
		m := &q.mentions[at]
		if m.weight = 1; q.shape != shapeName {
			m.weight = v.nameRarity(m.name)
		}
		if q.shape == shapeReport {
			stress := 0.0
			if number, known := q.byKey[words.Stem(m.name)]; known {
				stress = min(1, q.concepts[number].weight/dweltOn)
			}
			m.weight *= stress
		}
	}
}
