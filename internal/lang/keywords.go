package lang

import "slices"

// commonKeywords are taken to precede a new name in any language, known or not.
var commonKeywords = list(`class def defmacro defmodule defp defprotocol define enum fn fun func function
	interface macro_rules module namespace object protocol record struct trait type typealias union`)

// keywords says of each word that precedes a name in some language whether it does in all.
var keywords = func() map[string]bool {
	keywords := map[string]bool{}
	for _, l := range All {
		for _, word := range l.Keywords {
			keywords[word] = false
		}
	}
	for _, word := range commonKeywords {
		keywords[word] = true
	}
	return keywords
}()

// Keyword reports whether a new name follows word in every language, and whether it does in any.
func Keyword(word string) (inEvery, inAny bool) {
	inEvery, inAny = keywords[word]
	return inEvery, inAny
}

// Declares reports whether word is a keyword that a new name follows.
func (l *Language) Declares(word string) bool {
	return keywords[word] || slices.Contains(l.Keywords, word)
}
