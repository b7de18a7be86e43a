package lower

import (
	"slices"

	"isolate-ls/internal/index/xref/facts"
)

// The constructors here give nil, which is "unknown", when what they are given is.

func wrap(op facts.Op, x *expr) *expr {
	if x == nil {
		return nil
	}
	return &expr{Op: op, X: x}
}

func instanceOf(typ *expr) *expr { return wrap(facts.Instance, typ) }
func typeOf(value *expr) *expr   { return wrap(facts.TypeOf, value) }
func literal(d *decl) *expr      { return &expr{Op: facts.Literal, Decl: d} }
func tuple(items []*expr) *expr  { return &expr{Op: facts.Tuple, Args: items} }

func nth(x *expr, n int) *expr {
	if x == nil {
		return nil
	}
	return &expr{Op: facts.Nth, X: x, N: n}
}

func indexed(x *expr, args ...*expr) *expr {
	if x == nil {
		return nil
	}
	return &expr{Op: facts.Index, X: x, Args: args}
}

func union(all ...*expr) *expr   { return alternatives(facts.Union, all) }
func firstOf(all ...*expr) *expr { return alternatives(facts.FirstOf, all) }

// maxAlternatives keeps a long table of data from costing a look-up for each row.
const maxAlternatives = 16

func alternatives(op facts.Op, all []*expr) *expr {
	all = slices.DeleteFunc(slices.Clone(all), func(e *expr) bool { return e == nil })
	switch len(all) {
	case 0:
		return nil
	case 1:
		return all[0]
	}
	return &expr{Op: op, Args: all[:min(len(all), maxAlternatives)]}
}

// use records a name that the text spells. With x nil, a member is of something unknown.
func (b *builder) use(op facts.Op, x *expr, name string, at int) *expr {
	if name == "" {
		return nil
	}
	e := &expr{Op: op, X: x, Name: name, At: at, Scope: b.scope}
	b.part.Names = append(b.part.Names, e)
	return e
}

func (b *builder) name(n *node) *expr {
	if n == nil {
		return nil
	}
	return b.use(facts.Name, nil, b.text(n), n.Start)
}

func (b *builder) member(x *expr, n *node) *expr {
	if n == nil {
		return nil
	}
	return b.use(facts.Member, x, b.text(n), n.Start)
}

// implied is a member that the text does not spell.
func (b *builder) implied(x *expr, name string) *expr {
	if x == nil {
		return nil
	}
	return &expr{Op: facts.Member, X: x, Name: name, Scope: b.scope}
}

// invoked is the result of a method that the language calls by itself.
func (b *builder) invoked(x *expr, name string) *expr { return wrap(facts.Call, b.implied(x, name)) }

func (b *builder) awaited(x *expr) *expr { return firstOf(b.implied(x, facts.Awaited), x) }

// generic is a type of the prelude.
func (b *builder) generic(name string, args ...*expr) *expr {
	typ := &expr{Op: facts.Builtin, Name: name, Role: facts.AsType, Scope: b.scope}
	if len(args) == 0 {
		return typ
	}
	return indexed(typ, args...)
}

func (b *builder) builtinValue(name string, args ...*expr) *expr {
	return instanceOf(b.generic(name, args...))
}

func (b *builder) module(spelt string) *expr {
	return &expr{Op: facts.Module, Name: spelt, Scope: b.scope}
}

func (b *builder) receiver(op facts.Op) *expr { return &expr{Op: op, Decl: b.self} }

// as sets the role of the name that an expression ends in.
func as(role facts.Role, e *expr) *expr {
	if head := e.Head(); head != nil {
		head.Role = role
	}
	return e
}

func call(callee *expr, args []*expr) *expr {
	if callee != nil && callee.Op == facts.Narrowed {
		callee = callee.X
	}
	e := &expr{Op: facts.Call, X: callee, Args: args}
	if head := callee.Head(); head != nil {
		head.Call = e
	}
	for at, arg := range args {
		if hasLiteral(arg) {
			expect(arg, &expr{Op: facts.Argument, X: e, N: at})
		}
	}
	return e
}

// elementOf is an index that is known not to give type arguments, so that calling it is no call of x.
func (b *builder) elementOf(x *expr) *expr { return b.implied(x, facts.Element) }

func hasLiteral(e *expr) bool {
	return e != nil && (e.Op == facts.Literal || e.Op == facts.Keyword && hasLiteral(e.X) || e.Op == facts.Union && slices.ContainsFunc(e.Args, hasLiteral))
}

// expect tells the literals in a value what their place calls for.
func expect(value, context *expr) {
	switch {
	case value == nil || context == nil:
	case value.Op == facts.Literal && value.Decl.Context == nil:
		value.Decl.Context = context
	case value.Op == facts.Keyword:
		expect(value.X, context)
	case value.Op == facts.Union:
		for _, arg := range value.Args {
			expect(arg, context)
		}
	}
}
