package index

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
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
	all := v.filesSpelling(ctx, name, near, scope)
	files := v.withinBudget(slices.Values(all), lookupFiles)
	byFile := make([][]Use, len(files))
	err = v.eachSource(ctx, files, func(_, at int, source *Source) { byFile[at] = source.Uses(name) })
	return slices.Concat(byFile...), len(all) - len(files), err
}

// filesSpelling leaves out the files that only have a word with the same stem,
// so that they are not parsed. It stops checking once it has enough.
func (v *View) filesSpelling(ctx context.Context, name, near string, scope Scope) (kept []int) {
	files, spelling := v.orderByInterest(v.filesNaming(words.Fold(name), scope).all, near), needOfText(name)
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

// spells reads the file only if it meets spelling, which is the need of name.
func (v *View) spells(file int, name string, spelling need, buffer *[]byte) bool {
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
		at := syntax.Span{Start: start, End: start + len(name)}
		lineStart, _ := s.LineSpan(s.Line(start))
		if isCommentLine(s.Text[max(lineStart, start-maxStringLookBack):start]) {
			continue
		}
		in := s.Enclosing(at)
		isCall := strings.HasPrefix(s.Text[at.End:], "(")
		inDoc := in.Doc.Start <= start && start < in.Doc.End
		defines := in.NameAt.Start <= start && start < in.NameAt.End
		if !defines && !inDoc && (isCall || !isInString(s.Text, start)) {
			uses = append(uses, Use{in, at, isCall})
		}
	}
	return uses
}

// maxUsesPerFile bounds the work on a generated or minified file.
const maxUsesPerFile = 500

func isWholeWord[T string | []byte](text T, start, end int) bool {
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
		if isWholeWord(text, start, from) {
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
		if isWholeWord(text, start, from) {
			offsets = append(offsets, start)
		}
	}
	return offsets
}

// FilesWithAll returns the files that may have every one of some names, by path.
func (v *View) FilesWithAll(names []string) (files []workspace.File) {
	shared := &bitset.BitSet{}
	for at, name := range names {
		if holding := v.filesNaming(words.Fold(name), nil).all; at == 0 {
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
	var all need
	for word, ok := words.Next(code, 0); ok && len(all.grams) < enoughGrams; word, ok = words.Next(code, word.End) {
		all.grams = append(all.grams, needOfText(code[word.Start:word.End]).grams...)
	}
	return slices.DeleteFunc(files, func(file workspace.File) bool {
		number, _ := v.fileNumber(file.Path)
		return !v.meets(number, all)
	})
}
