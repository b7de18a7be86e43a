package resolve

import (
	"slices"

	"isolate-ls/internal/index/xref/facts"
)

func bind(params []*facts.Decl, args []lazy) env {
	if len(params) == 0 || len(args) == 0 {
		return nil
	}
	return func(param *facts.Decl) []value {
		if at := slices.Index(params, param); at >= 0 && at < len(args) {
			return args[at]()
		}
		return nil
	}
}

// compose applies inner, and then outer.
func (r *Resolver) compose(inner, outer env) env {
	switch {
	case inner == nil:
		return outer
	case outer == nil:
		return inner
	}
	return func(param *facts.Decl) []value {
		if values := inner(param); len(values) > 0 {
			return r.substitute(values, outer)
		}
		return outer(param)
	}
}

func withSelf(receiver value, rest env) env {
	if receiver.kind == static {
		receiver.kind = instance
	}
	return func(param *facts.Decl) []value {
		switch {
		case param == selfType:
			return []value{receiver}
		case rest == nil:
			return nil
		}
		return rest(param)
	}
}

// substitute puts type arguments in the place of their parameters.
func (r *Resolver) substitute(values []value, e env) []value {
	if e == nil || !r.step() {
		return values
	}
	return each(values, func(v value) []value {
		var bound []value
		switch {
		case v.self:
			bound = e(selfType)
		case v.isParam():
			bound = e(v.decl)
		}
		switch {
		case len(bound) > 0 && v.kind == static:
			return recast(bound, instance, static)
		case len(bound) > 0:
			return bound
		}
		if v.decl != nil && (v.env != nil || v.kind == function || v.decl.Name == "" || v.decl.IsLocal() || v.self) {
			v.env = r.compose(v.env, e)
		}
		v.items = slices.Clone(v.items)
		for at, item := range v.items {
			v.items[at] = r.later(func() []value { return r.substitute(item(), e) })
		}
		return []value{v}
	})
}

// typeParams also finds those of a Python class, which are the type variables in its bases.
func (r *Resolver) typeParams(d *facts.Decl) (params []*facts.Decl) {
	if len(d.TypeParams) > 0 || d.File().Rules.Modules != facts.PythonModules {
		return d.TypeParams
	}
	for _, super := range d.Supers {
		if super == nil || super.Op != facts.Index {
			continue
		}
		if name := super.LastName(); name == "Generic" || name == "Protocol" {
			params = nil
		}
		for _, arg := range super.Args {
			for _, v := range r.typeOf(arg) {
				if v.isParam() && !slices.Contains(params, v.decl) {
					params = append(params, v.decl)
				}
			}
		}
	}
	return params
}

func argumentOf(v value, param *facts.Decl) []value {
	if v.env == nil {
		return nil
	}
	return v.env(param)
}

// infer returns what param must be for actual to fit pattern. It looks at actual only where pattern has param.
func (r *Resolver) infer(param *facts.Decl, pattern []value, actual lazy, depth int) (found []value) {
	const maxNesting = 4
	if depth > maxNesting || !r.step() {
		return nil
	}
	within := func(pattern []value, part func(value) []value) {
		if len(found) == 0 {
			found = r.infer(param, pattern, func() []value { return each(actual(), part) }, depth+1)
		}
	}
	for _, p := range pattern {
		switch {
		case p.isParam() && p.decl != param: // as in F: Fn(A) -> B
			within(r.supersOf(p), func(a value) []value { return []value{a} })
		case p.kind == function:
			within(r.resultOf(p), func(a value) []value { return r.returned(a, nil) })
		case p.kind == tuple:
			for at, item := range p.items {
				within(item(), func(a value) []value { return r.nth(a, at) })
			}
		case p.kind == instance && p.env != nil:
			for _, own := range r.typeParams(p.decl) {
				within(p.env(own), func(a value) []value { return r.argumentAs(a, p.decl, own) })
			}
		}
	}
	// In T | List[T], the bare parameter fits anything, so it comes last.
	for _, p := range pattern {
		if len(found) == 0 && p.isParam() && p.decl == param {
			if found = actual(); p.kind == static {
				found = recast(found, static, instance)
			}
		}
	}
	return found
}

// argumentAs returns a value's argument for a parameter of one of its supertypes.
func (r *Resolver) argumentAs(v value, generic, param *facts.Decl) []value {
	if super, ok := r.upcast(v, generic); ok {
		return argumentOf(super, param)
	}
	if method := r.soleMethod(generic); method != nil && v.kind == function { // a lambda for a functional interface
		return r.infer(param, r.typeOf(method.Type), func() []value { return r.resultOf(v) }, 1)
	}
	if generic.File().IsPrelude() && len(generic.TypeParams) == 1 && len(r.member(value{kind: instance, decl: generic}, query{name: facts.Item})) > 0 {
		return r.itemsOf(v)
	}
	return nil
}

// inferred binds each of params by the first of some pairs that tells of it.
func (r *Resolver) inferred(isOwn func(*facts.Decl) bool, tell func(*facts.Decl) []value) env {
	answers := map[*facts.Decl]lazy{}
	return func(param *facts.Decl) []value {
		if param == selfType || !isOwn(param) {
			return nil
		}
		if answers[param] == nil {
			answers[param] = r.later(func() []value { return tell(param) })
		}
		return answers[param]()
	}
}
