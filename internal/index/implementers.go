package index

import (
	"context"
	"slices"
	"strings"

	"isolate-ls/internal/index/syntax"
)

// implementersAskedFor answers "who implements X": the subtypes of each type
// that the question names and their versions of its methods, with their files.
func (v *View) implementersAskedFor(ctx context.Context, q *question, scope Scope) (map[*syntax.Symbol]bool, []int, error) {
	if !q.wantsImplementers {
		return nil, nil, nil
	}
	const maxBases = 3
	var bases []Definition
	for _, m := range q.mentions[:min(len(q.mentions), maxBases)] {
		found, err := v.Definitions(ctx, m.written, "", nil)
		if err != nil {
			return nil, nil, err
		}
		if at := slices.IndexFunc(found.Definitions, Definition.CanBeExtended); at >= 0 {
			bases = append(bases, found.Definitions[at])
		}
	}
	symbols := map[*syntax.Symbol]bool{}
	var files []int
	for _, base := range bases {
		subtypes, err := v.Subtypes(ctx, base, scope)
		if err != nil {
			return nil, nil, err
		}
		for _, subtype := range subtypes {
			for _, d := range q.partsAskedFor(base, subtype) {
				symbols[d.Symbol] = true
			}
			if file, ok := v.fileNumber(subtype.Source.Path); ok && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return symbols, files, nil
}

// CanBeExtended reports whether the definition is a type that may have subtypes.
func (d Definition) CanBeExtended() bool {
	return d.Kind == syntax.Class || d.Kind == syntax.Interface || d.Kind == syntax.Struct || d.Kind == syntax.Module
}

// partsAskedFor returns the subtype's version of the method that the question
// names; with none named, that of a one-method interface, or else the type.
func (q *question) partsAskedFor(base, subtype Definition) []Definition {
	methods := base.Members()
	named := slices.DeleteFunc(slices.Clone(methods), func(method Definition) bool {
		return q.wording.numbers[strings.ToLower(method.Name)] == 0
	})
	if len(named) == 0 {
		if base.Kind != syntax.Interface || len(methods) != 1 {
			return []Definition{subtype}
		}
		named = methods
	}
	return slices.DeleteFunc(subtype.Members(), func(member Definition) bool {
		return !slices.ContainsFunc(named, func(method Definition) bool { return method.Name == member.Name })
	})
}
