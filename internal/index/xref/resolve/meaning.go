package resolve

import (
	"cmp"
	"slices"
	"strings"

	"isolate-ls/internal/index/xref/facts"
)

// Meaning is what a name stands for. With no Decls and no Outside, nothing is known.
type Meaning struct {
	// Decls has bodies before their prototypes.
	Decls   []*facts.Decl
	Outside *Outside
	// Guess says that it rests on a likelihood, and not on the language's rules.
	Guess bool
}

// Outside is something that no file of the workspace declares. Module is empty if it is unknown.
type Outside struct{ Name, Module string }

// Resolve returns what a name means where it is used.
func (r *Resolver) Resolve(e *facts.Expr) Meaning {
	r.steps = 0
	found := r.meaning(e)
	if rules := e.Scope.File.Rules; rules.Overloads && e.Call != nil {
		found = prefer(found, func(v value) bool { return v.decl == nil || v.decl.Kind != facts.Class })
		found = r.overloadsFor(each(found, r.constructorsOrSelf), e.Call)
	}
	if e.Call != nil { // a type may share its name with a function
		found = prefer(found, func(v value) bool {
			return v.decl == nil || v.decl.Kind != facts.Interface && v.decl.Kind != facts.Alias
		})
	}
	if e.Unparsed {
		found = guessed(found)
	}
	return r.summarize(found, e.Name)
}

// ResolveDecl returns what a name means where it is declared: itself, unless it is imported.
func (r *Resolver) ResolveDecl(d *facts.Decl) Meaning {
	r.steps = 0
	if d.Kind == facts.Import {
		return r.summarize(r.follow(d, facts.AsAnything), d.Name)
	}
	found := []value{{kind: declared, decl: d}}
	if d.Kind == facts.Function && !d.File().Rules.Overloads { // with its other signatures
		for _, other := range d.Scope.Named(d.Name) {
			if other.Kind == facts.Function && (other.Has(facts.Prototype) || d.Has(facts.Prototype)) {
				found = append(found, value{kind: declared, decl: other})
			}
		}
	}
	return r.summarize(found, d.Name)
}

func (r *Resolver) constructorsOrSelf(v value) []value {
	if v.kind == declared && v.decl.Kind == facts.Class {
		if constructors := r.constructors(value{kind: static, decl: v.decl}); len(constructors) > 0 {
			return constructors
		}
	}
	return []value{v}
}

func (r *Resolver) summarize(found []value, name string) (m Meaning) {
	for _, v := range prefer(found, isInside) {
		switch {
		case v.isOutside():
			if m.Outside == nil && (v.kind == outside || v.kind == namespace || v.kind == declared) {
				m.Outside, m.Guess = &Outside{name, moduleOf(v)}, v.guess
			}
		case v.decl != nil && (v.kind == declared || v.kind == module || v.kind == namespace):
			m.Guess = m.Guess || v.guess
			if v.decl.Has(facts.Prototype) && v.decl.File().Rules.Modules == facts.Headers && !slices.ContainsFunc(m.Decls, hasBody) {
				m.Decls = append(m.Decls, r.bodiesOf(v.decl)...)
			}
			if !slices.Contains(m.Decls, v.decl) {
				m.Decls = append(m.Decls, v.decl)
			}
		}
	}
	slices.SortStableFunc(m.Decls, func(a, b *facts.Decl) int { return cmp.Compare(a.Flags&facts.Prototype, b.Flags&facts.Prototype) })
	return m
}

func hasBody(d *facts.Decl) bool { return !d.Has(facts.Prototype) }

// moduleOf falls back on the start of a dotted name, which in Rust is the crate.
func moduleOf(v value) string {
	if v.derived {
		return ""
	}
	if first, _, dotted := strings.Cut(v.name, "."); v.from == "" && dotted && first == strings.ToLower(first) {
		return first
	}
	return v.from
}

// IsStandardMember reports whether one of the language's own types has a member of this name.
func (r *Resolver) IsStandardMember(rules *facts.Rules, name string) bool {
	if rules.Prelude == nil {
		return false
	}
	return slices.ContainsFunc(rules.Prelude().Declared(name, facts.AnyReceiver), func(d *facts.Decl) bool { return d.Owner() != nil })
}

// Takes reports whether a function could be given the arguments of a call, which may be nil.
func Takes(f *facts.Decl, call *facts.Expr) bool { return takes(f, call) }

// MemberOf returns what a name means after a value of a type.
func (r *Resolver) MemberOf(t *facts.Decl, name string) Meaning {
	r.steps = 0
	return r.summarize(each(r.instantiate(value{kind: declared, decl: t}, nil), func(v value) []value { return r.member(v, query{name: name}) }), name)
}
