package index

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/workspace"
)

// Use is one place where code names a symbol. It is found by spelling, so a
// namesake's uses are among them.
type Use struct {
	// In is the definition that it stands in.
	In     Definition
	At     syntax.Span
	IsCall bool
}

// Uses returns where name is used outside comments and strings, nearest to the
// path near first, and how many files that may hold more were left unread.
func (v *View) Uses(ctx context.Context, name, near string, scope Scope) (uses []Use, unread int, err error) {
	all := v.FilesSpelling(ctx, name, near, scope)
	files := v.WithinBudget(slices.Values(all), lookupFiles)
	byFile := make([][]Use, len(files))
	err = v.EachSource(ctx, files, func(at int, source *Source) { byFile[at] = source.Uses(name) })
	return slices.Concat(byFile...), len(all) - len(files), err
}

// FilesSpelling returns the code that may hold name, nearest first. It leaves out
// the files that only have a word with the same stem, so that they are not
// parsed. It stops checking once it has enough.
func (v *View) FilesSpelling(ctx context.Context, name, near string, scope Scope) (kept []int) {
	files, spelling := v.orderByInterest(v.FilesNaming(words.Fold(name), scope).All, near), gramsOfText(name)
	var buffer []byte
	for at, file := range files {
		if len(kept) == lookupFiles || ctx.Err() != nil {
			return append(kept, files[at:]...)
		}
		if v.spells(file, name, spelling, &buffer) {
			kept = append(kept, file)
		}
	}
	return kept
}

// spells reads the file only if it meets spelling, which is the grams of name.
func (v *View) spells(file int, name string, spelling gramQuery, buffer *[]byte) bool {
	if !v.meets(file, spelling) {
		return false
	}
	text, err := v.snapshot.Scan(v.files[file], buffer)
	return err == nil && hasWord(text, name)
}

// Uses returns where the file uses name, its definitions apart.
func (s *Source) Uses(name string) []Use {
	var uses []Use
	for _, start := range wordOffsets(s.Text, name) {
		if s.RegionAt(start) != lang.NoRegion {
			continue
		}
		at := syntax.Span{Start: start, End: start + len(name)}
		if in := s.Enclosing(at); start < in.NameAt.Start || in.NameAt.End <= start {
			uses = append(uses, Use{in, at, strings.HasPrefix(s.Text[at.End:], "(")})
		}
	}
	return uses
}

// maxUsesPerFile bounds the work on a generated or minified file.
const maxUsesPerFile = 500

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

func wordOffsets(text, word string) (offsets []int) {
	for from := 0; word != "" && len(offsets) < maxUsesPerFile; {
		found := strings.Index(text[from:], word)
		if found < 0 {
			break
		}
		start := from + found
		from = start + len(word)
		if IsWholeWord(text, start, from) {
			offsets = append(offsets, start)
		}
	}
	return offsets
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
