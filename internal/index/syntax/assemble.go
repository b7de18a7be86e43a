package syntax

import (
	"cmp"
	"slices"
	"strings"

	"isolate-ls/internal/lang"
)

const (
	maxSymbolDepth    = 32
	maxQualifiedBytes = 1000 // every symbol repeats its parent's name
)

// assembler turns the facts of one file into symbols.
type assembler struct {
	lang       *lang.Language
	path, text string
	found      *facts

	comments, attributes, docstrings, scopes spanSet

	symbols []Symbol
	sources []definition // by symbol
	open    []int        // the symbols that enclose the current position
}

func assemble(l *lang.Language, path, text string, found *facts) []Symbol {
	a := &assembler{
		lang: l, path: path, text: text, found: found,
		comments:   newSpanSet(text, found.comments),
		attributes: newSpanSet(text, found.attributes),
		docstrings: newSpanSet(text, found.docstrings),
	}
	definitions := a.arrange(found.definitions)
	slices.SortFunc(found.scopes, outerFirst)
	for _, d := range definitions {
		a.add(d)
	}
	a.attachSupers()
	for i := range a.symbols {
		a.describe(i)
	}
	return a.symbols
}

// arrange keeps one definition for each name, gives it its full range, and
// sorts the result with parents first.
func (a *assembler) arrange(all []definition) []definition {
	slices.SortFunc(all, func(x, y definition) int {
		return cmp.Or(x.name.Start-y.name.Start, x.rank-y.rank, y.body.End-y.body.Start-(x.body.End-x.body.Start))
	})
	all = slices.CompactFunc(all, func(x, y definition) bool { return x.name.Start == y.name.Start })
	all = slices.DeleteFunc(all, func(d definition) bool { return d.skip })
	// A loose pattern may offer several children of one node as its name.
	all = slices.CompactFunc(all, func(x, y definition) bool { return x.span == y.span && x.kind.Callable() && y.kind.Callable() })
	for i := range all {
		all[i].span = a.fullRange(all[i])
	}
	slices.SortStableFunc(all, func(x, y definition) int { return outerFirst(x.span, y.span) })
	// Names that one statement declares, as in "int a, b", share it out.
	for i := len(all) - 1; i > 0; i-- {
		if first, second := &all[i-1], &all[i]; first.span.Start == second.span.Start && first.span.End >= second.span.End &&
			first.name.End <= second.name.Start && first.kind.isValue() && second.kind.isValue() {
			second.span.Start = second.name.Start
			head := strings.TrimRight(a.text[first.name.End:second.name.Start], ",=*& \t\n\v\f\r")
			first.span.End = first.name.End + len(head)
		}
	}
	slices.SortStableFunc(all, func(x, y definition) int { return outerFirst(x.span, y.span) })
	return all
}

// fullRange adds to a definition's node its wrappers and the attributes above it.
func (a *assembler) fullRange(d definition) Span {
	span := d.span
	for {
		outer, ok := a.found.wrappers[span]
		// A wrapper that goes on past the definition holds others too.
		if !ok || outer == span || !outer.contains(span) || strings.Trim(a.text[span.End:outer.End], "; \t\n") != "" {
			break
		}
		span = outer
	}
	span = trim(a.text, span)
	for at := span.Start; ; {
		at = skipSpaceBack(a.text, at)
		if attribute, ok := a.attributes.endingAt(at); ok {
			at, span.Start = attribute.Start, attribute.Start
		} else if comment, ok := a.comments.endingAt(at); ok && len(a.attributes) > 0 {
			at = comment.Start
		} else {
			break
		}
	}
	// Some grammars take the comments after a body into it.
	for {
		comment, ok := a.comments.endingAt(span.End)
		if !ok || comment.Start < d.name.End {
			return span
		}
		span.End = max(skipSpaceBack(a.text, comment.Start), d.name.End)
	}
}

func (a *assembler) add(d definition) {
	for len(a.open) > 0 && a.symbols[a.open[len(a.open)-1]].Range.End <= d.span.Start {
		a.open = a.open[:len(a.open)-1]
	}
	symbol := Symbol{Kind: d.kind, Range: d.span, Parent: -1, Test: d.test, Declaration: d.declaration}
	var parent *Symbol
	if len(a.open) > 0 {
		symbol.Parent = a.open[len(a.open)-1]
		parent = &a.symbols[symbol.Parent]
		symbol.Range.End = min(symbol.Range.End, parent.Range.End)
	}
	scope := a.scopeAround(d.span)
	local := !scope.empty() && (parent == nil || parent.Range.contains(scope)) ||
		parent != nil && (parent.Kind.Callable() || parent.Kind.isValue())
	if local && (d.kind.isValue() || d.outermost && a.inFunction(scope)) || d.kind == Route && a.inTest() || len(a.open) >= maxSymbolDepth || !symbol.Range.contains(d.name) {
		return
	}
	if !a.name(&symbol, d, local) || len(symbol.Qualified) > maxQualifiedBytes || a.merge(&symbol, d) {
		return
	}
	a.open = append(a.open, len(a.symbols))
	a.symbols = append(a.symbols, symbol)
	a.sources = append(a.sources, d)
}

func (a *assembler) inFunction(scope Span) bool {
	return !scope.empty() || slices.ContainsFunc(a.open, func(i int) bool { return a.symbols[i].Kind.Callable() })
}

func (a *assembler) inTest() bool {
	return slices.ContainsFunc(a.open, func(i int) bool { return a.sources[i].test })
}

// isAlias reports whether d is a second name for symbol i, as the tag is in
// "typedef struct tag {…} name", and as b is in "a = function b() {…}".
func (a *assembler) isAlias(i int, d definition) bool {
	return i >= 0 && !d.body.empty() && a.sources[i].body == d.body
}

// merge reports whether s only repeats its parent or continues the function
// before it, which then grows to hold it.
func (a *assembler) merge(s *Symbol, d definition) bool {
	if a.isAlias(s.Parent, d) {
		return a.symbols[s.Parent].Name == s.Name
	}
	if !a.lang.Clauses || len(a.symbols) == 0 {
		return false
	}
	last := &a.symbols[len(a.symbols)-1]
	if last.Name != s.Name || last.Parent != s.Parent || last.Kind != s.Kind || d.body.empty() && !d.bodiless || s.Kind == Impl {
		return false
	}
	last.Range.End = s.Range.End
	a.open = append(a.open, len(a.symbols)-1)
	if source := &a.sources[len(a.sources)-1]; source.body.empty() {
		source.body = Span{source.span.End, s.Range.End} // a head that only gives defaults
	}
	return true
}

// scopeAround returns the innermost anonymous function around span. Spans must
// be asked for in order.
func (a *assembler) scopeAround(span Span) Span {
	for pending := &a.found.scopes; len(*pending) > 0 && (*pending)[0].Start < span.Start; *pending = (*pending)[1:] {
		a.scopes = append(a.scopes, (*pending)[0])
	}
	for ; len(a.scopes) > 0; a.scopes = a.scopes[:len(a.scopes)-1] {
		if last := a.scopes[len(a.scopes)-1]; last.End > span.Start {
			return last
		}
	}
	return Span{}
}

// attachSupers gives each super type to the innermost symbol around it.
func (a *assembler) attachSupers() {
	const maxSupers = 64
	slices.SortFunc(a.found.supers, outerFirst)
	for _, super := range a.found.supers {
		i, _ := slices.BinarySearchFunc(a.symbols, super.Start+1, func(s Symbol, at int) int { return s.Range.Start - at })
		for i--; i >= 0 && !a.symbols[i].Range.contains(super); {
			i = a.symbols[i].Parent
		}
		if i < 0 || a.symbols[i].Kind.Callable() || a.symbols[i].Kind.isValue() {
			continue
		}
		symbol, name := &a.symbols[i], typeName(a.text, super).of(a.text)
		if name != "" && len(symbol.Supers) < maxSupers && !slices.Contains(symbol.Supers, name) {
			symbol.Supers = append(symbol.Supers, strings.Clone(name))
		}
	}
}
