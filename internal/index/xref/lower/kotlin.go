package lower

import (
	"slices"

	"isolate-ls/internal/index/xref/facts"
)

// The Kotlin grammar has no fields, so parts are told by their types and their order.
var kotlinTypeNodes = []string{"user_type", "nullable_type", "function_type", "parenthesized_type"}

func kotlinNodes() nodeRules {
	return table(kotlinExpressions(), nodeRules{
		"package_header": jvmPackage,
		"import_header": func(b *builder, n *node) *expr {
			jvmImport(b, n.First("identifier"), n.First("import_alias").First(), n, n.Has("wildcard_import"))
			return nil
		},
		"class_declaration object_declaration object_literal": kotlinClass,
		// A companion's members are reached through its class, as Java's static ones are.
		"companion_object": func(b *builder, n *node) *expr { return b.children(n.First("class_body")) },
		"function_declaration secondary_constructor anonymous_function": func(b *builder, n *node) *expr {
			return kotlinExtending(b, n, n.First("simple_identifier"), func(extension *decl) *expr { return kotlinFunction(b, n, extension) })
		},
		"property_declaration": func(b *builder, n *node) *expr {
			return kotlinExtending(b, n, n.First("variable_declaration"), func(*decl) *expr { return kotlinProperty(b, n) })
		},
		"enum_entry": func(b *builder, n *node) *expr {
			b.variable(n.First("simple_identifier"), n, b.receiver(facts.Self), nil)
			b.expr(n.First("value_arguments"))
			return anonymousClass(b, literal(b.self), n.First("class_body"))
		},
		"type_alias": func(b *builder, n *node) *expr {
			b.declare(n.First("type_identifier"), facts.Alias, n).Type = b.expr(n.Last())
			return nil
		},
		"statements when_expression": scoped,
		"for_statement": func(b *builder, n *node) *expr {
			b.open(facts.BlockScope, nil)
			defer b.close()
			if parts := n.All(); len(parts) > 1 {
				kotlinBind(b, parts[0], parts[0], b.implied(b.expr(parts[1]), facts.Item))
			}
			return b.expr(n.First("control_structure_body"))
		},
		"when_subject": func(b *builder, n *node) *expr {
			kotlinBind(b, n.First("variable_declaration"), n, b.expr(n.Last()))
			return nil
		},
		"catch_block": func(b *builder, n *node) *expr {
			b.local(n.First("simple_identifier"), n, b.expr(n.First(kotlinTypeNodes...)), nil)
			return b.expr(n.First("statements"))
		},
		"jump_expression": func(b *builder, n *node) *expr {
			if value := b.children(n); n.Has("return") {
				b.returned(value)
			}
			return nil
		},
	})
}

func kotlinTypeParams(b *builder, owner *decl, n *node) {
	for _, param := range n.First("type_parameters").All() {
		b.typeParam(owner, param.First("type_identifier")).Supers = b.exprs(param.All(kotlinTypeNodes...))
	}
}

func kotlinClass(b *builder, n *node) *expr {
	d := b.declare(n.First("type_identifier"), facts.Class, n)
	if d.Flags = flagIf(n.Is("object_declaration"), facts.Singleton); n.Has("interface") {
		d.Kind = facts.Interface
	}
	params := n.First("primary_constructor").All("class_parameter")
	var types []*expr
	return literal(b.inType(d, func() {
		kotlinTypeParams(b, d, n)
		for _, param := range params {
			parts := param.All()
			own := b.variable(param.First("simple_identifier"), param, b.expr(param.First(kotlinTypeNodes...)), nil)
			if own.Flags = flagIf(param.Has("="), facts.Optional); param.Has("=") {
				b.expr(parts[len(parts)-1])
			}
			d.Params, types = append(d.Params, own), append(types, own.Type)
		}
		for _, specifier := range n.All("delegation_specifier") {
			if specifier = specifier.First(); specifier.Is(kotlinTypeNodes...) {
				d.Supers = append(d.Supers, b.expr(specifier))
			} else if specifier != nil {
				d.Supers = append(d.Supers, firstChild(b, specifier))
			}
		}
	}, func() {
		for at, param := range params {
			if param.Has("binding_pattern_kind") {
				b.variable(param.First("simple_identifier"), param, types[at], nil)
			}
		}
		b.children(n.First("class_body", "enum_class_body"))
	}))
}

// kotlinExtending lowers a declaration. One with a type before its name is a member of that type, and of its own scope too.
func kotlinExtending(b *builder, n, name *node, lower func(extension *decl) *expr) *expr {
	receiver := n.First(kotlinTypeNodes...)
	if receiver == nil || name == nil || receiver.Start > name.Start {
		return lower(nil)
	}
	d := b.nameless(facts.Extension, n.Span)
	b.inType(d, func() {
		kotlinTypeParams(b, d, n)
		d.Receiver = b.expr(receiver)
	}, func() { lower(d) })
	for _, member := range d.Members.Decls {
		b.scope.Add(member)
	}
	return nil
}

func kotlinFunction(b *builder, n *node, extension *decl) *expr {
	name, params, body := n.First("simple_identifier"), n.First("function_value_parameters"), n.First("function_body", "statements")
	d := b.declare(name, facts.Function, n)
	d.Flags = flagIf(body == nil && b.self != nil, facts.Abstract) | flagIf(b.scope == b.file.Top && b.hasModifier(n, "private"), facts.Private)
	return b.inFunction(d, func() {
		if extension == nil {
			kotlinTypeParams(b, d, n)
		} else {
			d.TypeParams = extension.TypeParams
		}
		isVariadic := false
		for _, part := range params.All() {
			switch {
			case part.Is("parameter_modifiers"):
				isVariadic = b.text(part) == "vararg"
			case part.Is("parameter"):
				typ := b.expr(part.First(kotlinTypeNodes...))
				if isVariadic {
					typ = b.generic("Array", typ)
				}
				b.param(part.First(), part, typ).Flags, isVariadic = flagIf(isVariadic, facts.Variadic), false
			case len(d.Params) > 0:
				d.Params[len(d.Params)-1].Flags |= facts.Optional
				b.expr(part)
			}
		}
		if types := n.All(kotlinTypeNodes...); len(types) > 0 && params != nil && types[len(types)-1].Start > params.Start {
			d.Type = b.expr(types[len(types)-1])
		}
		b.expr(n.First("constructor_delegation_call"))
		if value := b.expr(body); body.Has("=") {
			b.returned(value)
		}
	})
}

func kotlinProperty(b *builder, n *node) *expr {
	parts := n.All()
	at := slices.IndexFunc(parts, func(part *node) bool { return part.Is("variable_declaration", "multi_variable_declaration") })
	if at >= 0 {
		kotlinBind(b, parts[at], n, firstOf(b.exprs(parts[at+1:])...))
	}
	return nil
}

func kotlinBind(b *builder, pattern, whole *node, value *expr) {
	if pattern.Is("variable_declaration") {
		b.local(pattern.First("simple_identifier"), whole, b.expr(pattern.First(kotlinTypeNodes...)), value)
		return
	}
	for at, item := range pattern.All("variable_declaration") {
		kotlinBind(b, item, item, nth(value, at))
	}
}

func kotlinExpressions() nodeRules {
	return nodeRules{
		"simple_identifier interpolated_identifier": nameAs(facts.AsAnything),
		"type_identifier": nameAs(facts.AsType),
		"this_expression": func(b *builder, n *node) *expr {
			if b.function != nil && b.function.Receiver != nil {
				return firstOf(b.function.Receiver, selfValue(b, n))
			}
			return selfValue(b, n)
		},
		"super_expression":           superValue,
		"label variable_declaration": skip,
		"user_type": func(b *builder, n *node) (typ *expr) {
			for _, part := range n.All() {
				switch {
				case part.Is("type_arguments"):
					typ = withTypeArguments(b, typ, part)
				case typ == nil:
					typ = b.expr(part)
				default:
					typ = as(facts.AsType, b.member(typ, part))
				}
			}
			return typ
		},
		"function_type": func(b *builder, n *node) *expr {
			d := b.nameless(facts.Function, n.Span)
			if !n.First().Is("function_type_parameters") {
				d.Receiver = instanceOf(b.expr(n.First()))
			}
			return b.inFunction(d, func() {
				for _, param := range n.First("function_type_parameters").All() {
					if param.Is("parameter") {
						param = param.Last()
					}
					b.param(nil, n, b.expr(param))
				}
				d.Type = b.expr(n.Last())
			})
		},
		"nullable_type parenthesized_type type_projection parenthesized_expression postfix_expression annotated_lambda property_delegate getter function_body control_structure_body": lastChild,
		"elvis_expression additive_expression": firstChild,
		"navigation_expression directly_assignable_expression": func(b *builder, n *node) *expr {
			suffix := n.First("navigation_suffix")
			if suffix == nil {
				return b.children(n)
			}
			return b.narrowed(n, b.member(b.expr(n.First()), suffix.First("simple_identifier")))
		},
		"callable_reference": func(b *builder, n *node) *expr {
			if len(n.All()) == 2 {
				return b.member(b.expr(n.First()), n.Last())
			}
			return b.children(n)
		},
		"call_expression": kotlinCall,
		"value_argument": func(b *builder, n *node) *expr {
			if n.Has("=") {
				return &expr{Op: facts.Keyword, Name: b.text(n.First()), X: b.expr(n.Last())}
			}
			return b.children(n)
		},
		"lambda_literal": func(b *builder, n *node) *expr {
			d := b.nameless(facts.Function, n.Span)
			return b.inFunction(d, func() {
				d.Receiver = b.expectedParam(facts.ReceiverParam)
				for _, param := range n.First("lambda_parameters").All() {
					kotlinBind(b, param, param, paramValue(b.param(nil, param, nil)))
				}
				if len(d.Params) == 0 {
					b.assign(b.declareIn(b.scope, "it", n.Start, facts.Param, n.Span), b.expectedParam(0), n.Start)
				}
				b.returned(b.expr(n.First("statements")))
			})
		},
		"if_expression": func(b *builder, n *node) *expr {
			if test, body := n.First("check_expression"), n.First("control_structure_body"); test.Has("is") && body != nil {
				b.narrow(test.First(), b.again(test.Last()), body.Span)
			}
			return lastChild(b, n)
		},
		"as_expression":       func(b *builder, n *node) *expr { return instanceOf(b.children(n)) },
		"indexing_expression": func(b *builder, n *node) *expr { return b.elementOf(firstChild(b, n)) },
		"string_literal":      valueOfType("String"),
		"integer_literal":     valueOfType("Int"),
		"boolean_literal":     valueOfType("Boolean"),
	}
}

// kotlinCall joins f(a) { … }, which the grammar takes for two calls.
func kotlinCall(b *builder, n *node) *expr {
	function, suffixes := n.First(), n.All("call_suffix")
	if function.Is("call_expression") && !n.First("call_suffix").Has("value_arguments") {
		function, suffixes = function.First(), append(function.All("call_suffix"), suffixes...)
	}
	callee := b.expr(function)
	var args []*expr
	for _, suffix := range suffixes {
		callee = withTypeArguments(b, callee, suffix.First("type_arguments"))
		args = append(args, b.exprs(suffix.First("value_arguments").All())...)
		if lambda := suffix.First("annotated_lambda"); lambda != nil {
			args = append(args, &expr{Op: facts.Keyword, X: b.expr(lambda)})
		}
	}
	return call(callee, args)
}
