package index

import (
	"math"

	"isolate-ls/internal/index/words"
)

const (
	// wordsPerDefinition turns a count of words into one of definitions.
	wordsPerDefinition = 150
	// countShare is the part of a rarity that is judged among definitions.
	countShare = 0.5
	// unnamedShare is what is left of a word that no name contains. Such a word
	// is rare because it is plain English, not because it is telling.
	unnamedShare = 0.6
)

// A spread is how widely a term is used.
type spread struct{ files, count, naming, sources int }

func (v *View) spreadOf(term words.Term) (s spread) {
	v.eachPosting(term, func(file int, p posting) {
		s.files++
		if v.roles[file] == RoleSource {
			s.sources++
		}
		s.count += p.count()
		if p.has(postingDeclared | postingInName | postingInFolder) {
			s.naming++
		}
	})
	return s
}

func inverseFrequency(among, holding float64) float64 {
	return math.Log(1 + (max(0, among-holding)+0.5)/(holding+0.5))
}

// rarityOf blends rarity among files with rarity among definitions, estimated
// from counts. The first alone says little in a project of a few large files.
func (v *View) rarityOf(s spread) float64 {
	definitions := max(float64(v.searchable), float64(v.searchable)*v.averageWords/wordsPerDefinition)
	holding := definitions * (1 - math.Exp(-max(float64(s.files), float64(s.count)/2)/definitions))
	rarity := (1-countShare)*inverseFrequency(float64(v.searchable), float64(s.files)) + countShare*inverseFrequency(definitions, holding)
	if s.naming == 0 {
		rarity *= unnamedShare
	}
	return rarity
}

// weigh sets a concept's rarity, and discounts each relative that is commoner
// than the word itself. Forms that occur nowhere are dropped. It returns
// the most files that can have one.
func (v *View) weigh(c *concept) (files int) {
	var own spread
	spreads := make([]spread, len(c.forms))
	for at, f := range c.forms {
		if spreads[at] = v.spreadOf(f.term); f.likeness == 1 && spreads[at].files > own.files {
			own = spreads[at]
		}
	}
	c.sources, c.rarity = own.sources, v.rarityOf(own)
	var occurring []form
	for at, f := range c.forms {
		if spreads[at].files == 0 {
			continue
		}
		if f.likeness < 1 {
			f.likeness *= min(1, v.rarityOf(spreads[at])/c.rarity)
			c.hasRelatives = c.hasRelatives || spreads[at].sources > 0
		}
		occurring, files = append(occurring, f), files+spreads[at].files
	}
	c.forms = occurring
	return min(files, v.searchable)
}

// nameRarity runs from 1, for a name that one file has, towards 0.
func (v *View) nameRarity(folded string) float64 {
	among := float64(v.searchable)
	return inverseFrequency(among, max(1, float64(v.countNaming(folded)))) / inverseFrequency(among, 1)
}

// countNaming remembers only the costly counts, of which there cannot be many.
func (v *View) countNaming(folded string) int {
	const costly = 100
	if known, ok := v.common.Load(folded); ok {
		return known.(int)
	}
	count := int(v.filesNaming(folded, nil).all.Count())
	if count >= costly {
		v.common.Store(folded, count)
	}
	return count
}

// weighMentions trusts a bare name fully. In a sentence a rare name tells more,
// and in a report one that is dwelt on.
func (v *View) weighMentions(q *question) {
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
