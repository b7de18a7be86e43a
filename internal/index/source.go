package index

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sort"
	"strings"
	"sync"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/workspace"
)

// Source is a file with its parse.
type Source struct {
	*workspace.Document
	*syntax.Outline
	Role Role

	scanOnce sync.Once
	regions  []lang.Region
}

// RegionAt says whether an offset is in a comment or a string.
func (s *Source) RegionAt(offset int) lang.RegionKind {
	s.scanOnce.Do(func() { s.regions = slices.Collect(s.Lang().Scan(s.Text)) })
	at := sort.Search(len(s.regions), func(at int) bool { return s.regions[at].End > offset })
	if at == len(s.regions) || s.regions[at].Start > offset {
		return lang.NoRegion
	}
	return s.regions[at].Kind
}

// Definition is a symbol in its file. Outside any symbol, it is a window of lines.
type Definition struct {
	Source *Source
	*syntax.Symbol
}

// Source reads and parses a file. The errors are the workspace's, or ctx's.
func (v *View) Source(ctx context.Context, path string) (*Source, error) {
	if known, ok := v.sources.Load(path); ok {
		return known.(*Source), nil
	}
	document, err := v.snapshot.Read(path)
	if err != nil {
		return nil, err
	}
	outline, err := v.outlines.get(ctx, document)
	if err != nil {
		return nil, err
	}
	source := &Source{Document: document, Outline: outline}
	if file, ok := v.FileNumber(document.Path); ok && v.IsSearchable(file) {
		source.Role = v.roles[file]
	}
	// The first to finish wins, so that equal definitions are equal pointers.
	known, _ := v.sources.LoadOrStore(path, source)
	return known.(*Source), nil
}

// EachSource parses files side by side and calls visit with each one's place
// in files. One that has vanished since the walk has nothing left to find, and
// is passed over.
func (v *View) EachSource(ctx context.Context, files []int, visit func(at int, source *Source)) error {
	// The largest go first, so that no core is left with one at the end.
	order := make([]int, len(files))
	for at := range order {
		order[at] = at
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(v.files[files[b]].Size, v.files[files[a]].Size) })
	return parallel.For(ctx, parallel.Cores, len(files), func(turn int) {
		if source, err := v.Source(ctx, v.files[files[order[turn]]].Path); err == nil {
			visit(order[turn], source)
		}
	})
}

// Definition returns the file's symbol number at.
func (s *Source) Definition(at int) Definition { return Definition{s, &s.Symbols[at]} }

// windowMargin is how many lines around a place outside any symbol stand for it.
const windowMargin = 3

// Enclosing returns the innermost definition whose code or doc comment holds span.
func (s *Source) Enclosing(span syntax.Span) Definition {
	after := sort.Search(len(s.Symbols), func(at int) bool { return s.Symbols[at].Range.Start > span.Start })
	for after < len(s.Symbols) && Extent(&s.Symbols[after]).Start <= span.Start {
		after++ // span is in its comment
	}
	for at := after - 1; at >= 0; at-- {
		if extent := Extent(&s.Symbols[at]); extent.Start <= span.Start && span.End <= extent.End {
			return s.Definition(at)
		} else if extent.End < span.End {
			at = s.Symbols[at].Parent + 1 // its earlier siblings end sooner still
		}
	}
	start, _ := s.LineSpan(s.Line(span.Start) - windowMargin)
	_, end := s.LineSpan(s.Line(max(span.Start, span.End-1)) + windowMargin)
	return Definition{s, &syntax.Symbol{Kind: syntax.Window, Range: syntax.Span{Start: start, End: end}, Parent: -1}}
}

// Extent is a symbol's range together with its leading comment.
func Extent(symbol *syntax.Symbol) syntax.Span {
	extent := symbol.Range
	if symbol.Doc.End > symbol.Doc.Start {
		extent.Start = min(extent.Start, symbol.Doc.Start)
	}
	return extent
}

// Lines returns the definition's first and last line.
func (d Definition) Lines() (start, end int) {
	return d.Source.Line(d.Range.Start), d.Source.Line(max(d.Range.Start, d.Range.End-1))
}

// maxHeadRunes keeps a signature to what fits a line or two.
const maxHeadRunes = 240

// Head returns the definition's signature on one line, redacted.
func (d Definition) Head() string {
	head := strings.Join(strings.Fields(d.Source.Lang().Readable(d.Source.Redacted()[d.Signature.Start:d.Signature.End])), " ")
	head = strings.NewReplacer("( ", "(", ", )", ")", " )", ")").Replace(head)
	if runes := []rune(head); len(runes) > maxHeadRunes {
		return string(runes[:maxHeadRunes]) + "…"
	}
	return head
}

// Label returns the qualified name, redacted: a heading or a test's title is free text.
func (d Definition) Label() string { return redact.Text(d.Qualified) }

// IsTest reports whether the definition is a test, or lives among them.
func (d Definition) IsTest() bool { return d.Test || d.Source.Role == RoleTest }

// TrimmedLine returns a line's span without the white space around it.
func (s *Source) TrimmedLine(line int) syntax.Span {
	start, end := s.LineSpan(line)
	text := strings.TrimLeft(s.Text[start:end], " \t")
	start = end - len(text)
	return syntax.Span{Start: start, End: start + len(strings.TrimRight(text, " \t"))}
}

// budgetBytes is how much text one look-up may parse.
const budgetBytes = 6 << 20

// WithinBudget keeps the first files that can be parsed promptly. The very
// first is kept whatever its size, but a bundle only if there is nothing else.
func (v *View) WithinBudget(files iter.Seq[int], most int) []int {
	var kept, bundles []int
	var size int64
	for file := range files {
		switch {
		case len(kept) == most:
			return kept
		case v.IsBundle(file):
			bundles = append(bundles, file)
		case len(kept) == 0 || size+v.files[file].Size <= budgetBytes:
			kept = append(kept, file)
			size += v.files[file].Size
		}
	}
	if len(kept) == 0 {
		return bundles[:min(len(bundles), 1)]
	}
	return kept
}

// SourceOnce is Source for a pass over the whole workspace: the view does not keep the file.
func (v *View) SourceOnce(ctx context.Context, file int) (*Source, error) {
	text, err := v.snapshot.Scan(v.files[file], new([]byte))
	if err != nil {
		return nil, err
	}
	document := workspace.NewDocument(v.Path(file), string(text))
	outline, err := v.outlines.get(ctx, document)
	_ = v.saveParses(fullPackBytes) // parses can be made again
	return &Source{Document: document, Outline: outline, Role: v.Role(file)}, err
}

// Members returns the methods of a type or implementation block that are in its file.
func (d Definition) Members() []Definition {
	var members []Definition
	for at := range d.Source.Symbols {
		member := d.Source.Definition(at)
		inside := member.Parent >= 0 && &d.Source.Symbols[member.Parent] == d.Symbol
		if member.Kind.Callable() && (inside || member.Parent < 0 && member.Owner == d.Name) {
			members = append(members, member)
		}
	}
	return members
}

// CanBeExtended reports whether the definition is a type that may have subtypes.
func (d Definition) CanBeExtended() bool {
	return d.Kind == syntax.Class || d.Kind == syntax.Interface || d.Kind == syntax.Struct || d.Kind == syntax.Module
}
