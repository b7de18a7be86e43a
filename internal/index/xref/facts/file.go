package facts

import (
	"iter"
	"sort"
	"strings"
	"sync"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

// File is the facts of one file. It is safe for concurrent use.
type File struct {
	Path, Text string
	Rules      *Rules
	// Module stands for the file where an import names it. Its Members are what others can import.
	Module *Decl
	Top    *Scope
	// Package is the name in a Go file's package clause.
	Package string
	// Parts follow each other in the text.
	Parts []*Part
}

// Part is a stretch of a file that is lowered when it is first needed. Most
// languages have one for a file. Go has one for each declaration, so that a
// look-up in a large package parses next to nothing.
type Part struct {
	syntax.Span
	// Declares is the one name that it gives its package or the type Receiver. If empty, it may declare any.
	Declares, Receiver string
	// IsBody says that it declares nothing but locals.
	IsBody bool
	// Lower fills in Names and Decls. Given a word, it may leave out what cannot bear on its meaning.
	Lower func(part *Part, word string)
	// Names are the Name and Member expressions that the text spells.
	Names []*Expr
	Decls []*Decl

	once sync.Once
}

// Lowered returns the part, with its names and declarations.
func (p *Part) Lowered() *Part {
	if p.Lower != nil {
		p.once.Do(func() { p.Lower(p, "") })
	}
	return p
}

// AnyReceiver asks Declared for the members of every type too.
const AnyReceiver = "*"

// Declared returns declarations of a name. They include those that are not
// local and belong to the type named receiver, or to no type if that is empty.
func (f *File) Declared(name, receiver string) (found []*Decl) {
	for _, p := range f.Parts {
		switch {
		case p.Declares == name && (receiver == AnyReceiver || p.Receiver == receiver):
		case p.Lower == nil:
		case p.IsBody || p.Declares != "" && (receiver != AnyReceiver || !strings.HasPrefix(f.Text[p.Start:], "type")) || receiver != "" && receiver != AnyReceiver:
			continue
		case startsEntry(f.Text[p.Start:p.End], name):
		default:
			continue
		}
		for _, d := range p.Lowered().Decls {
			if d.Name == name {
				found = append(found, d)
			}
		}
	}
	return found
}

// startsEntry reports whether a name stands where a group or a Go type may declare one.
func startsEntry(text, name string) bool {
	for at := range Occurrences(text, name) {
		before := strings.TrimRight(text[:at], " *")
		if before == "" || strings.ContainsAny(before[len(before)-1:], "\t\n,({;") || len(before) <= len("const") {
			return true
		}
	}
	return false
}

// Within returns the parts that overlap a span.
func (f *File) Within(span syntax.Span) iter.Seq[*Part] {
	return func(yield func(*Part) bool) {
		first := sort.Search(len(f.Parts), func(at int) bool { return f.Parts[at].End > span.Start })
		for _, p := range f.Parts[first:] {
			if p.Start >= span.End || !yield(p.Lowered()) {
				return
			}
		}
	}
}

// Mentioning returns the parts whose text has a word, and for which keep holds if it is not nil.
func (f *File) Mentioning(word string, keep func(text string) bool) iter.Seq[*Part] {
	return func(yield func(*Part) bool) {
		for _, p := range f.Parts {
			if text := f.Text[p.Start:p.End]; HasWord(text, word) && (keep == nil || keep(text)) && !yield(p.Lowered()) {
				return
			}
		}
	}
}

// Using is Mentioning for a caller that looks only at that word, and not for
// the locals of a body. It gets a quicker copy of a body, whose locals are its own.
func (f *File) Using(word string) iter.Seq[*Part] {
	return func(yield func(*Part) bool) {
		done := 0
		for at := range Occurrences(f.Text, word) {
			if at < done {
				continue
			}
			p := f.Parts[sort.Search(len(f.Parts), func(each int) bool { return f.Parts[each].End > at })]
			if done = p.End; p.IsBody {
				sparse := &Part{Span: p.Span}
				p.Lower(sparse, word)
				p = sparse
			}
			if !yield(p.Lowered()) {
				return
			}
		}
	}
}

// At returns the use of a name at an offset, or else the declaration whose name is there.
func (f *File) At(offset int) (*Expr, *Decl) {
	// A cursor just after a name is on it, unless another name starts there.
	for _, at := range []int{offset, offset - 1} {
		for p := range f.Within(syntax.Span{Start: at, End: at + 1}) {
			for _, e := range p.Names {
				if e.At <= at && at < e.At+len(e.Name) {
					return e, nil
				}
			}
			for _, d := range p.Decls {
				if d.At <= at && at < d.At+len(d.Name) && strings.HasPrefix(f.Text[d.At:], d.Name) {
					return nil, d
				}
			}
		}
	}
	return nil, nil
}

// HasWord reports whether text has word as a whole.
func HasWord(text, word string) bool {
	for range Occurrences(text, word) {
		return true
	}
	return false
}

// Occurrences returns the offsets at which text has word as a whole.
func Occurrences(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; word != ""; {
			found := strings.Index(text[from:], word)
			if found < 0 {
				return
			}
			start := from + found
			from = start + len(word)
			isWhole := (start == 0 || !words.IsWordByte(text[start-1])) && (from == len(text) || !words.IsWordByte(text[from]))
			if isWhole && !yield(start) {
				return
			}
		}
	}
}
