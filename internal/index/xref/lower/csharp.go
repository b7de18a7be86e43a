package lower

import (
	"strings"

	"isolate-ls/internal/index/xref/facts"
)

func csharpNodes() nodeRules {
	return table(csharpExpressions(), nodeRules{
		"using_directive": func(b *builder, n *node) *expr {
			switch alias := n.Get("name"); {
			case alias != nil && n.Has("="):
				b.importName(alias, n, as(facts.AsType, b.expr(n.Last())))
			case n.Has("static"):
				b.scope.Wildcards = append(b.scope.Wildcards, as(facts.AsType, b.expr(n.Last())))
			default:
				b.scope.Wildcards = append(b.scope.Wildcards, b.module(strings.TrimPrefix(b.text(n.Last()), "global::")))
			}
			return nil
		},
		"namespace_declaration": namespaceBlock,
		"file_scoped_namespace_declaration": func(b *builder, n *node) *expr {
			b.namespace(n.Get("name"), n)
			return nil
		},
		"class_declaration struct_declaration record_declaration interface_declaration enum_declaration": csharpTypeDeclaration,
		"enum_member_declaration": func(b *builder, n *node) *expr {
			b.variable(n.Get("name"), n, b.receiver(facts.Self), b.field(n, "value"))
			return nil
		},
		"method_declaration constructor_declaration local_function_statement operator_declaration conversion_operator_declaration": csharpMethod,
		"delegate_declaration": func(b *builder, n *node) *expr {
			d := b.declare(n.Get("name"), facts.Class, n)
			b.inType(d, func() {
				csharpTypeParams(b, d, n)
				d.Supers = []*expr{csharpFunction(b, b.nameless(facts.Function, n.Span), n, n.Get("parameters").All())}
			}, nil)
			return nil
		},
		"property_declaration event_declaration indexer_declaration": func(b *builder, n *node) *expr {
			d := b.declare(n.Get("name"), facts.Variable, n)
			if n.Is("indexer_declaration") {
				d = b.declareIn(b.scope, facts.Element, n.Start, facts.Variable, n.Span)
			}
			d.Type = csharpType(b, n.Get("type"))
			accessor := b.nameless(facts.Function, n.Span)
			accessor.Holder = d
			return b.inFunction(accessor, func() {
				csharpParams(b, n.Get("parameters"), n.Get("parameters").All())
				b.declareIn(b.scope, "value", n.Start, facts.Param, n.Span).Type = d.Type
				b.field(n, "accessors")
				b.field(n, "value")
			})
		},
		"variable_declaration": func(b *builder, n *node) *expr {
			typ := csharpType(b, n.Get("type"))
			for _, declarator := range n.All("variable_declarator") {
				var value *expr
				if declarator.Has("=") {
					value = b.expr(declarator.Last())
				}
				b.local(declarator.Get("name"), n, typ, value)
				for at, name := range declarator.First("tuple_pattern").All() {
					b.local(name, n, nil, nth(value, at))
				}
			}
			return nil
		},
		"catch_declaration declaration_pattern declaration_expression": func(b *builder, n *node) *expr {
			return instanceOf(b.local(n.Get("name"), n, csharpType(b, n.Get("type")), nil).Type)
		},
		"foreach_statement": func(b *builder, n *node) *expr {
			return forEach(b, n.Get("left"), csharpType(b, n.Get("type")), b.field(n, "right"), n.Get("body"))
		},
		"block for_statement using_statement catch_clause switch_expression_arm": scoped,
		"return_statement": returnStatement,
		"attribute":        func(b *builder, n *node) *expr { return b.expr(n.First("attribute_argument_list")) },
	})
}

func csharpType(b *builder, n *node) *expr { return as(facts.AsType, b.expr(n)) }

func csharpTypeParams(b *builder, owner *decl, n *node) {
	for _, param := range n.First("type_parameter_list").All() {
		b.typeParam(owner, param.Get("name"))
	}
	for _, clause := range n.All("type_parameter_constraints_clause") {
		for _, param := range b.scope.Named(b.text(clause.First())) {
			for _, constraint := range clause.All("type_parameter_constraint") {
				param.Supers = append(param.Supers, csharpType(b, constraint.Get("type")))
			}
		}
	}
}

func csharpTypeDeclaration(b *builder, n *node) *expr {
	d := b.declare(n.Get("name"), facts.Class, n)
	if d.Flags = flagIf(b.hasModifier(n, "partial"), facts.Partial); n.Is("interface_declaration") {
		d.Kind = facts.Interface
	}
	b.inType(d, func() {
		csharpTypeParams(b, d, n)
		for _, base := range n.First("base_list").All() {
			if base.Is("primary_constructor_base_type") {
				base = base.First()
			}
			d.Supers = append(d.Supers, csharpType(b, base))
		}
	}, func() {
		for _, param := range n.First("parameter_list").All("parameter") {
			b.variable(param.Get("name"), param, csharpType(b, param.Get("type")), nil)
		}
		b.children(n.Get("body"))
	})
	return nil
}

// csharpMethod makes an extension method a member of its first parameter's type, and of its own class too.
func csharpMethod(b *builder, n *node) *expr {
	params := n.Get("parameters").All()
	declare := func() *decl {
		d := b.declare(n.Get("name"), facts.Function, n)
		d.Flags = flagIf(n.Is("constructor_declaration"), facts.Constructor) | flagIf(b.hasModifier(n, "static"), facts.Static) |
			flagIf(n.Get("body") == nil && !b.hasModifier(n, "extern") && !b.hasModifier(n, "partial"), facts.Abstract)
		return d
	}
	if len(params) == 0 || !b.hasModifier(params[0], "this") {
		return csharpFunction(b, declare(), n, params)
	}
	extension := b.nameless(facts.Extension, n.Span)
	b.open(facts.BlockScope, extension)
	csharpTypeParams(b, extension, n)
	extension.Receiver = csharpType(b, params[0].Get("type"))
	b.variable(params[0].Get("name"), params[0], extension.Receiver, nil)
	inner := b.scope
	b.scope = b.membersOf(extension)
	d := declare()
	b.scope, d.TypeParams = inner, extension.TypeParams
	csharpFunction(b, d, n, params[1:])
	b.close()
	b.scope.Add(d)
	return nil
}

func csharpFunction(b *builder, d *decl, n *node, params []*node) *expr {
	return b.inFunction(d, func() {
		if len(d.TypeParams) == 0 && !n.Is("delegate_declaration") {
			csharpTypeParams(b, d, n)
		}
		csharpParams(b, n.Get("parameters"), params)
		d.Type = union(csharpType(b, n.Get("returns")), csharpType(b, n.Get("type")))
		b.expr(n.First("constructor_initializer"))
		if body := n.Get("body"); body.Is("block") {
			b.expr(body)
		} else {
			b.returned(b.expr(body))
		}
	})
}

func csharpParams(b *builder, list *node, params []*node) {
	if list.Is("implicit_parameter") {
		b.param(list, list, nil)
	}
	for _, n := range params {
		if n.Is("parameter") {
			b.param(n.Get("name"), n, csharpType(b, n.Get("type"))).Flags = flagIf(n.Has("="), facts.Optional)
		} else if n.Field == "name" { // the grammar spills a params array into the list
			b.param(n, n, csharpType(b, list.Get("type"))).Flags = facts.Variadic
		}
	}
}

// csharpMember lowers x.name, where the name may have type arguments.
func csharpMember(b *builder, x *expr, name *node) *expr {
	if name.Is("generic_name") {
		return csharpGeneric(b, b.member(x, name.First()), name)
	}
	return b.member(x, name)
}

func csharpGeneric(b *builder, head *expr, n *node) *expr {
	var args []*expr
	for _, arg := range n.First("type_argument_list").All() {
		args = append(args, csharpType(b, arg))
	}
	if name := head.LastName(); (name == "Func" || name == "Action" || name == "Predicate") && len(args) > 0 {
		d := b.nameless(facts.Function, n.Span)
		if name == "Func" {
			d.Type, args = args[len(args)-1], args[:len(args)-1]
		}
		return b.inFunction(d, func() {
			for _, arg := range args {
				b.param(nil, n, arg)
			}
		})
	}
	return indexed(head, args...)
}

func csharpExpressions() nodeRules {
	return nodeRules{
		"identifier":      nameAs(facts.AsAnything),
		"this":            selfValue,
		"base":            superValue,
		"predefined_type": primitiveType,
		"generic_name":    func(b *builder, n *node) *expr { return csharpGeneric(b, b.name(n.First()), n) },
		"qualified_name": func(b *builder, n *node) *expr {
			return csharpMember(b, csharpType(b, n.Get("qualifier")), n.Get("name"))
		},
		"member_access_expression": func(b *builder, n *node) *expr {
			x := b.field(n, "expression")
			if n.Has("this") {
				x = b.receiver(facts.Self)
			} else if n.Has("base") {
				x = b.receiver(facts.Super)
			}
			return csharpMember(b, x, n.Get("name"))
		},
		"conditional_access_expression": func(b *builder, n *node) *expr {
			return csharpMember(b, b.field(n, "condition"), n.First("member_binding_expression").Get("name"))
		},
		"array_type": func(b *builder, n *node) *expr { return b.generic("Array", csharpType(b, n.Get("type"))) },
		"nullable_type ref_type parenthesized_expression postfix_unary_expression arrow_expression_clause": lastChild,
		"invocation_expression": func(b *builder, n *node) *expr {
			return csharpCall(b, b.field(n, "function"), n)
		},
		"object_creation_expression": func(b *builder, n *node) *expr {
			typ := csharpType(b, n.Get("type"))
			csharpCall(b, typ, n)
			for _, item := range n.Get("initializer").All() {
				if left := item.Get("left"); item.Is("assignment_expression") && left.Is("identifier") {
					expect(b.field(item, "right"), b.member(instanceOf(typ), left))
				} else {
					b.expr(item)
				}
			}
			return instanceOf(typ)
		},
		"argument": func(b *builder, n *node) *expr {
			switch {
			case n.Has("this"):
				return b.receiver(facts.Self)
			case n.Get("name") != nil:
				return &expr{Op: facts.Keyword, Name: b.text(n.Get("name")), X: b.expr(n.Last())}
			}
			return b.children(n)
		},
		"lambda_expression": func(b *builder, n *node) *expr {
			return csharpFunction(b, b.nameless(facts.Function, n.Span), n, n.Get("parameters").All())
		},
		"element_access_expression": func(b *builder, n *node) *expr { return b.elementOf(firstChild(b, n)) },
		"assignment_expression":     assignment,
		"binary_expression":         arithmetic("bool"),
		"await_expression":          awaitExpression,
		"cast_expression":           cast("type", "value"),
		"as_expression":             cast("right", "left"),
		"conditional_expression":    conditional,
		"string_literal verbatim_string_literal interpolated_string_expression": valueOfType("string"),
		"integer_literal": valueOfType("int"),
		"boolean_literal": valueOfType("bool"),
	}
}

// csharpCall gives each "out var x" the type of its parameter.
func csharpCall(b *builder, callee *expr, n *node) *expr {
	written := n.Get("arguments").All()
	result := call(callee, b.exprs(written))
	for at, argument := range written {
		if out := argument.First("declaration_expression"); out != nil {
			if d := b.declared(b.text(out.Get("name"))); d != nil && len(d.Values) > 0 {
				d.Values[0].Value = &expr{Op: facts.Argument, X: result, N: at}
			}
		}
	}
	return result
}
