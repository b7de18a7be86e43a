package semantic

import (
	"path"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/lang"
)

// passageVersion changes with which definitions are embedded, and with their text.
const passageVersion = 1

const (
	maxPassageTokens = 160
	// A word is at least a token, so more would be cut off anyway.
	maxPassageWords, maxDocWords = maxPassageTokens, 70
	// minLines spares the constants, fields and aliases that are only a name.
	minLines = 3
	// maxWindows is how much is embedded of a file that has no outline.
	maxWindows = 16
)

// A passage is the text that stands for one definition.
type passage struct {
	text  string
	hash  uint64
	start int
}

// passagesOf returns a file's passages, in order. It is never nil.
func passagesOf(source *index.Source) []passage {
	passages, windows := []passage{}, 0
	w := writer{text: source.Lang().Authored(source.Redacted()), regions: slices.Collect(source.Lang().Scan(source.Text))}
	for at := range source.Symbols {
		d := source.Definition(at)
		if d.Kind == syntax.Window {
			windows++
		}
		if !isWorthEmbedding(d) || windows > maxWindows || len(passages) > 0 && passages[len(passages)-1].start == d.Range.Start {
			continue
		}
		text := w.describe(d, at)
		passages = append(passages, passage{text, xxhash.Sum64String(text), d.Range.Start})
	}
	return passages
}

func isWorthEmbedding(d index.Definition) bool {
	first, last := d.Lines()
	switch {
	case d.Test || d.Declaration || d.Kind == syntax.Impl:
		return false
	case d.Kind.Callable():
		return true
	}
	return last-first+1 >= minLines
}

// A writer puts a definition in plain words. That ranks as well as its code
// does, in little more than half the tokens.
type writer struct {
	text    string
	regions []lang.Region
	words   []string
	seen    map[string]bool
}

// describe gives the name, the module and the doc comment, and then the body's
// comments, its messages, and each identifier that brings a new word.
func (w *writer) describe(d index.Definition, at int) string {
	name, folders := split(d.Label()), strings.Split(strings.TrimSuffix(d.Source.Path, path.Ext(d.Source.Path)), "/")
	module := split(strings.Join(folders[max(0, len(folders)-2):], " "))
	doc := strings.FieldsFunc(w.text[d.Doc.Start:d.Doc.End], unicode.IsSpace)
	for at := range doc {
		doc[at] = strings.Trim(doc[at], `/*#"-!`)
	}
	doc = slices.DeleteFunc(doc, func(word string) bool { return word == "" || words.IsNoise(word) })

	w.words, w.seen = w.words[:0], map[string]bool{}
	for _, part := range name {
		w.seen[part] = true
	}
	from := d.Range.Start
	if symbols := d.Source.Symbols; !d.Kind.Callable() {
		// Of a type's methods, which have their own passages, only the names count.
		for child := at + 1; child < len(symbols) && symbols[child].Parent >= at; child++ {
			if member := &symbols[child]; member.Parent == at && member.Kind.Callable() {
				w.addBody(from, index.Extent(member).Start, d.Doc)
				w.addIdentifiers(w.text[member.NameAt.Start:member.NameAt.End])
				from = member.Range.End
			}
		}
	}
	w.addBody(from, d.Range.End, d.Doc)
	return strings.Join(name, " ") + " (" + strings.Join(module, " ") + "). " + strings.Join(doc[:min(len(doc), maxDocWords)], " ") +
		"\n" + strings.Join(w.words[:min(len(w.words), maxPassageWords)], " ")
}

func (w *writer) addBody(from, to int, doc syntax.Span) {
	next := sort.Search(len(w.regions), func(at int) bool { return w.regions[at].End > from })
	for _, region := range w.regions[next:] {
		if region.Start >= to || from >= to || len(w.words) >= maxPassageWords {
			break
		}
		w.addIdentifiers(w.text[from:max(from, region.Start)])
		inside := w.text[max(from, region.Start):min(to, region.End)]
		switch from = region.End; {
		case region.Start < doc.End && doc.Start < region.End:
		case strings.Count(strings.TrimSpace(inside), " ") >= 2:
			w.addProse(inside)
		default:
			w.addIdentifiers(inside)
		}
	}
	w.addIdentifiers(w.text[min(from, to):to])
}

func (w *writer) addProse(text string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isLetterOrDigit(r) && r != '_' && r != '\'' }) {
		if word = strings.Trim(word, "'"); word != "" && !words.IsNoise(word) && len(w.words) < maxPassageWords {
			w.words = append(w.words, word)
		}
	}
}

func (w *writer) addIdentifiers(text string) {
	isNew := func(part string) bool { return !w.seen[part] && !words.IsKeyword(part) && part != "err" }
	for word, ok := words.Next(text, 0); ok && len(w.words) < maxPassageWords; word, ok = words.Next(text, word.End) {
		written := text[word.Start:word.End]
		parts := slices.DeleteFunc(split(written), func(part string) bool { return len(part) < 2 })
		if !words.IsNoise(written) && slices.ContainsFunc(parts, isNew) {
			for _, part := range parts {
				w.words, w.seen[part] = append(w.words, part), true
			}
		}
	}
}

// split is words.Split, but leaves other scripts to the model's own tokenizer.
func split(text string) (parts []string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isLetterOrDigit(r) }) {
		if strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
			parts = append(parts, word)
		} else {
			parts = append(parts, words.Split(word)...)
		}
	}
	return parts
}

func isLetterOrDigit(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
