package finding

import (
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

const (
	maxGenerations = 4
	// filesPerType is enough, as the nearest type of a name is the likely one.
	filesPerType = 2
)

// A typeName is a type as one file names it.
type typeName struct {
	from *index.Source
	name string
}

// basesOf returns the names of all that a method's type extends or implements.
func (x *examination) basesOf(method index.Definition) []string {
	if method.Parent >= 0 && method.Source.Symbols[method.Parent].Name == method.Owner {
		return x.above(method.Source.Definition(method.Parent), maxGenerations)
	}
	return x.ancestorsOf(typeName{method.Source, method.Owner}, maxGenerations)
}

func (x *examination) above(owner index.Definition, generations int) []string {
	bases := slices.Clone(owner.Supers)
	for _, super := range owner.Supers {
		// Once the subject's type is among them, the relation is plain.
		if super != x.subject.Owner {
			bases = append(bases, x.ancestorsOf(typeName{owner.Source, super}, generations-1)...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(bases)))
}

func (x *examination) ancestorsOf(t typeName, generations int) []string {
	if known, ok := x.ancestors[t]; ok || generations == 0 {
		return known
	}
	x.ancestors[t] = nil // ends a cycle
	types := t.from.Named(t.name)
	// Go spreads a type over files, but what it embeds is seldom worth a look-up.
	if !slices.ContainsFunc(types, index.Definition.CanBeExtended) && x.lineages > 0 && t.from.Language != "go" {
		x.lineages--
		types = x.nearby(t.name, t.from, filesPerType).Definitions
	}
	if at := slices.IndexFunc(types, index.Definition.CanBeExtended); at >= 0 {
		x.ancestors[t] = x.above(types[at], generations)
	}
	return x.ancestors[t]
}

// fitsInterface reports whether a Go method can be what an interface declares.
// Its type must have all the methods in one file. One method with no parameters
// fits by chance too often, so then its file must be near or name the interface.
func fitsInterface(method, declared index.Definition) bool {
	if declared.Source.Language != "go" || !declared.Declaration || declared.Parent < 0 || method.Declaration || method.Arity() != declared.Arity() {
		return false
	}
	contract := declared.Source.Definition(declared.Parent)
	if contract.Kind != syntax.Interface {
		return false
	}
	members := contract.Members()
	hasAll := !slices.ContainsFunc(members, func(member index.Definition) bool {
		return !slices.ContainsFunc(method.Source.Named(member.Name), func(d index.Definition) bool { return d.Owner == method.Owner })
	})
	isNear := path.Dir(method.Source.Path) == path.Dir(declared.Source.Path) || strings.Contains(method.Source.Text, "."+contract.Name)
	return hasAll && (isNear || len(members) > 1 || method.Arity() > 0)
}
