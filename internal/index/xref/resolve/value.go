package resolve

import (
	"slices"

	"isolate-ls/internal/index/xref/facts"
)

type kind uint8

const (
	declared  kind = iota + 1 // what a name means, before its type is worked out
	instance                  // of the type decl
	static                    // the type decl itself
	function                  // decl
	tuple                     // of items
	module                    // the file or block decl, or the Python folder name
	namespace                 // the dotted name, or the Go folder
	outside                   // name, of the module from; items are the types that it may carry
)

// A value is one thing that an expression may be. None at all means that nothing is known.
type value struct {
	kind kind
	// self marks the type of a receiver, for which a subtype may stand.
	self bool
	// guess marks what rests on a likelihood and not on the language's rules.
	guess bool
	// derived marks an outside value that came of using another, so that name is not its type's.
	derived    bool
	decl       *facts.Decl
	env        env
	name, from string
	items      []lazy
}

// An env gives the arguments of type parameters, or nothing for those that it does not bind.
type env func(param *facts.Decl) []value

// selfType is the parameter under which an env gives the receiver.
var selfType = &facts.Decl{Kind: facts.TypeParam}

// A lazy value is worked out on first use, so that a type argument that nobody asks for reads no file.
type lazy func() []value

func (r *Resolver) later(work func() []value) lazy {
	var entry memo
	return func() []value { return r.remember(&entry, work) }
}

func known(values []value) lazy { return func() []value { return values } }

func (v value) isParam() bool {
	return (v.kind == instance || v.kind == static) && v.decl.Kind == facts.TypeParam
}

// isOutside reports whether the value is declared in no file of the workspace.
func (v value) isOutside() bool {
	return v.kind == outside || v.kind == namespace && v.decl == nil || v.decl != nil && v.decl.File().IsPrelude()
}

func isInside(v value) bool { return !v.isOutside() }

// maxAlternatives bounds the width of a union.
const maxAlternatives = 12

// merge adds to values those of more that it lacks. It never changes either slice.
func merge(values, more []value) []value {
	if len(values) == 0 {
		return more
	}
	for _, v := range more {
		isSame := func(other value) bool {
			return other.kind == v.kind && other.decl == v.decl && other.name == v.name && v.kind != tuple
		}
		if len(values) < maxAlternatives && !slices.ContainsFunc(values, isSame) {
			values = append(slices.Clip(values), v)
		}
	}
	return values
}

// each merges what step gives for each value. What comes of a guess is a guess.
func each(values []value, step func(value) []value) (all []value) {
	for _, v := range values {
		if next := step(v); v.guess {
			all = merge(all, guessed(next))
		} else {
			all = merge(all, next)
		}
	}
	return all
}

func changed(values []value, change func(*value)) []value {
	values = slices.Clone(values)
	for at := range values {
		change(&values[at])
	}
	return values
}

func guessed(values []value) []value { return changed(values, func(v *value) { v.guess = true }) }

func filter[T any](all []T, keep func(T) bool) (kept []T) {
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// prefer is filter, unless that leaves nothing.
func prefer[T any](all []T, keep func(T) bool) []T {
	if len(all) > 1 {
		if kept := filter(all, keep); len(kept) > 0 {
			return kept
		}
	}
	return all
}

func recast(values []value, from, to kind) []value {
	return changed(values, func(v *value) {
		if v.kind == from {
			v.kind = to
		}
	})
}
