package resolve

import (
	"slices"

	"isolate-ls/internal/index/xref/facts"
)

func (r *Resolver) call(e *facts.Expr) []value {
	return each(r.eval(e.X), func(callee value) []value {
		if e.Constructs && callee.kind == function { // JavaScript's way to write a class
			return []value{{kind: instance, decl: holderOf(callee.decl)}}
		}
		return r.returned(callee, e)
	})
}

func holderOf(d *facts.Decl) *facts.Decl {
	if d.Members == nil && d.Holder != nil {
		return d.Holder
	}
	return d
}

// returned gives the result of calling a value. The call may be nil.
func (r *Resolver) returned(callee value, call *facts.Expr) []value {
	switch callee.kind {
	case outside, namespace:
		result := value{kind: outside, derived: true, name: callee.name, from: callee.from, items: callee.items}
		if call != nil {
			result.items = slices.Concat(result.items, r.callbackResults(call))
		}
		return []value{result}
	case static:
		made := callee
		made.kind = instance
		if callee.decl.Kind == facts.Case && callee.decl.Owner() != nil {
			made.decl = callee.decl.Owner()
		}
		if call != nil && len(r.typeParams(made.decl)) > 0 {
			for _, constructor := range r.signatures(callee, call) {
				made.env = r.compose(made.env, r.callEnv(constructor, call, r.typeParams(made.decl)))
			}
		}
		return []value{made}
	}
	return each(r.signatures(callee, call), func(f value) []value {
		if f.kind != function {
			return r.returned(f, call)
		}
		return r.substitute(r.resultOf(f), r.callEnv(f, call, f.decl.TypeParams))
	})
}

// callbackResults are what an outside function may hand back, as a cache or a lazy value does.
func (r *Resolver) callbackResults(call *facts.Expr) (results []lazy) {
	for _, arg := range call.Args {
		if arg != nil && arg.Op == facts.Literal && arg.Decl.Kind == facts.Function {
			results = append(results, func() []value { return r.typeOf(arg.Decl.Type) })
		}
	}
	return results
}

func (r *Resolver) resultOf(f value) []value {
	if f.decl.Type == nil && f.decl.Name != "" && f.isOutside() {
		return []value{{kind: outside, derived: true}}
	}
	return r.substitute(r.typeOf(f.decl.Type), f.env)
}

// signatures returns the functions that run when a value is called, or an outside value.
func (r *Resolver) signatures(v value, call *facts.Expr) []value {
	switch v.kind {
	case function, outside:
		return []value{v}
	case static:
		if len(v.decl.Params) > 0 {
			return []value{{kind: function, decl: v.decl, env: v.env}}
		}
		return r.valuesOf(r.overloadsFor(r.constructors(v), call), nil)
	case instance:
		for _, super := range r.ancestors(v) {
			if super.kind == function || super.kind == outside && super.decl == nil && v.decl.Kind == facts.TypeParam {
				return []value{super}
			}
		}
		if method := r.soleMethod(v.decl); method != nil {
			return []value{{kind: function, decl: method, env: v.env}}
		}
		invoked := r.valuesOf(r.overloadsFor(r.member(v, query{name: facts.Invoke}), call), nil)
		return filter(invoked, func(f value) bool { return f.kind == function || f.kind == outside })
	}
	return nil
}

// constructors returns those of the nearest type that has any.
func (r *Resolver) constructors(v value) (found []value) {
	for _, t := range r.ancestors(v) {
		if t.decl == nil || t.decl.Members == nil {
			continue
		}
		for _, d := range t.decl.Members.Decls {
			if d.Has(facts.Constructor) {
				found = append(found, value{kind: declared, decl: d, env: t.env})
			}
		}
		if len(found) > 0 || t.decl.File().Rules.Overloads {
			break
		}
	}
	return found
}

// soleMethod returns the method that a lambda stands for, where an interface is wanted.
func (r *Resolver) soleMethod(d *facts.Decl) *facts.Decl {
	if d.Kind != facts.Interface || d.Members == nil || !d.File().Rules.Overloads {
		return nil
	}
	if methods := filter(d.Members.Decls, func(m *facts.Decl) bool { return m.Has(facts.Abstract) }); len(methods) == 1 {
		return methods[0]
	}
	return nil
}

// callEnv binds type parameters by a call's arguments.
func (r *Resolver) callEnv(f value, call *facts.Expr, params []*facts.Decl) env {
	if call == nil || f.kind != function {
		return nil
	}
	// Python's type variables belong to whichever function uses them.
	isFree := f.decl.File().Rules.Modules == facts.PythonModules
	if len(params) == 0 && !isFree {
		return nil
	}
	return r.inferred(func(param *facts.Decl) bool { return isFree || slices.Contains(params, param) }, func(param *facts.Decl) []value {
		for at, arg := range call.Args {
			if receiving := paramFor(f.decl, call, at); receiving != nil {
				if found := r.infer(param, r.accepted(receiving), func() []value { return r.eval(arg) }, 0); len(found) > 0 {
					return found
				}
			}
		}
		return nil
	})
}

// accepted returns the type of one argument for a parameter.
func (r *Resolver) accepted(param *facts.Decl) []value {
	if param.Has(facts.Variadic) {
		return each(r.typeOf(param.Type), r.itemsOf)
	}
	return r.typeOf(param.Type)
}

// paramFor returns the parameter that takes a call's argument number at, or nil.
func paramFor(f *facts.Decl, call *facts.Expr, at int) *facts.Decl {
	arg := call.Args[at]
	for number, param := range f.Params {
		switch {
		case arg != nil && arg.Op == facts.Keyword:
			// A nameless keyword is a lambda after the brackets, which goes to the last parameter.
			if param.Name == arg.Name || arg.Name == "" && number == len(f.Params)-1 {
				return param
			}
		case number == at || param.Has(facts.Variadic):
			return param
		}
	}
	return nil
}

func (r *Resolver) expectedArgument(call *facts.Expr, at int) []value {
	return each(r.eval(call.X), func(callee value) []value {
		return each(r.signatures(callee, call), func(f value) []value {
			if f.kind == outside {
				f.derived = true
				return []value{f}
			}
			if f.kind != function {
				return nil
			}
			param := paramFor(f.decl, call, at)
			if param == nil {
				return nil
			}
			// The parameter is often a bare F whose bound says what it takes.
			wanted := each(r.accepted(param), func(v value) []value {
				if v.isParam() && slices.Contains(f.decl.TypeParams, v.decl) {
					return r.supersOf(v)
				}
				return []value{v}
			})
			return r.substitute(r.substitute(wanted, f.env), r.callEnv(f, call, f.decl.TypeParams))
		})
	})
}

// parameter returns what a function is given as its parameter number n.
func (r *Resolver) parameter(v value, n int) []value {
	return each(r.signatures(v, nil), func(f value) []value {
		switch {
		case f.kind == outside:
			f.derived = true
			return []value{f}
		case f.kind != function || n >= len(f.decl.Params):
			return nil
		case n == facts.ReceiverParam:
			return r.substitute(r.eval(f.decl.Receiver), f.env)
		}
		return r.substitute(r.accepted(f.decl.Params[n]), f.env)
	})
}
