package lower

import (
	"slices"
	"strings"

	"isolate-ls/internal/index/xref/facts"
)

func pythonNodes() nodeRules {
	return table(pythonExpressions(), nodeRules{
		"block": func(b *builder, n *node) *expr {
			block := b.block
			b.block = n.Span
			b.children(n)
			b.block = block
			return nil
		},
		"decorated_definition": func(b *builder, n *node) *expr {
			decorators := b.exprs(n.All("decorator"))
			if definition := n.Get("definition"); definition.Is("function_definition") {
				return pythonFunction(b, definition, decorators)
			}
			return b.field(n, "definition")
		},
		"decorator":           lastChild,
		"function_definition": func(b *builder, n *node) *expr { return pythonFunction(b, n, nil) },
		"class_definition":    pythonClass,
		"return_statement":    returnStatement,
		"assignment":          pythonAssignment,
		"for_statement for_in_clause": func(b *builder, n *node) *expr {
			if right := n.Get("right"); right != nil {
				pythonBind(b, n.Get("left"), right, nil, pythonItem(b, b.expr(right)))
			}
			b.field(n, "body")
			return b.field(n, "alternative")
		},
		"with_item": func(b *builder, n *node) *expr {
			if pattern := n.Get("value"); pattern.Is("as_pattern") {
				manager := b.expr(pattern.First())
				pythonBind(b, pattern.Get("alias").First(), pattern, nil, firstOf(b.invoked(manager, "__enter__"), b.invoked(manager, "__aenter__"), manager))
				return nil
			}
			return b.children(n)
		},
		"as_pattern": func(b *builder, n *node) *expr {
			if n.Get("alias") == nil { // of a case
				pythonBind(b, n.Last(), n, nil, b.expr(n.First()))
			} else {
				pythonBind(b, n.Get("alias").First(), n, nil, instanceOf(pythonAnyOf(b.expr(n.First()))))
			}
			return nil
		},
		"match_statement": func(b *builder, n *node) *expr {
			b.field(n, "subject")
			for _, clause := range n.Get("body").All("case_clause") {
				if class := clause.First("case_pattern").First("class_pattern"); class != nil {
					b.narrow(n.Get("subject"), b.again(class.First()), clause.Span)
				}
				b.children(clause)
			}
			return nil
		},
		"case_pattern":  lastChild,
		"class_pattern": func(b *builder, n *node) *expr { return instanceOf(firstChild(b, n)) },
		"global_statement nonlocal_statement": func(b *builder, n *node) *expr {
			for _, name := range n.All() {
				if outer := b.declared(b.text(name)); outer != nil {
					b.scope.Add(outer)
				}
			}
			return nil
		},
		"type_alias_statement": func(b *builder, n *node) *expr {
			name := n.First().First()
			params := name.First("type_parameter")
			if params != nil {
				name = name.First()
			}
			d := b.declare(name, facts.Alias, n)
			b.inType(d, func() { pythonTypeParams(b, d, params); d.Type = b.expr(n.Last()) }, nil)
			return nil
		},
		"import_statement":      pythonImport,
		"import_from_statement": pythonImportFrom,
	})
}

func pythonImport(b *builder, n *node) *expr {
	for _, name := range n.All() {
		if name.Is("aliased_import") {
			b.importName(name.Get("alias"), n, pythonModule(b, name.Get("name")))
		} else if pythonModule(b, name); len(b.scope.Named(b.text(name.First()))) == 0 {
			b.importName(name.First(), n, b.module(b.text(name.First())))
		}
	}
	return nil
}

// pythonModule also records each word of the module's name as a use.
func pythonModule(b *builder, n *node) *expr {
	dotted := n
	if n.Is("relative_import") {
		dotted = n.First("dotted_name")
	}
	for _, word := range dotted.All() {
		b.use(facts.Name, b.module(b.file.Text[n.Start:word.End]), b.text(word), word.Start)
	}
	return b.module(b.text(n))
}

func pythonImportFrom(b *builder, n *node) *expr {
	module := pythonModule(b, n.Get("module_name"))
	if n.Has("wildcard_import") {
		b.scope.Wildcards = append(b.scope.Wildcards, module)
	}
	for _, name := range n.GetAll("name") {
		if name.Is("aliased_import") {
			b.importName(name.Get("alias"), n, b.member(module, name.Get("name")))
		} else {
			b.importName(name, n, b.member(module, name))
		}
	}
	return nil
}

func pythonTypeParams(b *builder, owner *decl, list *node) {
	for _, param := range list.All() {
		if param = param.First(); param.Is("constrained_type") {
			b.typeParam(owner, param.First()).Supers = []*expr{b.expr(param.Last())}
		} else {
			b.typeParam(owner, param)
		}
	}
}

func pythonClass(b *builder, n *node) *expr {
	d := b.declare(n.Get("name"), facts.Class, n)
	b.inType(d, func() {
		pythonTypeParams(b, d, n.Get("type_parameters"))
		for _, base := range b.exprs(n.Get("superclasses").All()) {
			if base != nil && base.Op != facts.Keyword && base.LastName() != "object" {
				d.Supers = append(d.Supers, base)
			}
			if base.LastName() == "Protocol" {
				d.Kind = facts.Interface
			}
		}
	}, func() { b.field(n, "body") })
	return nil
}

func pythonFunction(b *builder, n *node, decorators []*expr) *expr {
	d := b.declare(n.Get("name"), facts.Function, n)
	owner, onClass := d.Owner(), d.Name == "__new__" || d.Name == "__init_subclass__"
	d.Flags = flagIf(owner != nil && d.Name == "__init__", facts.Constructor) | flagIf(owner != nil && owner.Kind == facts.Interface && isPythonStub(b, n.Get("body")), facts.Abstract)
	for _, decorator := range decorators {
		if decorator != nil && decorator.Op == facts.Call {
			decorator = decorator.X
		}
		switch name := decorator.LastName(); {
		case name == "setter" || name == "deleter":
			d.Flags |= facts.Property | facts.Prototype // the getter stands for them all
		case strings.HasSuffix(name, "property"):
			d.Flags |= facts.Property
		case name == "staticmethod":
			owner = nil
		case name == "classmethod":
			onClass = true
		case name == "overload":
			d.Flags |= facts.Prototype
		case name == "fixture":
			d.Flags |= facts.Fixture
		case name == "abstractmethod":
			d.Flags |= facts.Abstract
		}
	}
	return b.inFunction(d, func() {
		pythonTypeParams(b, d, n.Get("type_parameters"))
		params := n.Get("parameters").All()
		if owner != nil && len(params) > 0 && params[0].Is("identifier", "typed_parameter") {
			receiver := b.receiver(facts.Self)
			if onClass {
				receiver = wrap(facts.ClassOf, receiver)
			}
			self := b.declare(pythonParamName(params[0]), facts.Param, params[0])
			self.Type, params = b.field(params[0], "type"), params[1:]
			b.assign(self, receiver, self.Span.End)
		}
		pythonParams(b, params)
		if d.Has(facts.Fixture) || strings.HasPrefix(d.Name, "test") {
			for _, param := range d.Params {
				param.Values = append(param.Values, facts.Assignment{At: param.At, Value: &expr{Op: facts.Injected, Name: param.Name, At: param.At, Scope: b.scope}})
			}
		}
		d.Type = b.field(n, "return_type")
		b.field(n, "body")
	})
}

func isPythonStub(b *builder, body *node) bool {
	return !slices.ContainsFunc(body.All(), func(statement *node) bool {
		return !statement.Is("pass_statement", "raise_statement") && !statement.First().Is("ellipsis", "string") || strings.HasPrefix(b.text(statement), "return")
	})
}

func pythonParamName(n *node) *node {
	for n != nil && !n.Is("identifier") {
		n = n.First()
	}
	return n
}

func pythonParams(b *builder, params []*node) {
	// Types and defaults belong to the scope around the function.
	outside := func(n *node) *expr {
		inner := b.scope
		if len(b.function.TypeParams) == 0 {
			b.scope = inner.Parent
		}
		defer func() { b.scope = inner }()
		return b.expr(n)
	}
	for _, n := range params {
		name := pythonParamName(n)
		if name == nil {
			continue
		}
		typ, fallback := outside(n.Get("type")), outside(n.Get("value"))
		flags := flagIf(n.Get("value") != nil, facts.Optional)
		if text := b.text(n); strings.HasPrefix(text, "**") {
			typ, flags = b.generic("dict", b.generic("str"), typ), facts.Optional
		} else if strings.HasPrefix(text, "*") {
			typ, flags = b.generic("list", typ), facts.Variadic
		}
		d := b.param(name, n, typ)
		if d.Flags = flags; typ == nil {
			d.Values[0].Value = firstOf(d.Values[0].Value, fallback)
		}
	}
}

func pythonAssignment(b *builder, n *node) *expr {
	left, right := n.Get("left"), n.Get("right")
	typ, value := b.field(n, "type"), b.expr(right)
	if right.Is("call") && value != nil && value.Op == facts.Call && left.Is("identifier") {
		switch value.X.LastName() {
		case "TypeVar":
			d := b.declare(left, facts.TypeParam, n)
			for _, arg := range value.Args {
				if arg != nil && arg.Op == facts.Keyword && arg.Name == "bound" {
					d.Supers = []*expr{pythonAsType(b, right.Get("arguments").Last().Get("value"), arg.X)}
				}
			}
			return nil
		case "NewType":
			b.declare(left, facts.Class, n).Supers = value.Args[min(1, len(value.Args)):]
			return nil
		}
	}
	switch typ.LastName() {
	case "TypeAlias":
		typ, value = nil, pythonAsType(b, right, value)
	case "Final":
		typ = nil
	}
	pythonBind(b, left, n, typ, value)
	return value
}

// pythonBind gives a target a value from the end of whole on.
func pythonBind(b *builder, target, whole *node, typ, value *expr) {
	scope, name := b.scope, target
	switch {
	case target == nil:
		return
	case target.Is("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"):
		for at, item := range target.All() {
			pythonBind(b, item, whole, nil, nth(value, at))
		}
		return
	case target.Is("list_splat_pattern"):
		pythonBind(b, target.First(), whole, nil, b.builtinValue("list", typeOf(value)))
		return
	case target.Is("attribute") && b.self != nil && b.text(target.Get("object")) == "self":
		scope, name = b.self.Members, target.Get("attribute")
	case !target.Is("identifier"):
		b.expr(target)
		return
	}
	if name == nil {
		return
	}
	named := scope.Named(b.text(name))
	at := slices.IndexFunc(named, func(d *decl) bool { return d.Kind == facts.Variable || d.Kind == facts.Param })
	if at < 0 && len(named) > 0 && (name != target || value == nil) { // a property is set, or a failed import made None
		b.expr(target)
		return
	}
	if at < 0 {
		span := whole.Span
		if span.Start > name.Start {
			span = name.Span
		}
		named, at = []*decl{b.declareIn(scope, b.text(name), name.Start, facts.Variable, span)}, 0
	} else {
		b.expr(target)
	}
	if named[at].Type == nil {
		named[at].Type = typ
	}
	b.assign(named[at], value, whole.End)
}
