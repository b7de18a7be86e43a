package words

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed vocabulary.txt
var vocabularyText string

// How surely each kind of relative stands for a word, up to 1.
const (
	spellingLikeness = 0.9
	agentLikeness    = 0.7
)

// Relative is a stem that may stand in code for a word of a question.
type Relative struct {
	Stem     string
	Likeness float64
}

var vocabulary = sync.OnceValue(func() map[string][]Relative {
	relatives := map[string][]Relative{}
	for line := range strings.Lines(vocabularyText) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		stems := strings.Fields(strings.ReplaceAll(line, "=", ""))
		for at, word := range stems {
			stems[at] = Stem(word)
		}
		for _, stem := range stems {
			for _, other := range stems {
				if other != stem {
					relatives[stem] = append(relatives[stem], Relative{other, spellingLikeness})
				}
			}
		}
	}
	return relatives
})

// Relatives returns a stem's abbreviations and other spellings, and the
// doer of a verb or the verb of a doer, which the stemmer keeps apart: parse
// and parser. A stem may come more than once.
func Relatives(stem string) []Relative {
	relatives := slices.Clone(vocabulary()[stem])
	const shortestVerb = 3
	if verb, isDoer := strings.CutSuffix(stem, "er"); isDoer && len(verb) > shortestVerb {
		return append(relatives, Relative{Stem(verb + "ing"), agentLikeness})
	}
	if len(stem) >= shortestVerb {
		for _, ending := range []string{"er", stem[len(stem)-1:] + "er"} {
			relatives = append(relatives, Relative{Stem(strings.TrimSuffix(stem, "e") + ending), agentLikeness})
		}
	}
	return relatives
}
