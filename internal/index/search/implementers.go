package search

import (
	"context"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref"
)

// implementersAskedFor answers "who implements X": the subtypes of each type
// that the question names and their versions of its methods, with their files.
func (v searcher) implementersAskedFor(ctx context.Context, q *question, scope index.Scope) (map[*syntax.Symbol]bool, []int, error) {
	if !q.wantsImplementers {
		return nil, nil, nil
	}
	const maxBases = 3
	graph := xref.New(v.View)
	symbols := map[*syntax.Symbol]bool{}
	var files []int
	for _, m := range q.mentions[:min(len(q.mentions), maxBases)] {
		found, err := v.implementersOf(ctx, graph, q, m.written, scope)
		if err != nil {
			return nil, nil, err
		}
		for _, d := range found {
			symbols[d.Symbol] = true
			if file, ok := v.FileNumber(d.Source.Path); ok && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return symbols, files, nil
}

// maxImplementerFiles bounds the files that are read for one name.
const maxImplementerFiles = 60

// implementersOf takes the name of a type, of a type from outside, or of an abstract method.
func (v searcher) implementersOf(ctx context.Context, graph *xref.Graph, q *question, name string, scope index.Scope) (parts []index.Definition, err error) {
	found, err := v.Definitions(ctx, name, "", nil)
	if err != nil {
		return nil, err
	}
	options := xref.Options{Scope: scope, MaxFiles: maxImplementerFiles}
	if at := slices.IndexFunc(found.Definitions, index.Definition.CanBeExtended); at >= 0 {
		subtypes, _, err := graph.Implementations(ctx, found.Definitions[at], options)
		for _, subtype := range subtypes {
			parts = append(parts, q.partsAskedFor(found.Definitions[at], subtype)...)
		}
		return parts, err
	}
	isAbstract := func(d index.Definition) bool { return d.Declaration && d.Kind == syntax.Method }
	if at := slices.IndexFunc(found.Definitions, isAbstract); at >= 0 && len(q.mentions) == 1 {
		parts, _, err = graph.Implementations(ctx, found.Definitions[at], options)
		return parts, err
	}
	if len(found.Definitions) > 0 {
		return nil, nil
	}
	return v.extending(ctx, name, scope)
}

// extending returns the types that list a name among their supertypes.
func (v searcher) extending(ctx context.Context, name string, scope index.Scope) ([]index.Definition, error) {
	var files []int
	for file := range v.FilesNaming(words.Fold(name), scope).All.EachSet() {
		if len(files) < maxImplementerFiles && v.Role(int(file)) == index.RoleSource {
			files = append(files, int(file))
		}
	}
	byFile := make([][]index.Definition, len(files))
	err := v.EachSource(ctx, files, func(at int, source *index.Source) {
		for number, symbol := range source.Symbols {
			if slices.Contains(symbol.Supers, name) {
				byFile[at] = append(byFile[at], source.Definition(number))
			}
		}
	})
	return slices.Concat(byFile...), err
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
