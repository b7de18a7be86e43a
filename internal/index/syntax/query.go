package syntax

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	sitter "github.com/smacker/go-tree-sitter"

	"isolate-ls/internal/lang"
)

// query is a compiled query with its captures and predicates looked up in
// advance, so that a match costs no calls into C beyond its nodes' offsets.
type query struct {
	grammar  *sitter.Language
	compiled *sitter.Query
	repair   *regexp.Regexp
	captures []capture  // by capture index
	filters  [][]filter // by pattern index
}

// match collects the captures of one pattern that only make sense together.
type match struct {
	definition
	wrapped, wrapper Span
}

// capture records a node under one name of the vocabulary.
type capture func(f *facts, m *match, node Span)

// vocabulary holds every capture name besides those of the kinds, which mark
// the definition itself. docs/development.md says what each one means.
var vocabulary = map[string]capture{
	"name":        func(_ *facts, m *match, node Span) { m.name = node },
	"title":       func(_ *facts, m *match, node Span) { m.name, m.titled = node, true },
	"owner":       func(_ *facts, m *match, node Span) { m.owner = node },
	"body":        func(_ *facts, m *match, node Span) { m.body = node },
	"test":        func(_ *facts, m *match, _ Span) { m.test = true },
	"declaration": func(_ *facts, m *match, _ Span) { m.declaration = true },
	"outermost":   func(_ *facts, m *match, _ Span) { m.outermost = true },
	"skip":        func(_ *facts, m *match, node Span) { m.span, m.skip = node, true },
	"wrapped":     func(_ *facts, m *match, node Span) { m.wrapped = node },
	"wrapper":     func(_ *facts, m *match, node Span) { m.wrapper = node },
	"comment":     func(f *facts, _ *match, node Span) { f.comments = append(f.comments, node) },
	"attribute":   func(f *facts, _ *match, node Span) { f.attributes = append(f.attributes, node) },
	"doc":         func(f *facts, _ *match, node Span) { f.docstrings = append(f.docstrings, node) },
	"super":       func(f *facts, _ *match, node Span) { f.supers = append(f.supers, node) },
	"scope":       func(f *facts, _ *match, node Span) { f.scopes = append(f.scopes, node) },
	"word":        func(*facts, *match, Span) {},
}

// filter is an #any-of? or #not-any-of? predicate, the only ones that queries may use.
type filter struct {
	capture uint32
	words   []string
	negated bool
}

// compileQuery returns nil for a language that has no grammar.
func compileQuery(l *lang.Language) (*query, error) {
	if l.Grammar == nil {
		return nil, nil
	}
	source, err := l.Query()
	if err != nil {
		return nil, err
	}
	q := &query{grammar: l.Grammar()}
	compiled, err := sitter.NewQuery(source, q.grammar)
	if err != nil {
		return nil, fmt.Errorf("query %v: %w", l.Queries, err)
	}
	if q.compiled = compiled; l.Repair != "" {
		if q.repair, err = regexp.Compile(l.Repair); err != nil {
			return nil, err
		}
	}
	for id := range compiled.CaptureCount() {
		name := compiled.CaptureNameForId(id)
		record := captureNamed(name)
		if record == nil {
			return nil, fmt.Errorf("query %v: unknown capture @%s", l.Queries, name)
		}
		q.captures = append(q.captures, record)
	}
	for pattern := range compiled.PatternCount() {
		filters, err := filtersOf(compiled, pattern)
		if err != nil {
			return nil, fmt.Errorf("query %v: %w", l.Queries, err)
		}
		q.filters = append(q.filters, filters)
	}
	return q, nil
}

func captureNamed(name string) capture {
	if kind, known := kindNamed(name); known {
		return func(_ *facts, m *match, node Span) { m.kind, m.span = kind, node }
	}
	return vocabulary[name]
}

func filtersOf(compiled *sitter.Query, pattern uint32) ([]filter, error) {
	var filters []filter
	for _, steps := range compiled.PredicatesForPattern(pattern) {
		name := compiled.StringValueForId(steps[0].ValueId)
		if name != "any-of?" && name != "not-any-of?" || len(steps) < 4 {
			return nil, fmt.Errorf("predicate #%s is not #any-of? with a capture and words", name)
		}
		f := filter{capture: steps[1].ValueId, negated: name != "any-of?"}
		for _, step := range steps[2 : len(steps)-1] {
			f.words = append(f.words, compiled.StringValueForId(step.ValueId))
		}
		filters = append(filters, f)
	}
	return filters, nil
}

// run parses source and adds what the query captures to found.
func (q *query) run(ctx context.Context, source []byte, found *facts) error {
	tree, err := q.parse(ctx, source)
	if err == nil && tree.RootNode().HasError() && q.mend(source, found) {
		tree.Close()
		tree, err = q.parse(ctx, source)
	}
	if err != nil {
		return err
	}
	defer tree.Close()
	root := tree.RootNode()
	if err := checkShape(ctx, root, len(source)); err != nil {
		return err
	}
	if root.HasError() {
		found.errors = append(found.errors, errorsUnder(root, nil)...)
	}

	cursor := sitter.NewQueryCursor()
	defer cursor.Close()
	cursor.Exec(q.compiled, root)
	for ctx.Err() == nil {
		m, ok := cursor.NextMatch()
		if !ok {
			return nil
		}
		if q.accepts(m, source) {
			q.record(m, found)
		}
	}
	return ctx.Err()
}

// parse never uses a parser twice: a late cancellation can leave its flag set.
func (q *query) parse(ctx context.Context, source []byte) (*sitter.Tree, error) {
	parser := sitter.NewParser()
	defer parser.Close()
	parser.SetLanguage(q.grammar)
	return parser.ParseCtx(ctx, nil, source)
}

// mend blanks what the language's repair matches, and reports whether anything
// did. Marked as attributes, the words stay part of their definitions.
func (q *query) mend(source []byte, found *facts) bool {
	if q.repair == nil {
		return false
	}
	matches := q.repair.FindAllSubmatchIndex(source, -1)
	for _, groups := range matches {
		for i := 2; i < len(groups); i += 2 {
			if word := (Span{groups[i], groups[i+1]}); !word.empty() && i/2 == q.repair.SubexpIndex("semicolon") {
				source[word.Start] = ';'
			} else if !word.empty() {
				blank(source, word)
				found.attributes = append(found.attributes, word)
			}
		}
	}
	return len(matches) > 0
}

func (q *query) accepts(m *sitter.QueryMatch, source []byte) bool {
	for _, f := range q.filters[m.PatternIndex] {
		for _, c := range m.Captures {
			if c.Index != f.capture {
				continue
			}
			if s := spanOf(c.Node); slices.Contains(f.words, string(source[s.Start:s.End])) == f.negated {
				return false
			}
		}
	}
	return true
}

func (q *query) record(raw *sitter.QueryMatch, found *facts) {
	m := match{definition: definition{rank: int(raw.PatternIndex)}}
	for _, c := range raw.Captures {
		q.captures[c.Index](found, &m, spanOf(c.Node))
	}
	if !m.span.empty() && !m.name.empty() {
		found.definitions = append(found.definitions, m.definition)
	}
	if !m.wrapped.empty() {
		found.wrap(m.wrapped, m.wrapper)
	}
}
