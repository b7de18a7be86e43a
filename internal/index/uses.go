package index

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strings"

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
	all := v.filesSpelling(ctx, v.orderByInterest(v.filesNaming(words.Fold(name), scope), near), name)
	files := v.withinBudget(all, lookupFiles)
	byFile := make([][]Use, len(files))
	err = v.eachSource(ctx, files, func(_, at int, source *Source) { byFile[at] = source.Uses(name) })
	return slices.Concat(byFile...), len(all) - len(files), err
}

// filesSpelling drops the files that only have a word with the same stem, so
// that they are not parsed. It stops checking once it has enough.
func (v *View) filesSpelling(ctx context.Context, files []int, name string) []int {
	var spelling []int
	var buffer []byte
	for at, file := range files {
		if len(spelling) == lookupFiles || ctx.Err() != nil {
			return append(spelling, files[at:]...)
		}
		if text, err := v.snapshot.Scan(v.files[file], &buffer); err == nil && hasWord(text, name) {
			spelling = append(spelling, file)
		}
	}
	return spelling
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

func hasWord(text []byte, word string) bool {
	for from := 0; word != ""; {
		found := bytes.Index(text[from:], []byte(word))
		if found < 0 {
			break
		}
		start := from + found
		from = start + len(word)
		if (start == 0 || !words.IsWordByte(text[start-1])) && (from == len(text) || !words.IsWordByte(text[from])) {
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
		if (start == 0 || !words.IsWordByte(text[start-1])) && (from == len(text) || !words.IsWordByte(text[from])) {
			offsets = append(offsets, start)
		}
	}
	return offsets
}

// FilesWithAll returns the files that may have every one of some names, by path.
func (v *View) FilesWithAll(names []string) []workspace.File {
	var shared []int
	for at, name := range names {
		holding := v.filesNaming(words.Fold(name), nil)
		if at == 0 {
			shared = slices.Sorted(maps.Keys(holding))
		}
		shared = slices.DeleteFunc(shared, func(file int) bool { _, holds := holding[file]; return !holds })
		if len(shared) <= 1 {
			break
		}
	}
	files := make([]workspace.File, len(shared))
	for at, file := range shared {
		files[at] = v.files[file]
	}
	return files
}
