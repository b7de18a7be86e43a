package resolve

import (
	"go/types"
	"slices"
	"strings"

	"isolate-ls/internal/index/xref/facts"
)

// meaning returns what a Name, Member, Builtin or Module expression means, with imports followed.
func (r *Resolver) meaning(e *facts.Expr) []value {
	return r.ask(memoKey{question: meaningOf, subject: e}, func() []value { return r.meaningAs(e, e.Role) })
}

func (r *Resolver) meaningAs(e *facts.Expr, role facts.Role) []value {
	q := query{name: e.Name, role: role, use: e}
	switch e.Op {
	case facts.Name:
		if e.X != nil {
			return r.meaningAs(e.X, role)
		}
		return r.lookUp(e.Scope, q)
	case facts.Member:
		found := each(r.eval(e.X), func(v value) []value { return r.member(v, q) })
		if e.X != nil && e.X.Op == facts.Narrowed && !slices.ContainsFunc(found, isInside) { // the test may have shown less than was known
			found = merge(found, each(r.eval(e.X.X), func(v value) []value { return r.member(v, q) }))
		}
		// An outside type is thought to have any member, so in a union it proves nothing.
		return prefer(prefer(found, isInside), func(v value) bool { return !v.guess })
	case facts.Builtin:
		if found := r.builtin(q.rules(), q); len(found) > 0 {
			return found
		}
		return []value{{kind: outside, name: e.Name}}
	case facts.Module:
		return r.importModule(e)
	}
	return r.eval(e)
}

func (r *Resolver) builtin(rules *facts.Rules, q query) []value {
	if rules.Prelude == nil {
		return nil
	}
	return r.named(rules.Prelude().Top, q, nil)
}

// named returns what a scope's own declarations of a name mean.
func (r *Resolver) named(scope *facts.Scope, q query, e env) []value {
	return r.meanings(scope.Named(q.name), q, e)
}

func (r *Resolver) meanings(decls []*facts.Decl, q query, e env) (found []value) {
	for _, d := range decls {
		switch {
		case !d.Fits(q.role) || d.Has(facts.Constructor) && d.File().Rules.Overloads:
		case d.Kind == facts.Import:
			targets := r.follow(d, q.role)
			if e != nil { // a member that only names a variable, as in {value}
				targets = changed(targets, func(v *value) { v.env = r.compose(v.env, e) })
			}
			found = merge(found, targets)
		case d.Kind == facts.Namespace:
			found = merge(found, r.enter(d))
		default:
			found = append(slices.Clip(found), value{kind: declared, decl: d, env: e})
		}
	}
	return found
}

// follow returns what an import or a re-export stands for.
func (r *Resolver) follow(d *facts.Decl, role facts.Role) []value {
	if d.Type == nil {
		return nil
	}
	return r.ask(memoKey{question: targetOfImport, subject: d, role: role}, func() []value { return r.meaningAs(d.Type, role) })
}

// lookUp goes outwards from a scope.
func (r *Resolver) lookUp(from *facts.Scope, q query) []value {
	rules := from.File.Rules
	var unseen []value // what a supertype or a wildcard from outside may provide
	inFunction := false
	for scope := from; scope != nil; scope = scope.Parent {
		var found []value
		switch {
		case scope.Kind != facts.MemberScope:
			found = r.meanings(visible(scope, q), q, nil)
		case rules.ImplicitSelf:
			found = r.implicitMember(scope, q)
		case rules.ClassBodies && !inFunction:
			found = r.meanings(filter(scope.Named(q.name), func(d *facts.Decl) bool { return d.Span.End <= q.use.At }), q, nil)
		}
		if scope.Kind == facts.SharedScope {
			found = r.inSharedScope(scope, found, q)
		}
		if len(found) > 0 && (found[0].kind != outside || scope.Kind != facts.MemberScope) {
			return found
		}
		if len(unseen) == 0 {
			unseen = found
		}
		if found = r.inWildcards(scope, q); len(found) > 0 {
			return found
		}
		if rules.ImplicitSelf && scope.Kind == facts.FunctionScope && scope.Owner.Receiver != nil { // a Kotlin lambda with a receiver
			if found = filter(each(r.eval(scope.Owner.Receiver), func(v value) []value { return r.member(v, q) }), isInside); len(found) > 0 {
				return found
			}
		}
		inFunction = inFunction || scope.Kind == facts.FunctionScope
	}
	if found := r.global(from.File, q); len(found) > 0 {
		return found
	}
	if found := r.builtin(rules, q); len(found) > 0 {
		return found
	}
	switch {
	case rules.Modules == facts.Headers && q.role == facts.AsType && q.call() == nil && (q.name == "std" || len(r.files.declarations(r.ctx, rules, q.name, "")) == 0):
		return []value{{kind: namespace, name: q.name}}
	case rules.Shallow || rules.Modules == facts.Headers:
		return nil
	case rules.Modules == facts.GoPackages && types.Universe.Lookup(q.name) == nil, rules.Modules == facts.PythonModules && !isPythonBuiltin(q.name):
		return r.fromOutsideWildcard(from.File.Top, q) // or else its import is not yet typed
	case len(unseen) > 0 && q.call() != nil && q.role != facts.AsType:
		return unseen
	case rules.Modules == facts.Namespaces && q.call() == nil:
		return []value{{kind: namespace, name: q.name}}
	}
	return []value{{kind: outside, name: q.name}}
}

// visible returns a scope's declarations that can be named at the place of use. A later variable hides an earlier one.
func visible(scope *facts.Scope, q query) []*facts.Decl {
	named := scope.Named(q.name)
	if !slices.ContainsFunc(named, func(d *facts.Decl) bool { return d.From > 0 }) {
		return named
	}
	named = filter(named, func(d *facts.Decl) bool { return d.From <= q.use.At && d.Fits(q.role) })
	if last := len(named) - 1; last > 0 && named[last].From > 0 {
		return named[last:]
	}
	return named
}

func (r *Resolver) implicitMember(scope *facts.Scope, q query) []value {
	if scope.Owner.Kind == facts.Extension && scope.File.Rules.Modules != facts.Headers && q.role == facts.AsType {
		return nil
	}
	return each(r.self(scope.Owner), func(v value) []value {
		if v.kind != instance {
			return nil
		}
		return r.inherited(v, q)
	})
}

// inWildcards looks in the modules and types that a scope imports whole.
func (r *Resolver) inWildcards(scope *facts.Scope, q query) (found []value) {
	for _, wildcard := range scope.Wildcards {
		// The path of a wildcard may start with a name that no wildcard gives.
		if entry := r.memos[memoKey{question: valueOfExpr, subject: wildcard}]; entry != nil && entry.busy || startsWith(wildcard, q.use) {
			continue
		}
		for _, source := range r.eval(wildcard) {
			if source.kind != outside {
				found = append(found, filter(r.member(source, q), func(v value) bool {
					return v.kind != outside && v.kind != namespace || source.kind == module && v.kind == outside && !v.guess || v.kind == namespace && v.decl != nil
				})...)
			}
		}
		if len(found) > 0 && !scope.File.Rules.Overloads {
			break
		}
	}
	return found
}

func startsWith(path, name *facts.Expr) bool {
	for path != nil && path.Op == facts.Member {
		path = path.X
	}
	return path == name
}

// inSharedScope adds what other files put in a namespace to what this file does.
func (r *Resolver) inSharedScope(scope *facts.Scope, own []value, q query) []value {
	file := scope.File
	switch {
	case file.IsPrelude():
		return own
	case file.Rules.Modules == facts.GoPackages:
		if len(own) > 0 {
			return own
		}
		return r.meanings(filter(r.inPackage(folderOf(file.Path), q, ""), func(d *facts.Decl) bool { return d.File().Package == file.Package }), q, nil)
	case slices.ContainsFunc(own, func(v value) bool { return v.decl == nil || !v.decl.Has(facts.Prototype) && takes(v.decl, q.call()) }):
		return own
	}
	return merge(r.inNamespace(scope.Namespace, q), own)
}

// inNamespace returns what the workspace declares under a name in a namespace.
func (r *Resolver) inNamespace(name string, q query) []value {
	if q.use == nil {
		return nil
	}
	from := q.use.Scope.File
	decls := filter(r.files.shared(r.ctx, from.Rules, name, q.name), func(d *facts.Decl) bool {
		return d.Fits(q.role) && (d.File() == from || !d.Has(facts.Private))
	})
	if from.Rules.Modules == facts.Headers {
		return r.throughHeaders(decls, q)
	}
	// Projects in one workspace often repeat a name, and each means its own.
	decls = nearest(decls, from.Path)
	if from.Rules.Shallow && len(decls) > 0 && !decls[0].IsType() && decls[0].Kind != facts.Namespace {
		return guessed(r.meanings(decls, q, nil))
	}
	return r.meanings(decls, q, nil)
}

func (r *Resolver) namespaceMember(v value, q query) []value {
	if q.rules().Modules == facts.GoPackages {
		return r.meanings(filter(r.inPackage(v.name, q, ""), func(d *facts.Decl) bool { return d.File().Package == v.decl.File().Package }), q, nil)
	}
	if facts.IsHidden(q.name) {
		return nil
	}
	if found := r.inNamespace(v.name, q); len(found) > 0 {
		return found
	}
	if described := r.described(q.rules(), value{name: v.name, from: v.name}, q); len(described) > 0 {
		return described
	}
	if q.call() != nil {
		if extended := r.foreignExtension(value{kind: outside, name: v.name}, q); len(extended) > 0 {
			return extended
		}
	}
	if v.decl != nil && (q.rules().Shallow || q.rules().Modules == facts.Headers) && !slices.Contains(q.rules().Standard, v.name) {
		return nil
	}
	return []value{{kind: namespace, name: strings.TrimPrefix(v.name+"."+q.name, "."), from: v.name}}
}

// enter returns the module or namespace that a declaration opens.
func (r *Resolver) enter(d *facts.Decl) []value {
	switch {
	case d.Members == nil:
		return r.rustModuleFile(d)
	case d.Members.Kind == facts.SharedScope:
		return []value{{kind: namespace, decl: d, name: d.Members.Namespace}}
	}
	return []value{{kind: module, decl: d}}
}

// global finds what needs no import.
func (r *Resolver) global(from *facts.File, q query) []value {
	if from.IsPrelude() {
		return nil
	}
	switch from.Rules.Modules {
	case facts.Crates:
		return r.rustGlobal(from, q)
	case facts.NodeModules:
		return r.scriptGlobal(from, q)
	case facts.GoPackages:
		return r.importedAs(from, q.name)
	case facts.Namespaces:
		return r.inGlobalUsings(from, q)
	}
	return nil
}

func (r *Resolver) moduleMember(v value, q query) []value {
	if v.decl == nil {
		return r.pythonSubmodule(v.name, q.name)
	}
	file := v.decl.File()
	return r.ask(memoKey{question: memberOfModule, subject: v.decl, name: q.name, role: q.role}, func() []value {
		found := r.named(v.decl.Members, q, nil)
		if len(found) == 0 && file.Rules.Modules == facts.PythonModules && v.name != "" {
			found = r.pythonSubmodule(v.name, q.name)
		}
		if len(found) == 0 && q.name != facts.DefaultExport {
			found = r.inWildcards(v.decl.Members, q)
		}
		if len(found) == 0 && file.Rules.Modules == facts.NodeModules {
			found = r.inWholeExport(v, q)
		}
		if len(found) == 0 && q.role == facts.AsMacro {
			found = r.rustGlobal(file, q)
		}
		if len(found) == 0 && !facts.IsHidden(q.name) {
			found = r.fromOutsideWildcard(v.decl.Members, q)
		}
		return found
	})
}

// fromOutsideWildcard supposes that a name that a module lacks comes from one that it re-exports whole.
func (r *Resolver) fromOutsideWildcard(scope *facts.Scope, q query) []value {
	for _, wildcard := range scope.Wildcards {
		for _, source := range r.eval(wildcard) {
			if source.kind == outside {
				return changed(r.outsideMember(source, q), func(v *value) { v.guess = true })
			}
		}
	}
	return nil
}

// importModule returns the module that an import spells, be it inside or outside.
func (r *Resolver) importModule(e *facts.Expr) []value {
	from := e.Scope.File
	switch from.Rules.Modules {
	case facts.GoPackages:
		return r.goPackage(from, e.Name)
	case facts.PythonModules:
		return r.pythonModule(from, e.Name)
	case facts.NodeModules:
		return r.nodeModule(from, e.Name)
	case facts.Crates:
		return r.rustModule(e)
	}
	if from.Rules.Shallow && strings.HasPrefix(e.Name, "/") {
		return r.requiredFile(from, e.Name[1:])
	}
	return []value{{kind: namespace, name: e.Name}}
}
