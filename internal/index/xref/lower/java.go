package lower

import (
	"strings"
	"unicode"

	"isolate-ls/internal/index/xref/facts"
)

func javaNodes() nodeRules {
	return table(javaExpressions(), nodeRules{
		"package_declaration": jvmPackage,
		"import_declaration": func(b *builder, n *node) *expr {
			jvmImport(b, n.First("scoped_identifier", "identifier"), nil, n, n.Has("asterisk"))
			return nil
		},
		"class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration":        javaType,
		"method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration": javaMethod,
		"field_declaration constant_declaration local_variable_declaration": func(b *builder, n *node) *expr {
			b.expr(n.First("modifiers"))
			typ := b.field(n, "type")
			for _, declarator := range n.GetAll("declarator") {
				b.local(declarator.Get("name"), n, javaArray(b, typ, declarator), b.field(declarator, "value"))
			}
			return nil
		},
		"enum_constant": func(b *builder, n *node) *expr {
			b.variable(n.Get("name"), n, b.receiver(facts.Self), nil)
			b.field(n, "arguments")
			anonymousClass(b, literal(b.self), n.Get("body"))
			return nil
		},
		"resource catch_formal_parameter": func(b *builder, n *node) *expr {
			if n.Get("name") == nil {
				return b.children(n)
			}
			b.local(n.Get("name"), n, union(b.field(n, "type"), b.expr(n.First("catch_type"))), b.field(n, "value"))
			return nil
		},
		"enhanced_for_statement": func(b *builder, n *node) *expr {
			return forEach(b, n.Get("name"), b.field(n, "type"), b.field(n, "value"), n.Get("body"))
		},
		"block constructor_body for_statement try_with_resources_statement catch_clause switch_block": scoped,
		"return_statement": returnStatement,
		"marker_annotation annotation": func(b *builder, n *node) *expr {
			as(facts.AsType, b.field(n, "name"))
			return b.field(n, "arguments")
		},
		"element_value_pair": func(b *builder, n *node) *expr { return b.field(n, "value") },
	})
}

func jvmPackage(b *builder, n *node) *expr {
	b.file.Top.Namespace = b.text(n.First("scoped_identifier", "identifier"))
	return nil
}

// jvmImport takes the words of a path before the first capital to be the package.
func jvmImport(b *builder, path, alias, whole *node, isWildcard bool) {
	if path == nil {
		return
	}
	words := strings.Split(b.text(path), ".")
	count, at := 0, path.Start
	for count < len(words) && words[count] != "" && !unicode.IsUpper(rune(words[count][0])) && (isWildcard || count < len(words)-1) {
		count, at = count+1, at+len(words[count])+1
	}
	target := b.module(strings.Join(words[:count], "."))
	for _, word := range words[count:] {
		target, at = b.use(facts.Member, target, word, at), at+len(word)+1
	}
	switch {
	case isWildcard:
		b.scope.Wildcards = append(b.scope.Wildcards, target)
	case alias != nil:
		b.importName(alias, whole, target)
	case target != nil:
		b.declareIn(b.scope, target.Name, target.At, facts.Import, whole.Span).Type = target
	}
}

func forEach(b *builder, name *node, typ, items *expr, body *node) *expr {
	b.open(facts.BlockScope, nil)
	defer b.close()
	if name != nil {
		b.variable(name, name, typ, b.implied(items, facts.Item))
	}
	b.expr(body)
	return nil
}

// anonymousClass returns nil without a body.
func anonymousClass(b *builder, super *expr, body *node) *expr {
	if body == nil {
		return nil
	}
	d := b.nameless(facts.Class, body.Span)
	d.Supers = []*expr{super}
	return literal(b.inType(d, nil, func() { b.children(body) }))
}

func javaTypeParams(b *builder, owner *decl, n *node) {
	for _, param := range n.Get("type_parameters").All() {
		b.typeParam(owner, param.First("type_identifier")).Supers = b.exprs(param.First("type_bound").All())
	}
}

func javaType(b *builder, n *node) *expr {
	b.expr(n.First("modifiers"))
	d := b.declare(n.Get("name"), facts.Class, n)
	if n.Is("interface_declaration") {
		d.Kind = facts.Interface
	}
	b.inType(d, func() {
		javaTypeParams(b, d, n)
		d.Supers = b.exprs(append(n.Get("superclass").All(), n.First("super_interfaces", "extends_interfaces").First().All()...))
		if n.Is("enum_declaration") {
			d.Supers = append(d.Supers, b.generic("Enum", literal(d)))
		}
	}, func() {
		b.children(n.Get("body"))
		for _, component := range n.Get("parameters").All() { // of a record: a field, and a method that gives it
			typ := b.field(component, "type")
			b.variable(component.Get("name"), component, typ, nil)
			b.declare(component.Get("name"), facts.Function, component).Type = typ
		}
	})
	return nil
}

func javaArray(b *builder, typ *expr, declarator *node) *expr {
	if declarator.Get("dimensions") != nil {
		return b.generic("Array", typ)
	}
	return typ
}

func javaMethod(b *builder, n *node) *expr {
	b.expr(n.First("modifiers"))
	d := b.declare(n.Get("name"), facts.Function, n)
	d.Flags = flagIf(n.Get("type") == nil, facts.Constructor) | flagIf(b.hasModifier(n, "static"), facts.Static) |
		flagIf(n.Get("body") == nil && !b.hasModifier(n, "native"), facts.Abstract)
	return b.inFunction(d, func() {
		javaTypeParams(b, d, n)
		javaParams(b, n.Get("parameters"))
		d.Type = b.field(n, "type")
		b.expr(n.First("throws"))
		b.field(n, "body")
	})
}

func javaParams(b *builder, list *node) {
	if list.Is("identifier") {
		b.param(list, list, nil)
	}
	for _, n := range list.All() {
		b.expr(n.First("modifiers"))
		switch n.Type {
		case "identifier":
			b.param(n, n, nil)
		case "formal_parameter":
			b.param(n.Get("name"), n, javaArray(b, b.field(n, "type"), n))
		case "spread_parameter":
			if parts := n.All(); len(parts) > 1 {
				b.param(n.Last().Get("name"), n, b.generic("Array", b.expr(parts[len(parts)-2]))).Flags = facts.Variadic
			}
		}
	}
}

func javaExpressions() nodeRules {
	return nodeRules{
		"identifier": nameAs(facts.AsVariable),
		"this":       selfValue,
		"super":      superValue,
		"type_identifier": func(b *builder, n *node) *expr {
			if b.text(n) == "var" {
				return nil
			}
			return as(facts.AsType, b.name(n))
		},
		"scoped_type_identifier scoped_identifier": func(b *builder, n *node) *expr {
			return as(facts.AsType, b.member(b.expr(n.First()), n.Last()))
		},
		"generic_type": func(b *builder, n *node) *expr {
			return withTypeArguments(b, b.expr(n.First()), n.First("type_arguments"))
		},
		"array_type": func(b *builder, n *node) *expr { return b.generic("Array", b.field(n, "element")) },
		"integral_type floating_point_type boolean_type":                    primitiveType,
		"wildcard annotated_type parenthesized_expression unary_expression": lastChild,
		"catch_type": anyChild,
		"field_access": func(b *builder, n *node) *expr {
			object := b.field(n, "object")
			if n.Get("field").Is("this") {
				return instanceOf(object)
			}
			return as(facts.AsVariable, b.member(object, n.Get("field")))
		},
		"method_invocation": func(b *builder, n *node) *expr {
			var callee *expr
			if object := n.Get("object"); object != nil {
				callee = b.member(b.expr(object), n.Get("name"))
			} else {
				callee = b.name(n.Get("name"))
			}
			return call(withTypeArguments(b, as(facts.AsFunction, callee), n.Get("type_arguments")), b.exprs(n.Get("arguments").All()))
		},
		"object_creation_expression": func(b *builder, n *node) *expr {
			typ := b.field(n, "type")
			made := call(typ, b.exprs(n.Get("arguments").All()))
			return firstOf(anonymousClass(b, typ, n.First("class_body")), instanceOf(typ), made)
		},
		"explicit_constructor_invocation": func(b *builder, n *node) *expr {
			keyword, args := n.Get("constructor"), b.exprs(n.Get("arguments").All())
			if keyword == nil || b.self == nil {
				return nil
			}
			class := &expr{Op: facts.Name, Name: b.self.Name, At: n.Start, Scope: b.scope}
			if keyword.Is("super") {
				class = firstOf(b.self.Supers[:min(len(b.self.Supers), 1)]...).Head()
			}
			if class != nil {
				call(as(facts.AsType, b.use(facts.Name, class, b.text(keyword), keyword.Start)), args)
			}
			return nil
		},
		"method_reference": func(b *builder, n *node) *expr {
			if owner := b.expr(n.First()); !n.Has("new") {
				return as(facts.AsFunction, b.member(owner, n.Last()))
			}
			return nil
		},
		"lambda_expression": func(b *builder, n *node) *expr {
			return b.inFunction(b.nameless(facts.Function, n.Span), func() {
				javaParams(b, n.Get("parameters"))
				b.returned(b.field(n, "body"))
			})
		},
		"instanceof_expression": func(b *builder, n *node) *expr {
			b.field(n, "left")
			b.local(n.Get("name"), n, b.field(n, "right"), nil)
			return b.builtinValue("boolean")
		},
		"type_pattern": func(b *builder, n *node) *expr {
			b.local(n.Last(), n, b.expr(n.First()), nil)
			return nil
		},
		"assignment_expression": assignment,
		"binary_expression":     arithmetic("boolean"),
		"cast_expression":       cast("type", "value"),
		"ternary_expression":    conditional,
		"class_literal":         func(b *builder, n *node) *expr { return b.builtinValue("Class", b.children(n)) },
		"array_access":          func(b *builder, n *node) *expr { return b.elementOf(firstChild(b, n)) },
		"array_creation_expression": func(b *builder, n *node) *expr {
			return b.builtinValue("Array", firstChild(b, n))
		},
		"string_literal text_block": valueOfType("String"),
		"character_literal":         valueOfType("char"),
		"true false":                valueOfType("boolean"),
		"decimal_integer_literal hex_integer_literal": func(b *builder, n *node) *expr {
			if strings.HasSuffix(strings.ToLower(b.text(n)), "l") {
				return b.builtinValue("long")
			}
			return b.builtinValue("int")
		},
		"decimal_floating_point_literal": valueOfType("double"),
	}
}

// assignment is for languages in which a variable keeps its declared type.
func assignment(b *builder, n *node) *expr {
	target := b.expr(n.First())
	if n.Last() != n.First() {
		expect(b.expr(n.Last()), target)
	}
	return target
}

// arithmetic takes an operator's result to be of its left operand's type, unless it compares.
func arithmetic(boolean string) rule {
	return func(b *builder, n *node) *expr {
		operands := firstOf(b.exprs(n.All())...)
		switch operator(n) {
		case "==", "!=", "<", ">", "<=", ">=", "&&", "||":
			return b.builtinValue(boolean)
		}
		return operands
	}
}
