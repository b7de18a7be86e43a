package search

import (
	"context"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
)

// implementersAskedFor answers "who implements X": the subtypes of each type
// that the question names and their versions of its methods, with their files.
func (v searcher) implementersAskedFor(ctx context.Context, q *question, scope index.Scope) (map[*syntax.Symbol]bool, []int, error) {
	if !q.wantsImplementers {
		return nil, nil, nil
	}
	const maxBases, maxFiles = 3, 60
	graph := xref.New(v.View)
	var bases []index.Definition
	for _, m := range q.mentions[:min(len(q.mentions), maxBases)] {
		found, err := v.Definitions(ctx, m.written, "", nil)
		if err != nil {
			return nil, nil, err
		}
		if at := slices.IndexFunc(found.Definitions, index.Definition.CanBeExtended); at >= 0 {
			bases = append(bases, found.Definitions[at])
		}
	}
	symbols := map[*syntax.Symbol]bool{}
	var files []int
	for _, base := range bases {
		subtypes, _, err := graph.Implementations(ctx, base, xref.Options{Scope: scope, MaxFiles: maxFiles})
		if err != nil {
			return nil, nil, err
		}
		for _, subtype := range subtypes {
			for _, d := range q.partsAskedFor(base, subtype) {
				symbols[d.Symbol] = true
			}
			if file, ok := v.FileNumber(subtype.Source.Path); ok && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return symbols, files, nil
}

// partsAskedFor returns the subtype's version of the method that the question
// names; with none named, that of a one-method interface, or else the type.
func (q *question) partsAskedFor(base, subtype index.Definition) []index.Definition {
	methods := base.Members()
	named := slices.DeleteFunc(slices.Clone(methods), func(method index.Definition) bool {
		return q.phrase.numbers[strings.ToLower(method.Name)] == 0
	})
	if len(named) == 0 {
		if base.Kind != syntax.Interface || len(methods) != 1 {
			return []index.Definition{subtype}
		}
		named = methods
	}
	return slices.DeleteFunc(subtype.Members(), func(member index.Definition) bool {
		return !slices.ContainsFunc(named, func(method index.Definition) bool { return method.Name == member.Name })
	})
}
