package index

import (
	"bytes"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"isolate-ls/internal/index/words"
	"isolate-ls/internal/workspace"
)

// spells reads the file only if it meets spelling, which is the grams of name.
func (v *View) spells(file int, name string, spelling gramQuery, buffer *[]byte) bool {
	if !v.meets(file, spelling) {
		return false
	}
	text, err := v.snapshot.Scan(v.files[file], buffer)
	return err == nil && hasWord(text, name)
}

// IsWholeWord reports whether no word goes on before start or after end.
func IsWholeWord[T string | []byte](text T, start, end int) bool {
	return (start == 0 || !words.IsWordByte(text[start-1])) && (end == len(text) || !words.IsWordByte(text[end]))
}

func hasWord(text []byte, word string) bool {
	for from := 0; word != ""; {
		found := bytes.Index(text[from:], []byte(word))
		if found < 0 {
			break
		}
		start := from + found
		from = start + len(word)
		if IsWholeWord(text, start, from) {
			return true
		}
	}
	return false
}

// FilesWithAll returns the files that may have every one of some names, by path.
func (v *View) FilesWithAll(names []string) (files []workspace.File) {
	shared := &bitset.BitSet{}
	for at, name := range names {
		if holding := v.FilesNaming(words.Fold(name), nil).All; at == 0 {
			shared = holding
		} else {
			shared.InPlaceIntersection(holding)
		}
		if shared.Count() <= 1 {
			break
		}
	}
	for file := range shared.EachSet() {
		files = append(files, v.files[file])
	}
	return files
}

// MayHaveWordsOf drops from files nearly all that lack a word of code, without reading them.
func (v *View) MayHaveWordsOf(code string, files []workspace.File) []workspace.File {
	const enoughGrams = 1000
	var all gramQuery
	for word, ok := words.Next(code, 0); ok && len(all.grams) < enoughGrams; word, ok = words.Next(code, word.End) {
		all.grams = append(all.grams, gramsOfText(code[word.Start:word.End]).grams...)
	}
	return slices.DeleteFunc(files, func(file workspace.File) bool {
		number, _ := v.FileNumber(file.Path)
		return !v.meets(number, all)
	})
}
