package index

import (
	"context"
	"path"
	"slices"

	"isolate-ls/internal/index/syntax"
)

const (
	// maxGenerations is how far below a type its subtypes are followed.
	maxGenerations = 3
	// maxSubtypeLookups bounds the look-ups below one widely extended type.
	maxSubtypeLookups = 12
)

// Subtypes returns the types that extend or implement base, nearest first: by
// naming it, or, where the language needs no such word, by having its methods.
func (v *View) Subtypes(ctx context.Context, base Definition, scope Scope) ([]Definition, error) {
	subtypes, err := v.structuralSubtypes(ctx, base, scope)
	names, seen := []string{base.Name}, map[string]bool{base.Name: true}
	for generation := 0; generation < maxGenerations && len(names) > 0 && err == nil; generation++ {
		var next []string
		for _, name := range names {
			var found Found
			files := v.FilesSpelling(ctx, name, base.Source.Path, scope)
			found, err = v.collect(ctx, fileList{files: files}, func(d Definition) bool {
				return slices.Contains(d.Supers, name) && d.Symbol != base.Symbol
			})
			for _, subtype := range found.Definitions {
				if !slices.Contains(subtypes, subtype) {
					subtypes = append(subtypes, subtype)
				}
				if !seen[subtype.Name] && subtype.Kind != syntax.Impl && len(seen) < maxSubtypeLookups {
					seen[subtype.Name] = true
					next = append(next, subtype.Name)
				}
			}
		}
		names = next
	}
	return subtypes, err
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

// isStructural reports whether a type satisfies this one just by its methods.
func (d Definition) isStructural() bool {
	return d.Kind == syntax.Interface && d.Source.Language == "go"
}

// A typeKey names a type whose methods may be spread over a folder's files.
type typeKey struct{ folder, name string }

func (v *View) structuralSubtypes(ctx context.Context, base Definition, scope Scope) ([]Definition, error) {
	wanted := base.Members()
	if !base.isStructural() || len(wanted) == 0 {
		return nil, nil
	}
	// The longest name is likely the rarest, and so the cheapest to start from.
	slices.SortStableFunc(wanted, func(a, b Definition) int { return len(b.Name) - len(a.Name) })
	var fitting []Definition // one method of each type that fits so far
	for at, method := range wanted {
		found, err := v.Definitions(ctx, method.Name, base.Source.Path, scope)
		if err != nil {
			return nil, err
		}
		methods := slices.DeleteFunc(found.Definitions, func(d Definition) bool {
			return d.Declaration || d.Owner == "" || d.Source.Language != base.Source.Language || d.Arity() != method.Arity()
		})
		if at == 0 {
			fitting = methods
		}
		fitting = slices.DeleteFunc(slices.Clone(fitting), func(d Definition) bool {
			return !slices.ContainsFunc(methods, func(other Definition) bool { return other.ownerKey() == d.ownerKey() })
		})
		if len(fitting) == 0 {
			return nil, nil
		}
		scope = nil
		for _, d := range fitting {
			scope = append(scope, d.ownerKey().folder)
		}
	}
	return v.ownersOf(ctx, fitting)
}

func (d Definition) ownerKey() typeKey {
	folder, _ := path.Split(d.Source.Path)
	return typeKey{path.Clean("/" + folder)[1:], d.Owner}
}

func (v *View) ownersOf(ctx context.Context, methods []Definition) ([]Definition, error) {
	var owners []Definition
	for _, method := range methods {
		owner, found, err := v.OwnerOf(ctx, method)
		if err != nil {
			return nil, err
		}
		if found && !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
	}
	return owners, nil
}

// OwnerOf returns the type or implementation block that a method belongs to.
func (v *View) OwnerOf(ctx context.Context, method Definition) (Definition, bool, error) {
	if method.Owner == "" {
		return Definition{}, false, nil
	}
	if method.Parent >= 0 && method.Source.Symbols[method.Parent].Name == method.Owner {
		return method.Source.Definition(method.Parent), true, nil
	}
	isType := func(d Definition) bool { return d.Name == method.Owner && !d.Kind.Callable() && !d.Declaration }
	for at := range method.Source.Symbols {
		if d := method.Source.Definition(at); isType(d) {
			return d, true, nil
		}
	}
	found, err := v.Definitions(ctx, method.Owner, method.Source.Path, nil)
	if at := slices.IndexFunc(found.Definitions, isType); at >= 0 {
		return found.Definitions[at], true, err
	}
	return Definition{}, false, err
}

// Overrides returns the methods of the same name in the subtypes of method's owner.
func (v *View) Overrides(ctx context.Context, method Definition, scope Scope) ([]Definition, error) {
	owner, found, err := v.OwnerOf(ctx, method)
	if !found || owner.Kind == syntax.Impl {
		return nil, err
	}
	subtypes, err := v.Subtypes(ctx, owner, scope)
	var overrides []Definition
	for _, subtype := range subtypes {
		for _, member := range subtype.Members() {
			if member.Name == method.Name && !slices.Contains(overrides, member) {
				overrides = append(overrides, member)
			}
		}
	}
	return overrides, err
}

// Arity counts the parameters in the first brackets after the name.
func (d Definition) Arity() (count int) {
	depth, empty := 0, true
	for _, b := range []byte(d.Source.Text[min(d.NameAt.End, d.Signature.End):d.Signature.End]) {
		switch {
		case b == '(' || depth > 0 && (b == '[' || b == '{'):
			depth++
		case depth == 1 && b == ')':
			return count
		case depth > 0 && (b == ')' || b == ']' || b == '}'):
			depth--
		case depth == 1 && b == ',':
			empty = true
		case depth > 0 && b > ' ' && empty:
			count, empty = count+1, false
		}
	}
	return count
}

// CanBeExtended reports whether the definition is a type that may have subtypes.
func (d Definition) CanBeExtended() bool {
	return d.Kind == syntax.Class || d.Kind == syntax.Interface || d.Kind == syntax.Struct || d.Kind == syntax.Module
}
