package finding

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"isolate-ls/internal/finding/tokens"
	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/workspace"
)

const (
	// maxAnchorBytes is the most code that is compared token by token.
	maxAnchorBytes = 1 << 20
	// maxLookalikes is how many files are read to look for copies of some code.
	maxLookalikes = 32
	anchorWords   = 6
	// contextLetters is how much on either side tells identical twins apart.
	contextLetters = 48
)

// Anchor is what it takes to know a finding's code again. It is stored, and
// holds digests rather than the code.
//
// Its unit is the definition around the finding, or else the whole file.
type Anchor struct {
	Path      string `json:"path"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	// File is the digest of the file's text, in which the range is Start to End.
	File  string `json:"file"`
	Start int    `json:"start"`
	End   int    `json:"end"`

	// Unit is the unit's label, empty for a file. Home is the digest of where it
	// stands in its file, and Code that of its tokens.
	Unit string `json:"unit"`
	Home string `json:"home"`
	Code string `json:"code"`
	// Words are some of the unit's rarer words, to look it up by after a move.
	Words []string `json:"words,omitempty"`

	// Copies lists the other files that had the same code. Crowded says that too
	// many might have, and Twinned that this file had it twice.
	Copies  []string `json:"copies,omitempty"`
	Crowded bool     `json:"crowded,omitempty"`
	Twinned bool     `json:"twinned,omitempty"`
	// Context is the digest of the unit's surroundings, if a twin had the same Home.
	Context string `json:"context,omitempty"`
	// Head is the digest of its signature, if other units had the same Home.
	Head string `json:"head,omitempty"`

	// Part is set if the finding is only some lines of the unit.
	Part *Part `json:"part,omitempty"`
	// QuoteAfter counts the letters of the range before the quote; -1 if it is outside.
	QuoteAfter int `json:"quote_after"`
}

// inseparable is the Context or Head of units that do not differ in that either.
const inseparable = "inseparable"

// Identity is the same for two anchors of the same code in the same place,
// whatever its line and layout.
func (a Anchor) Identity() string {
	parts := []string{a.Path, a.Home, cmp.Or(a.Code, a.File), a.Context}
	if a.Part != nil {
		parts = append(parts, a.Part.Code, a.Part.Context, strconv.Itoa(a.Part.Before), strconv.Itoa(a.Part.After))
	}
	if a.Code == "" || a.Context == inseparable || a.Part != nil && a.Part.Context == inseparable {
		parts = append(parts, strconv.Itoa(a.Start))
	}
	return tokens.Hash(parts...)
}

// AnchorOf pins a finding, which must have been made in view.
func AnchorOf(view *index.View, f Finding) Anchor {
	source := f.Definition.Source
	span := trimmed(source.Text, f.Range)
	unit := f.Definition
	if unit.Kind == syntax.Window || !contains(unit.Range, span) {
		unit = wholeFile(source)
	}
	a := Anchor{
		Path: f.Path, StartLine: f.StartLine, EndLine: f.EndLine, File: tokens.Hash(source.Text), Start: f.Range.Start, End: f.Range.End,
		Unit: unit.Label(), Home: homeOf(unit), QuoteAfter: -1,
	}
	if f.Range.Start <= f.QuoteAt.Start && f.QuoteAt.Start < f.Range.End {
		a.QuoteAfter = len(tokens.Letters(source.Text[f.Range.Start:f.QuoteAt.Start]))
	}
	all := tokensOf(unit)
	if len(all) == 0 {
		return a
	}
	if unit.Kind == syntax.Window || span != trimmed(source.Text, unit.Range) {
		if a.Part = partOf(unit, all, span); a.Part == nil {
			return a
		}
	}
	a.Code, a.Words = tokens.Digest(all), rareWords(source.Redacted()[unit.Range.Start:unit.Range.End])
	a.noteTwins(unit)
	a.noteCopies(view, unit)
	return a
}

func (a *Anchor) noteTwins(unit index.Definition) {
	var others []syntax.Span
	for _, other := range a.candidatesIn(unit.Source) {
		if other.Range != unit.Range && a.isCodeOf(other) {
			a.Twinned = true
			if homeOf(other) == a.Home {
				others = append(others, other.Range)
			}
		}
	}
	a.Context = tellApart(unit.Source.Text, unit.Range, others)
	for _, other := range a.residentsIn(unit.Source) {
		if other.Range != unit.Range && a.Head != inseparable {
			if a.Head = headOf(unit); headOf(other) == a.Head {
				a.Head = inseparable
			}
		}
	}
}

func headOf(d index.Definition) string { return tokens.Hash(string(tokens.Letters(d.Head()))) }

// residentsIn returns the units of source that stand where the anchor's did.
func (a *Anchor) residentsIn(source *index.Source) []index.Definition {
	return slices.DeleteFunc(a.candidatesIn(source), func(d index.Definition) bool { return homeOf(d) != a.Home })
}

// noteCopies compares letters alone, which spares it any parse and can only
// see too many copies.
func (a *Anchor) noteCopies(view *index.View, unit index.Definition) {
	files := view.FilesWithAll(a.Words)
	// Words that do not even lead to this file would not lead to a copy.
	leadsHere := slices.ContainsFunc(files, func(file workspace.File) bool { return file.Path == a.Path })
	if a.Crowded = len(files) > maxLookalikes || !leadsHere; a.Crowded {
		return
	}
	code := unit.Source.Text[unit.Range.Start:unit.Range.End]
	var buffer []byte
	for _, file := range view.MayHaveWordsOf(code, files) {
		if file.Path == a.Path {
			continue
		}
		text, err := view.Snapshot().Scan(file, &buffer)
		if err != nil || hasLettersOf(text, code, a.Words[0]) {
			a.Copies = append(a.Copies, file.Path)
		}
	}
}

// hasLettersOf looks only around each place of word, which is one of code's.
func hasLettersOf(text []byte, code, word string) bool {
	const mostPlaces = 1000
	head, tail, _ := strings.Cut(code, word)
	before, after := tokens.Letters(head), tokens.Letters(tail)
	slices.Reverse(before)
	for from, places := 0, 0; places < mostPlaces; places++ {
		found := bytes.Index(text[from:], []byte(word))
		if found < 0 {
			return false
		}
		at := from + found
		if spells(slices.All(text[at+len(word):]), after) && spells(slices.Backward(text[:at]), before) {
			break
		}
		from = at + 1
	}
	return true
}

// spells reports whether letters are the first word bytes of text.
func spells(text iter.Seq2[int, byte], letters []byte) bool {
	for _, b := range text {
		if len(letters) == 0 || tokens.IsWordByte(b) && b != letters[0] {
			break
		}
		if b == letters[0] {
			letters = letters[1:]
		}
	}
	return len(letters) == 0
}

func (a *Anchor) hasWords(text []byte) bool {
	return !slices.ContainsFunc(a.Words, func(word string) bool { return !bytes.Contains(text, []byte(word)) })
}

// unitsIn returns the units of source that have the anchor's tokens.
func (a *Anchor) unitsIn(source *index.Source) []index.Definition {
	return slices.DeleteFunc(a.candidatesIn(source), func(unit index.Definition) bool { return !a.isCodeOf(unit) })
}

func (a *Anchor) isCodeOf(unit index.Definition) bool {
	all := tokensOf(unit)
	return len(all) > 0 && tokens.Digest(all) == a.Code
}

// candidatesIn returns the units of source that go by the anchor's name.
func (a *Anchor) candidatesIn(source *index.Source) (units []index.Definition) {
	if a.Unit == "" {
		return []index.Definition{wholeFile(source)}
	}
	for at := range source.Symbols {
		d := source.Definition(at)
		// A key means something else under another parent, where a function is still itself.
		if d.Name != "" && d.Kind != syntax.Key && strings.HasSuffix(a.Unit, d.Name) || d.Name != "" && d.Kind.Prose() && d.Label() == a.Unit {
			units = append(units, d)
		}
	}
	return units
}

func tellApart(text string, span syntax.Span, twins []syntax.Span) string {
	if len(twins) == 0 {
		return ""
	}
	context := contextOf(text, span)
	if slices.ContainsFunc(twins, func(twin syntax.Span) bool { return contextOf(text, twin) == context }) {
		return inseparable
	}
	return context
}

func contextOf(text string, span syntax.Span) string {
	const reach = 20 * contextLetters
	before := tokens.Letters(text[max(0, span.Start-reach):span.Start])
	after := tokens.Letters(text[span.End:min(len(text), span.End+reach)])
	return tokens.Hash(string(before[max(0, len(before)-contextLetters):]), string(after[:min(len(after), contextLetters)]))
}

// homeOf includes the traits of an implementation block, as Rust may give a
// type two methods of one name.
func homeOf(d index.Definition) string {
	parts := []string{d.Qualified, strings.Join(strings.Fields(d.Condition), "")}
	if d.Parent >= 0 && d.Source.Symbols[d.Parent].Kind == syntax.Impl {
		parts = append(parts, string(tokens.Letters(d.Source.Definition(d.Parent).Head())))
	}
	return tokens.Hash(parts...)
}

func wholeFile(source *index.Source) index.Definition {
	return index.Definition{Source: source, Symbol: &syntax.Symbol{Kind: syntax.Window, Range: syntax.Span{End: len(source.Text)}, Parent: -1}}
}

func tokensOf(d index.Definition) []tokens.Token {
	if d.Range.End-d.Range.Start > maxAnchorBytes {
		return nil
	}
	return tokens.Split(d.Source.Language, d.Source.Path, d.Source.Text, d.Range)
}

// rareWords takes the longest words for the rarest.
func rareWords(text string) []string {
	const shortest, longest = 3, 32
	words := strings.FieldsFunc(text, func(r rune) bool { return r < 0x80 && !tokens.IsWordByte(byte(r)) })
	words = slices.DeleteFunc(words, func(word string) bool {
		return len(word) < shortest || len(word) > longest || strings.ContainsFunc(word, func(r rune) bool { return r >= 0x80 || r <= '9' })
	})
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	words = slices.Compact(words)
	return slices.Clone(words[:min(len(words), anchorWords)])
}
