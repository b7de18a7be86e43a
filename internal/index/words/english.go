package words

import (
	_ "embed"
	"strings"
	"sync"
)

// Set returns the space-separated words of list as a set.
func Set(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// stopWords carry the grammar of a question, not its subject.
var stopWords = Set(`a about actually after again against all already also am an and another any anything are aren as at
	be because been before being between both but by can cannot could d did didn do does doesn doing don done down
	during each either else even ever every few for from further had has have having he her here him his how however
	i if in instead into is isn it its itself just ll m many may me might more most much must my no nor not now of off
	on once one only onto or other our out over own please re really s same she should so some something still such t
	than that the their them then there these they this those though through to too under until up upon us ve very via
	was wasn we were what whatever when whenever where whether which while who whom whose why will with within without
	won would you your`)

// IsStopWord reports whether a lower-case word says nothing about what is sought.
func IsStopWord(word string) bool { return stopWords[word] || russianStopWords[word] }

//go:embed everyday.txt
var everydayText string

// everyday is general English. That a code base lacks such a word says nothing of what it does.
var everyday = sync.OnceValue(func() map[string]bool {
	stems := map[string]bool{}
	for word := range strings.FieldsSeq(everydayText) {
		stems[Stem(word)] = true
	}
	return stems
})

// IsEveryday reports whether a lower-case word is too general to be missed.
func IsEveryday(word string) bool { return everyday()[Stem(word)] || strings.HasSuffix(word, "ly") }
