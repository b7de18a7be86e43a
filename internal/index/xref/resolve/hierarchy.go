package resolve

import (
	"slices"

	"isolate-ls/internal/index/xref/facts"
)

// supersOf returns the direct supertypes of a value's type, with its type arguments.
func (r *Resolver) supersOf(v value) []value {
	if v.kind != instance && v.kind != static {
		return nil
	}
	d := v.decl
	supers := r.ask(memoKey{question: supersOfDecl, subject: d}, func() (supers []value) {
		for _, part := range append([]*facts.Decl{d}, r.otherParts(d)...) {
			for _, super := range part.Supers {
				supers = append(supers, r.typeOf(super)...)
			}
		}
		if receiver := d.Scope.Owner; d.Kind == facts.TypeParam && receiver != nil && receiver.Kind == facts.Extension && d.File().Rules.Structural {
			// A Go method takes its bounds from its type.
			if t, at := r.Extended(receiver), slices.Index(receiver.TypeParams, d); t != nil && at < len(t.TypeParams) {
				supers = r.supersOf(value{kind: instance, decl: t.TypeParams[at]})
			}
		}
		supers = filter(supers, func(super value) bool { return super.decl != d && !isMarker(super) })
		return append(supers, r.implementedTraits(d)...)
	})
	return r.substituteAll(supers, v.env)
}

// substituteAll is substitute for a list that may be longer than a union can be.
func (r *Resolver) substituteAll(values []value, e env) (all []value) {
	for at := range values {
		all = append(all, r.substitute(values[at:at+1], e)...)
	}
	return all
}

// isMarker reports whether a Python base gives no members that anyone calls.
func isMarker(v value) bool {
	return v.kind == outside && (v.from == "typing" || v.from == "typing_extensions" || v.from == "abc") &&
		slices.Contains([]string{"Generic", "Protocol", "ABC"}, typeName(v))
}

// maxAncestors bounds a hierarchy.
const maxAncestors = 64

// ancestors returns a value and then its supertypes, in the order in which members are looked for.
func (r *Resolver) ancestors(v value) []value {
	all := []value{v}
	if v.decl == nil {
		return all
	}
	has := func(t value) bool {
		return t.decl != nil && slices.ContainsFunc(all, func(seen value) bool { return seen.decl == t.decl })
	}
	if v.decl.File().Rules.Structural { // the shallowest embedded field wins
		for at := 0; at < len(all) && len(all) < maxAncestors; at++ {
			for _, super := range r.supersOf(all[at]) {
				if !has(super) {
					all = append(all, super)
				}
			}
		}
		return all
	}
	// Depth first, but no type comes before one that extends it.
	var path []*facts.Decl
	var visit func(t value)
	visits := 0
	visit = func(t value) {
		path = append(path, t.decl)
		for _, super := range r.supersOf(t) {
			if visits++; visits > 4*maxAncestors || super.decl != nil && slices.Contains(path, super.decl) {
				continue
			}
			if has(super) {
				all = slices.DeleteFunc(all, func(seen value) bool { return seen.decl == super.decl })
			}
			all = append(all, super)
			visit(super)
		}
		path = path[:len(path)-1]
	}
	visit(v)
	return all
}

// upcast returns a value as one of its supertypes.
func (r *Resolver) upcast(v value, to *facts.Decl) (value, bool) {
	if v.decl == to {
		return v, true
	}
	for _, t := range r.ancestors(v) {
		if t.decl == to {
			return t, true
		}
	}
	return value{}, false
}

// TypeOwning returns the type that a member belongs to, be it declared there or in an extension, or nil.
func (r *Resolver) TypeOwning(member *facts.Decl) *facts.Decl {
	r.steps = 0
	owner := member.Owner()
	if owner == nil || owner.Kind != facts.Extension {
		return owner
	}
	return r.Extended(owner)
}

// Extended returns the type of the workspace that an extension adds to, or nil.
func (r *Resolver) Extended(extension *facts.Decl) *facts.Decl {
	for _, t := range r.typeOf(extension.Receiver) {
		if t.kind == instance && !t.isParam() && isInside(t) {
			return t.decl
		}
	}
	return nil
}

// Supertypes returns the types of the workspace that a type, an extension or
// an object literal extends or implements, nearest first.
func (r *Resolver) Supertypes(d *facts.Decl) (supers []*facts.Decl) {
	r.steps = 0
	direct := r.supersOf(value{kind: instance, decl: d})
	if d.Kind != facts.Function {
		direct = slices.Concat(direct, r.eval(d.Context))
	}
	for _, super := range direct {
		for _, t := range r.ancestors(super) {
			if t.kind == instance && isInside(t) && t.decl != d && !slices.Contains(supers, t.decl) {
				supers = append(supers, t.decl)
			}
		}
	}
	return supers
}

// Implements reports whether a type or an extension is a subtype of base.
func (r *Resolver) Implements(d, base *facts.Decl) bool {
	if !base.File().Rules.Structural {
		return slices.Contains(r.Supertypes(d), base)
	}
	if base.Kind != facts.Interface {
		return false
	}
	methods := r.MethodsOf(base)
	return d != base && len(methods) > 0 && !slices.ContainsFunc(methods, func(wanted *facts.Decl) bool {
		r.steps = 0
		return !slices.ContainsFunc(r.inherited(value{kind: instance, decl: d}, query{name: wanted.Name}), func(m value) bool {
			return m.kind == outside || m.kind == declared && r.sameSignature(m.decl, wanted)
		})
	})
}

// MethodsOf returns the methods that an interface and those that it embeds declare in the workspace.
func (r *Resolver) MethodsOf(d *facts.Decl) (methods []*facts.Decl) {
	r.steps = 0
	for _, t := range r.ancestors(value{kind: instance, decl: d}) {
		if t.kind == instance && t.decl.Members != nil {
			methods = append(methods, filter(t.decl.Members.Decls, func(m *facts.Decl) bool { return m.Kind == facts.Function })...)
		}
	}
	return methods
}

// sameSignature compares two Go methods by how their types are spelt, and resolves only those that differ.
func (r *Resolver) sameSignature(a, b *facts.Decl) bool {
	if !isExported(a.Name) && !a.File().IsPrelude() && folderOf(a.File().Path) != folderOf(b.File().Path) {
		return false
	}
	return a.Kind == facts.Function && (r.AnySignature || r.sameType(a.Type, b.Type) &&
		slices.EqualFunc(a.Params, b.Params, func(p, q *facts.Decl) bool { return r.sameType(p.Type, q.Type) }))
}

func (r *Resolver) sameType(a, b *facts.Expr) bool {
	switch {
	case a == nil || b == nil:
		return a == b
	case a.Op == facts.Literal || b.Op == facts.Literal:
		return true
	case a.Op == b.Op && (a.Op == facts.Tuple || a.Op == facts.Index):
		return r.sameType(a.X, b.X) && slices.EqualFunc(a.Args, b.Args, r.sameType)
	case a.Name != "" && a.Name == b.Name:
		return true
	}
	one, other := r.typeOf(a), r.typeOf(b)
	return len(one) == 0 || len(other) == 0 || one[0].isParam() || other[0].isParam() ||
		one[0].decl != nil && one[0].decl == other[0].decl || one[0].isOutside() && other[0].isOutside() && sameBuiltin(typeName(one[0]), typeName(other[0]))
}

func sameBuiltin(a, b string) bool {
	aliases := map[string]string{"byte": "uint8", "rune": "int32"}
	return a == b || aliases[a] == b || aliases[b] == a
}

// Overrides reports whether a member overrides or implements base, which has the same name.
func (r *Resolver) Overrides(member, base *facts.Decl) bool {
	owner, baseOwner := member.Owner(), r.TypeOwning(base)
	if owner == nil || baseOwner == nil || member == base || member.Has(facts.Constructor|facts.Static) && !base.Has(facts.Abstract) {
		return false
	}
	rules := base.File().Rules
	switch {
	case rules.Structural:
		owner = r.TypeOwning(member)
		return owner != nil && baseOwner.Kind == facts.Interface && r.sameSignature(member, base) && r.Implements(owner, baseOwner)
	case rules.Overloads && !r.AnySignature && !sameParams(member, base):
		return false
	case owner.Kind == facts.Extension && rules.Modules == facts.Headers:
		owner = r.TypeOwning(member)
	}
	return owner != nil && r.Implements(owner, baseOwner)
}

// MayReceive reports whether the receiver of a call could be of the type that owns a method.
// One that is known to be of a sibling of that type could not.
func (r *Resolver) MayReceive(use *facts.Expr, method *facts.Decl) bool {
	owner := r.TypeOwning(method)
	receivers := r.eval(use.X)
	return use.Op != facts.Member || owner == nil || len(receivers) == 0 || slices.ContainsFunc(receivers, func(v value) bool {
		if v.kind != instance && v.kind != static || v.decl.Kind != facts.Class || v.isOutside() || !v.decl.File().Rules.Dynamic && !v.decl.File().Rules.Overloads {
			return true
		}
		return v.decl == owner || slices.Contains(r.Supertypes(owner), v.decl)
	})
}
