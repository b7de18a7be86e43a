package resolve

import (
	"slices"

	"isolate-ls/internal/index/xref/facts"
)

// eval returns what an expression may be.
func (r *Resolver) eval(e *facts.Expr) []value {
	if e == nil {
		return nil
	}
	return r.ask(memoKey{question: valueOfExpr, subject: e}, func() []value { return r.evalAnew(e) })
}

func (r *Resolver) evalAnew(e *facts.Expr) (values []value) {
	switch e.Op {
	case facts.Name, facts.Member, facts.Builtin, facts.Module:
		return r.valuesOf(r.meaning(e), e)
	case facts.Call:
		return r.call(e)
	case facts.Index:
		return each(r.eval(e.X), func(v value) []value { return r.index(v, e) })
	case facts.Instance:
		return r.typeOf(e.X)
	case facts.ClassOf:
		return recast(r.typeOf(e.X), instance, static)
	case facts.Union, facts.FirstOf, facts.Tuple:
		return r.combine(e, r.eval)
	case facts.Nth:
		return each(r.eval(e.X), func(v value) []value { return r.nth(v, e.N) })
	case facts.Literal:
		if e.Decl.Kind == facts.Function {
			return []value{{kind: function, decl: e.Decl}}
		}
		return []value{{kind: instance, decl: e.Decl}}
	case facts.Self:
		return r.self(e.Decl)
	case facts.Super:
		return each(r.self(e.Decl), r.supersOf)
	case facts.Expected:
		return r.eval(e.Decl.Context)
	case facts.Argument:
		return r.expectedArgument(e.X, e.N)
	case facts.Parameter:
		return each(r.eval(e.X), func(v value) []value { return r.parameter(v, e.N) })
	case facts.Variant:
		return r.variant(e)
	case facts.Bound:
		return filter(r.eval(e.X), func(v value) bool { return v.kind == function })
	case facts.TypeArgument:
		return each(r.typeOf(e.Args[0]), func(generic value) []value {
			if generic.kind != instance || e.N >= len(generic.decl.TypeParams) {
				return nil
			}
			return each(r.typeOf(e.X), func(v value) []value { return r.argumentAs(v, generic.decl, generic.decl.TypeParams[e.N]) })
		})
	case facts.Narrowed:
		if narrow := r.typeOf(e.Args[0]); len(narrow) > 0 {
			return narrow
		}
		return r.eval(e.X)
	case facts.Keyword, facts.TypeOf:
		return r.eval(e.X)
	case facts.Spread:
		return each(r.eval(e.X), r.itemsOf)
	case facts.Injected:
		return r.injected(e)
	}
	return nil
}

func (r *Resolver) combine(e *facts.Expr, evaluate func(*facts.Expr) []value) (values []value) {
	if e.Op == facts.Tuple {
		return []value{{kind: tuple, items: r.lazies(e.Args, evaluate)}}
	}
	for _, arg := range e.Args {
		if values = merge(values, evaluate(arg)); e.Op == facts.FirstOf && len(values) > 0 {
			break
		}
	}
	return values
}

func (r *Resolver) lazies(exprs []*facts.Expr, evaluate func(*facts.Expr) []value) []lazy {
	items := make([]lazy, len(exprs))
	for at, e := range exprs {
		items[at] = func() []value { return evaluate(e) }
	}
	return items
}

// typeOf returns what a value of a type may be.
func (r *Resolver) typeOf(e *facts.Expr) []value {
	if e == nil {
		return nil
	}
	return r.ask(memoKey{question: typeOfExpr, subject: e}, func() []value {
		switch e.Op {
		case facts.Name, facts.Member, facts.Builtin:
			return each(r.meaning(e), func(v value) []value { return r.instantiate(v, nil) })
		case facts.Index:
			args := r.lazies(e.Args, r.typeOf)
			if e.X == nil || e.X.Op != facts.Builtin && e.X.Head() != e.X {
				return r.typeOf(e.X)
			}
			return each(r.genericType(e.X), func(v value) []value { return r.instantiate(v, args) })
		case facts.Union, facts.FirstOf, facts.Tuple:
			return r.combine(e, r.typeOf)
		case facts.Call:
			return nil
		}
		return r.eval(e)
	})
}

// genericType takes a crate's Result, such as anyhow's, for the alias of the standard one that it nearly always is.
func (r *Resolver) genericType(name *facts.Expr) []value {
	found := r.meaning(name)
	if name.Name == "Result" && len(found) == 1 && found[0].kind == outside && name.Scope.File.Rules.Modules == facts.Crates {
		return r.builtin(name.Scope.File.Rules, query{name: name.Name, role: facts.AsType})
	}
	return found
}

// instantiate returns a value of the type that a name means.
func (r *Resolver) instantiate(v value, args []lazy) []value {
	switch v.kind {
	case outside, namespace:
		return []value{{kind: outside, name: v.name, from: v.from, items: args}}
	case static:
		v.kind = instance
		return []value{v}
	case declared:
	default:
		return []value{v}
	}
	d := v.decl
	bound := r.compose(bind(r.typeParams(d), args), v.env)
	switch d.Kind {
	case facts.Alias:
		return r.substitute(r.typeOf(d.Type), bound)
	case facts.Variable: // Python's way to write an alias
		return r.assigned(d, nil, r.typeOf)
	case facts.TypeParam:
		return r.substitute([]value{{kind: instance, decl: d}}, v.env)
	case facts.Class, facts.Interface, facts.Case, facts.Function:
		return []value{{kind: instance, decl: d, env: bound}}
	}
	return nil
}

// valuesOf turns what a name means into what it holds at the place of use.
func (r *Resolver) valuesOf(meanings []value, use *facts.Expr) []value {
	if use != nil && use.Call != nil {
		meanings = r.overloadsFor(meanings, use.Call)
	}
	return each(meanings, func(v value) []value {
		if v.kind != declared {
			return []value{v}
		}
		switch d := v.decl; {
		case d.Kind == facts.Function && d.Has(facts.Property):
			return r.substitute(r.typeOf(d.Type), v.env)
		case d.Kind == facts.Function || d.Kind == facts.Macro:
			return []value{{kind: function, decl: d, env: v.env}}
		case d.Kind == facts.Variable && d.Type == nil && v.isOutside():
			return []value{{kind: outside, derived: true}}
		case d.Kind == facts.Variable && d.Owner() != nil && d.File().Rules.Modules == facts.PythonModules:
			return r.throughDescriptors(r.substitute(r.variable(d, use), v.env))
		case d.Kind == facts.Variable || d.Kind == facts.Param:
			return r.substitute(r.variable(d, use), v.env)
		case d.Has(facts.Singleton):
			return r.instantiate(v, nil)
		}
		return recast(r.instantiate(v, nil), instance, static)
	})
}

func (r *Resolver) variable(d *facts.Decl, use *facts.Expr) []value {
	values := r.typeOf(d.Type)
	if len(values) == 0 {
		values = r.assigned(d, use, r.eval)
	}
	if d.Members != nil { // it was given members of its own
		return merge([]value{{kind: instance, decl: d}}, values)
	}
	return values
}

// assigned returns the values that can reach a use: back to the last assignment that cannot be bypassed.
func (r *Resolver) assigned(d *facts.Decl, use *facts.Expr, evaluate func(*facts.Expr) []value) (values []value) {
	const maxAssignments = 16
	reaching := d.Values
	if len(reaching) > 1 && use != nil && use.Op == facts.Name && use.Scope.Enclosing() == d.Scope.Enclosing() {
		reaching = nil
		for _, a := range slices.Backward(d.Values) {
			if a.At <= use.At {
				if reaching = append(reaching, a); a.Value != nil && a.Block.Start <= use.At && use.At < a.Block.End {
					break
				}
			}
		}
	}
	for _, a := range reaching[:min(len(reaching), maxAssignments)] {
		values = merge(values, evaluate(a.Value))
	}
	return values
}

// self returns the receiver inside a type or an extension.
func (r *Resolver) self(d *facts.Decl) []value {
	switch {
	case d == nil:
		return nil
	case d.Kind == facts.Extension:
		return r.typeOf(d.Receiver)
	case d.Kind == facts.Variable:
		return r.variable(d, nil)
	}
	return []value{{kind: instance, decl: d, self: true}}
}

func (r *Resolver) index(v value, e *facts.Expr) []value {
	switch v.kind {
	case static:
		v.env = r.compose(bind(r.typeParams(v.decl), r.lazies(e.Args, r.typeOf)), v.env)
		return []value{v}
	case function:
		v.env = r.compose(bind(v.decl.TypeParams, r.lazies(e.Args, r.typeOf)), v.env)
		return []value{v}
	case outside:
		v.items = slices.Concat(v.items, r.lazies(e.Args, r.typeOf))
		return []value{v}
	}
	return r.hidden(v, facts.Element)
}

func (r *Resolver) hidden(v value, name string) []value {
	return r.valuesOf(r.member(v, query{name: name}), nil)
}

func (r *Resolver) itemsOf(v value) []value { return r.hidden(v, facts.Item) }

func (r *Resolver) nth(v value, n int) []value {
	if v.kind == instance {
		if tuples := filter(r.supersOf(v), func(super value) bool { return super.kind == tuple }); len(tuples) > 0 {
			v = tuples[0]
		}
	}
	switch {
	case v.kind != tuple:
		return r.itemsOf(v)
	case n < len(v.items):
		return v.items[n]()
	}
	return nil
}

// variant gives a pattern's case the type arguments of what is matched.
func (r *Resolver) variant(e *facts.Expr) []value {
	matched := r.eval(e.X)
	return each(r.typeOf(e.Args[0]), func(v value) []value {
		if v.kind == outside || len(matched) > 0 && matched[0].kind == outside && v.isOutside() {
			return changed(matched, func(m *value) {
				*m = value{kind: outside, derived: true, name: m.name, from: m.from, items: m.items}
			})
		}
		for _, m := range matched {
			if m.kind == instance && v.kind == instance && (m.decl == v.decl || m.decl == v.decl.Owner()) {
				v.env, v.guess = m.env, m.guess
				break
			}
		}
		return []value{v}
	})
}
