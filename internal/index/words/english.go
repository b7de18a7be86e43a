package words

import (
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

// everyday is general English, chiefly verbs, and the words in which people
// talk about any code. That a code base lacks one says nothing of what it does.
var everyday = sync.OnceValue(func() map[string]bool {
	stems := map[string]bool{}
	for word := range Set(`achieve act affect agree appear apply arise arrange arrive assume attach avoid become behave
	believe belong bother bring care carry cause combine come compose concern conclude consider consist contain control
	cope cover deal decide declare depend describe discover eat enable end enforce enter establish exist expect explain
	expose face fall feed feel figure finish fit follow forget gather give go govern grab grow guess hand hang help hit
	hold imagine influence inform integrate intend interact involve jump keep kick know land last lead learn leave let
	lie live look lose maintain manage matter mean meet mention move need obtain occur offer orchestrate organize pass
	perform pile place play prefer prepare present produce provide pull put reach react realize rely remain represent
	say see seem serve settle share sit sort speak spend stand stay stick supply support suppose take talk tell tend
	think tie touch treat try understand use want wire wonder work
	able actual appropriate automatic basic certain common correct different entire exact general good important
	individual main necessary normal overall particular possible proper real relevant responsible right simple single
	specific suitable typical underlying usual various whole
	ahead almost alone along always anybody anyone apart around away behind beyond enough everybody everyone everything
	far later never nobody nothing often perhaps quite rather somebody someone sometimes somewhere soon together toward
	abstraction approach architecture behavior behaviour codebase component concept core design entrypoint feature flow
	functionality helper hierarchy lifecycle logic mechanism overview part piece pipeline place purpose routine
	strategy structure stuff thing utility way wrapper`) {
		stems[Stem(word)] = true
	}
	return stems
})

// IsEveryday reports whether a lower-case word is too general to be missed.
func IsEveryday(word string) bool { return everyday()[Stem(word)] || strings.HasSuffix(word, "ly") }
