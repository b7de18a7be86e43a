package resolve

import (
	"slices"
	"strconv"
	"strings"

	"isolate-ls/internal/index/xref/facts"
)

// A query is a name to look for.
type query struct {
	name string
	role facts.Role
	// use is the expression that asks, if one does.
	use *facts.Expr
}

func (q query) call() *facts.Expr {
	if q.use == nil {
		return nil
	}
	return q.use.Call
}

func (q query) rules() *facts.Rules {
	if q.use == nil {
		return &facts.Rules{}
	}
	return q.use.Scope.File.Rules
}

// member returns what v.name means.
func (r *Resolver) member(v value, q query) []value {
	if !r.step() {
		return nil
	}
	r.depth++
	defer func() { r.depth-- }()
	switch v.kind {
	case module:
		return r.moduleMember(v, q)
	case namespace:
		return r.namespaceMember(v, q)
	case outside:
		return r.outsideMember(v, q)
	case tuple:
		if n, err := strconv.Atoi(q.name); err == nil {
			return r.nth(v, n)
		}
		if q.name == facts.Item || q.name == facts.Element {
			var items []value
			for _, item := range v.items {
				items = merge(items, item())
			}
			return items
		}
		if q.rules().Modules == facts.NodeModules { // a tuple is an array
			return each(r.builtin(q.rules(), query{name: "Array", role: facts.AsType}), func(array value) []value {
				return r.member(r.instantiate(array, []lazy{func() []value { return r.itemsOf(v) }})[0], q)
			})
		}
	case function:
		if own := r.named(holderOf(v.decl).Members, q, nil); len(own) > 0 {
			return own
		}
	case instance, static:
		return r.typeMember(v, q)
	default:
		return nil
	}
	if facts.IsHidden(q.name) {
		return nil
	}
	return []value{{kind: outside, derived: true, name: q.name}}
}

// typeMember looks in a type and its supertypes, and then in what it points to.
func (r *Resolver) typeMember(v value, q query) []value {
	found := r.inherited(v, q)
	if len(found) > 0 && found[0].kind != outside {
		return found
	}
	if facts.IsHidden(q.name) {
		if q.name != facts.Target && len(found) == 0 {
			return each(r.hidden(v, facts.Target), func(target value) []value { return r.member(target, q) })
		}
		return found
	}
	rules := v.decl.File().Rules
	if rules.Modules == facts.Crates && v.kind == instance {
		if pointed := each(r.hidden(v, facts.Target), func(target value) []value { return r.member(target, q) }); len(pointed) > 0 {
			return pointed
		}
	}
	if extended := r.foreignExtension(v, q); len(extended) > 0 {
		return extended
	}
	if root := r.builtin(rules, query{name: rules.Root}); len(root) > 0 {
		if common := r.named(root[0].decl.Members, q, withSelf(v, nil)); len(common) > 0 {
			return common
		}
	}
	if rules.Modules == facts.NodeModules && len(found) == 0 && (!v.isOutside() || v.decl.Name == "Record") {
		if element := r.hidden(v, facts.Element); len(element) > 0 { // any name is a key
			return element
		}
	}
	switch {
	case len(found) > 0:
		return found
	case v.isOutside() && !v.isParam() && v.decl.Name != rules.Root:
		return []value{{kind: outside, derived: true, name: v.decl.Name + "." + q.name, items: r.argumentsOf(v)}}
	case rules.Modules == facts.Crates && !v.isParam() && !r.isDeclaredFor(v, q):
		return []value{{kind: outside, derived: true, name: q.name}} // derived, or from a blanket impl
	}
	return nil
}

// isDeclaredFor reports whether a file that names a type declares the member, perhaps in a macro.
func (r *Resolver) isDeclaredFor(v value, q query) bool {
	return slices.ContainsFunc(r.files.declarations(r.ctx, v.decl.File().Rules, q.name, v.decl.Name), func(d *facts.Decl) bool {
		owner := d.Owner()
		return owner != nil && owner.Kind == facts.Extension && len(r.typeOf(owner.Receiver)) == 0
	})
}

func (r *Resolver) argumentsOf(v value) (args []lazy) {
	for _, param := range v.decl.TypeParams {
		args = append(args, func() []value { return argumentOf(v, param) })
	}
	return args
}

// inherited returns the nearest declarations of a member. If there are none,
// it returns an outside value for a supertype whose members we cannot see.
func (r *Resolver) inherited(v value, q query) []value {
	rules := v.decl.File().Rules
	own := r.ownMembers(v, v, q)
	overloaded := rules.Overloads && q.call() != nil && (len(own) == 0 || own[0].kind == declared && own[0].decl.Kind == facts.Function)
	if len(own) > 0 && !overloaded {
		return own
	}
	found := own
	var unseen []value
	for _, t := range r.ancestors(v)[1:] {
		if t.kind == outside || t.kind == tuple {
			if len(unseen) == 0 && (q.name != facts.Target || t.kind != outside) {
				unseen = r.member(t, q)
			}
			continue
		}
		if t.kind != instance {
			continue
		}
		members := r.ownMembers(t, v, q)
		switch {
		case len(members) == 0:
			// The prelude lists only some of a type's members.
			if t.isOutside() && len(unseen) == 0 && !facts.IsHidden(q.name) && rules.Modules != facts.Crates && t.decl.Kind == facts.Class {
				unseen = []value{{kind: outside, derived: true, name: q.name}}
			}
		case len(found) == 0:
			found = members
		case overloaded:
			found = slices.Concat(found, filter(members, func(m value) bool {
				return m.kind == declared && !slices.ContainsFunc(found, func(nearer value) bool { return sameParams(nearer.decl, m.decl) })
			}))
		case found[0].isOutside() && isInside(members[0]) && rules.Dynamic:
			found = members
		}
		if len(found) > 0 && !overloaded && isInside(found[0]) {
			break
		}
	}
	if len(found) == 0 || overloaded && !r.AnySignature && len(unseen) > 0 && !slices.ContainsFunc(found, func(m value) bool { return m.decl == nil || m.isOutside() || takes(m.decl, q.call()) }) {
		return unseen
	}
	return found
}

// sameParams reports whether one function overrides another and does not overload it.
func sameParams(a, b *facts.Decl) bool {
	return a != nil && slices.EqualFunc(a.Params, b.Params, func(p, q *facts.Decl) bool {
		const typeParamLetters = 2 // by convention, and comparing them properly needs both types' arguments
		one, other := p.Type.LastName(), q.Type.LastName()
		return one == other && (one != "" || spelling(p.Type) == spelling(q.Type)) || one != "" && len(one) <= typeParamLetters || other != "" && len(other) <= typeParamLetters
	})
}

func spelling(e *facts.Expr) string {
	if e == nil {
		return ""
	}
	text := e.Name + spelling(e.X)
	for _, arg := range e.Args {
		text += "," + spelling(arg)
	}
	return text
}

// ownMembers returns what the type t declares or is extended with. The receiver may be a subtype.
func (r *Resolver) ownMembers(t, receiver value, q query) []value {
	d := t.decl
	env := withSelf(receiver, t.env)
	if found := r.named(d.Members, q, env); len(found) > 0 {
		return found
	}
	for _, part := range r.otherParts(d) {
		if found := r.named(part.Members, q, env); len(found) > 0 {
			return found
		}
	}
	if !d.File().Rules.Extensions || d.Name == "" || d.Kind == facts.TypeParam {
		return nil
	}
	return r.extensionMembers(t, receiver, q)
}

// otherParts returns the other declarations of a partial class or a merged interface.
func (r *Resolver) otherParts(d *facts.Decl) []*facts.Decl {
	if !d.Has(facts.Partial) {
		return nil
	}
	others := d.Scope.Named(d.Name)
	if d.Scope.Kind == facts.SharedScope {
		others = r.files.shared(r.ctx, d.File().Rules, d.Scope.Namespace, d.Name)
	} else if owner := d.Owner(); owner != nil {
		for _, part := range r.otherParts(owner) {
			others = slices.Concat(others, part.Members.Named(d.Name))
		}
	}
	return filter(others, func(other *facts.Decl) bool { return other != d && other.Members != nil })
}

func (r *Resolver) outsideMember(v value, q query) []value {
	if (q.name == facts.DefaultExport || q.name == facts.WholeExport) && q.rules().Modules == facts.NodeModules {
		return []value{v}
	}
	if facts.IsHidden(q.name) {
		if q.name == facts.Target {
			return nil
		}
		v.derived = true
		return []value{v}
	}
	if extended := r.foreignExtension(v, q); len(extended) > 0 {
		return extended
	}
	// A container from elsewhere may give back, or stand for, what it was given.
	if v.derived || q.rules().Modules == facts.Crates || q.rules().Modules == facts.Headers {
		for _, item := range v.items {
			carried := each(filter(item(), isInside), func(c value) []value { return r.member(c, q) })
			if carried = filter(carried, isInside); len(carried) > 0 && (v.derived || !r.IsStandardMember(q.rules(), q.name)) {
				return guessed(carried)
			}
		}
	}
	if described := r.described(q.rules(), v, q); len(described) > 0 {
		return described
	}
	if v.name == "" || v.derived {
		v.name = q.name
	} else {
		v.name += "." + q.name
	}
	return []value{v}
}

// described returns the prelude's account of a name in the standard library.
func (r *Resolver) described(rules *facts.Rules, in value, q query) []value {
	root, _, _ := strings.Cut(in.from+in.name, ".")
	if in.from != "" {
		root, _, _ = strings.Cut(in.from, ".")
	}
	if in.derived || !slices.Contains(rules.Standard, root) {
		return nil
	}
	return changed(r.builtin(rules, q), func(v *value) { v.from = in.from })
}

func typeName(v value) string {
	if v.decl != nil {
		return v.decl.Name
	}
	return v.name[strings.LastIndexByte(v.name, '.')+1:]
}
