package syntax

import "slices"

// facts is what a query or a scanner saw in a source file, in no order.
// assemble makes symbols of it in the same way for every language.
type facts struct {
	definitions []definition
	comments    []Span
	attributes  []Span // decorators and annotations, before or inside a definition
	docstrings  []Span
	supers      []Span
	scopes      []Span        // anonymous functions, whose variables are locals
	wrappers    map[Span]Span // from a node to the export, template or keyword around it
	conditions  []condition   // disjoint and in order
	errors      []int
	unchecked   []Span // where the grammar's errors say nothing about the file
}

type definition struct {
	kind                    Kind
	span, name, owner, body Span
	rank                    int    // among definitions of one name node, the lowest wins
	titled                  bool   // the name is free text, not a qualified identifier
	whole                   bool   // its dots qualify nothing
	label                   string // stands for the name, as a route's method and whole path do
	bodiless                bool   // it may have no body and still be no declaration
	outermost               bool   // it does not count inside a function
	test                    bool
	declaration             bool
	skip                    bool // it only outranks other readings of its name
}

// condition is a stretch of the file that is compiled only if line holds.
type condition struct {
	span Span
	line string
}

func (f *facts) wrap(inner, outer Span) {
	if f.wrappers == nil {
		f.wrappers = map[Span]Span{}
	}
	f.wrappers[inner] = outer
}

func (f *facts) firstErrors() []int {
	f.errors = slices.DeleteFunc(f.errors, func(at int) bool {
		return slices.ContainsFunc(f.unchecked, func(s Span) bool { return s.contains(Span{at, at}) })
	})
	slices.Sort(f.errors)
	f.errors = slices.Compact(f.errors)
	return slices.Clone(f.errors[:min(len(f.errors), maxErrors)])
}

func (f *facts) conditionAt(offset int) string {
	i, _ := slices.BinarySearchFunc(f.conditions, offset+1, func(c condition, end int) int { return c.span.End - end })
	if i < len(f.conditions) && f.conditions[i].span.Start <= offset {
		return f.conditions[i].line
	}
	return ""
}

// spanSet finds spans by either end.
type spanSet []Span

// newSpanSet sorts spans in place, and drops those that overlap an earlier one.
func newSpanSet(text string, spans []Span) spanSet {
	slices.SortFunc(spans, outerFirst)
	set := spans[:0]
	for _, span := range spans {
		span = trim(text, span)
		if !span.empty() && (len(set) == 0 || set[len(set)-1].End <= span.Start) {
			set = append(set, span)
		}
	}
	return set
}

func (s spanSet) startingAt(offset int) (Span, bool) {
	i, ok := slices.BinarySearchFunc(s, offset, func(span Span, at int) int { return span.Start - at })
	if !ok {
		return Span{}, false
	}
	return s[i], true
}

func (s spanSet) endingAt(offset int) (Span, bool) {
	i, ok := slices.BinarySearchFunc(s, offset, func(span Span, at int) int { return span.End - at })
	if !ok {
		return Span{}, false
	}
	return s[i], true
}

func (s spanSet) within(outer Span) []Span {
	from, _ := slices.BinarySearchFunc(s, outer.Start, func(span Span, at int) int { return span.Start - at })
	to := from
	for to < len(s) && s[to].End <= outer.End {
		to++
	}
	return s[from:to]
}

func outerFirst(a, b Span) int {
	if a.Start != b.Start {
		return a.Start - b.Start
	}
	return b.End - a.End
}
