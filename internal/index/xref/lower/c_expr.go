package lower

import (
	"strings"

	"isolate-ls/internal/index/xref/facts"
)

// cQualified lowers a name after x::, or a plain one if x is nil.
func cQualified(b *builder, x *expr, n *node) *expr {
	switch {
	case n.Is("qualified_identifier"):
		if n.Get("scope") == nil {
			return cQualified(b, b.module(""), n.Get("name"))
		}
		return cQualified(b, as(facts.AsType, cQualified(b, x, n.Get("scope"))), n.Get("name"))
	case n.Is("template_type", "template_function", "template_method"):
		return withTypeArguments(b, cQualified(b, x, n.Get("name")), n.Get("arguments"))
	case n.Is("dependent_name"):
		return cQualified(b, x, n.First())
	case x == nil:
		return b.expr(n)
	case n.Is("type_identifier"):
		return as(facts.AsType, b.member(x, n))
	}
	return b.member(x, n)
}

func cExpressions() nodeRules {
	return nodeRules{
		"identifier":                           nameAs(facts.AsAnything),
		"type_identifier namespace_identifier": nameAs(facts.AsType),
		"this":                                 selfValue,
		"primitive_type sized_type_specifier":  primitiveType,
		"qualified_identifier template_type template_function": func(b *builder, n *node) *expr { return cQualified(b, nil, n) },
		"type_descriptor": func(b *builder, n *node) *expr { return b.field(n, "type") },
		"parenthesized_expression pointer_expression comma_expression trailing_return_type expression_statement dependent_type update_expression": lastChild,
		"field_expression": func(b *builder, n *node) *expr {
			x := b.field(n, "argument")
			if n.Has("->") && b.language.Name != "c" {
				x = firstOf(b.implied(x, facts.Target), x)
			}
			if x == nil {
				x = &expr{Op: facts.Union}
			}
			return cQualified(b, x, n.Get("field"))
		},
		"call_expression": func(b *builder, n *node) *expr {
			callee := b.field(n, "function")
			result := call(callee, b.exprs(n.Get("arguments").All()))
			if callee != nil && callee.Op == facts.Index && strings.HasSuffix(callee.LastName(), "_cast") {
				return instanceOf(callee.Args[0])
			}
			return result
		},
		"new_expression": func(b *builder, n *node) *expr {
			typ := b.field(n, "type")
			call(typ, b.exprs(n.Get("arguments").All()))
			return instanceOf(typ)
		},
		"subscript_expression": func(b *builder, n *node) *expr {
			x := firstChild(b, n)
			if b.language.Name == "c" {
				return x
			}
			return firstOf(b.elementOf(x), x)
		},
		"initializer_list": func(b *builder, n *node) *expr {
			d := b.nameless(facts.Class, n.Span)
			for _, item := range n.All() {
				wanted := &expr{Op: facts.Expected, Decl: d}
				if item.Is("initializer_pair") {
					wanted, item = b.member(wanted, item.First("field_designator").First()), item.Get("value")
				}
				expect(b.expr(item), wanted)
			}
			return literal(d)
		},
		"lambda_expression": func(b *builder, n *node) *expr {
			return b.inFunction(b.nameless(facts.Function, n.Span), func() {
				cParams(b, n.Get("declarator"))
				b.field(n, "body")
			})
		},
		"cast_expression compound_literal_expression": cast("type", "value"),
		"assignment_expression":                       assignment,
		"binary_expression":                           arithmetic("bool"),
		"conditional_expression":                      conditional,
		"number_literal":                              valueOfType("int"),
		"true false":                                  valueOfType("bool"),
		"string_literal char_literal":                 valueOfType("char"),
	}
}
