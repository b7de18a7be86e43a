package lower

import (
	"strconv"
	"strings"
	"unicode"

	"isolate-ls/internal/index/xref/facts"
)

func rustTypes() nodeRules {
	return nodeRules{
		"type_identifier scoped_type_identifier": func(b *builder, n *node) *expr {
			typ := as(facts.AsType, rustPath(b, n, nil))
			if typ != nil && typ.Op == facts.ClassOf {
				return typ.X
			}
			return typ
		},
		"primitive_type": primitiveType,
		"generic_type generic_type_with_turbofish generic_function": func(b *builder, n *node) *expr {
			args := n.Get("type_arguments").All()
			for len(args) > 0 && args[0].Is("lifetime") {
				args = args[1:]
			}
			return indexed(b.expr(n.First()), b.exprs(args)...)
		},
		"reference_type pointer_type dynamic_type abstract_type type_binding bracketed_type higher_ranked_trait_bound": lastChild,
		"bounded_type qualified_type": anyChild,
		"tuple_type tuple_expression": tupleOfChildren,
		"array_type":                  func(b *builder, n *node) *expr { return b.generic("Vec", firstChild(b, n)) },
		"function_type": func(b *builder, n *node) *expr {
			d := b.nameless(facts.Function, n.Span)
			return b.inFunction(d, func() {
				for _, param := range n.Get("parameters").All() {
					b.param(nil, param, b.expr(param))
				}
				d.Type = b.field(n, "return_type")
			})
		},
	}
}

func rustExpressions() nodeRules {
	return nodeRules{
		"identifier scoped_identifier": func(b *builder, n *node) *expr { return as(facts.AsValue, rustPath(b, n, nil)) },
		"self":                         selfValue,
		"block":                        scoped,
		"expression_statement": func(b *builder, n *node) *expr {
			if value := b.children(n); !n.Has(";") {
				return value
			}
			return nil
		},
		"field_expression": func(b *builder, n *node) *expr {
			return as(facts.AsVariable, b.member(b.field(n, "value"), n.Get("field")))
		},
		"call_expression": func(b *builder, n *node) *expr {
			callee := b.field(n, "function")
			if head := callee.Head(); head != nil && head.Role == facts.AsVariable && !n.Get("function").Is("parenthesized_expression") {
				head.Role = facts.AsFunction
			}
			return call(callee, b.exprs(n.Get("arguments").All()))
		},
		"struct_expression": func(b *builder, n *node) *expr {
			typ := b.field(n, "name")
			for _, field := range n.Get("body").All() {
				as(facts.AsVariable, b.member(instanceOf(typ), field.Get("field")))
				b.expr(field.Last())
			}
			return wrap(facts.Call, wrap(facts.ClassOf, typ))
		},
		"try_expression":       func(b *builder, n *node) *expr { return b.implied(b.children(n), facts.Unwrapped) },
		"await_expression":     awaitExpression,
		"return_expression":    returnStatement,
		"type_cast_expression": cast("type", "value"),
		"reference_expression parenthesized_expression unary_expression unsafe_block async_block else_clause": lastChild,
		"binary_expression": firstChild,
		"index_expression": func(b *builder, n *node) *expr {
			x := firstChild(b, n)
			if n.Last().Is("range_expression") {
				return x
			}
			return b.elementOf(x)
		},
		"array_expression":                  func(b *builder, n *node) *expr { return b.builtinValue("Vec", typeOf(firstChild(b, n))) },
		"range_expression":                  func(b *builder, n *node) *expr { return b.builtinValue("Iterator", typeOf(firstChild(b, n))) },
		"string_literal raw_string_literal": valueOfType("String"),
		"integer_literal float_literal char_literal boolean_literal": valueOfType("usize"),
		"let_declaration let_condition": func(b *builder, n *node) *expr {
			typ, value := b.field(n, "type"), b.field(n, "value")
			b.field(n, "alternative")
			if expect(value, instanceOf(typ)); typ != nil && value != nil && typ.Op == facts.Index { // Vec<_> leaves the rest to the value
				value = union(instanceOf(typ), value)
			} else {
				value = firstOf(instanceOf(typ), value)
			}
			rustBind(b, n.Get("pattern"), n, union(value, rustTwinBinding(b, n)))
			return nil
		},
		"if_expression while_expression": func(b *builder, n *node) *expr {
			b.open(facts.BlockScope, nil)
			b.field(n, "condition")
			value := firstOf(b.field(n, "consequence"), b.field(n, "body"))
			b.close()
			return firstOf(value, b.field(n, "alternative"))
		},
		"for_expression": func(b *builder, n *node) *expr {
			item := b.implied(b.field(n, "value"), facts.Item)
			b.open(facts.BlockScope, nil)
			defer b.close()
			rustBind(b, n.Get("pattern"), n.Get("pattern"), item)
			b.field(n, "body")
			return nil
		},
		"match_expression": func(b *builder, n *node) *expr {
			subject := b.field(n, "value")
			var results []*expr
			for _, arm := range n.Get("body").All() {
				b.open(facts.BlockScope, nil)
				pattern := arm.Get("pattern")
				if first := pattern.First(); first != pattern.Get("condition") {
					rustBind(b, first, first, subject)
				}
				b.field(pattern, "condition")
				results = append(results, b.field(arm, "value"))
				b.close()
			}
			return firstOf(results...)
		},
		"closure_expression": func(b *builder, n *node) *expr {
			d := b.nameless(facts.Function, n.Span)
			return b.inFunction(d, func() {
				for _, param := range n.Get("parameters").All() {
					if param.Is("parameter") {
						rustParam(b, param.Get("pattern"), param, b.field(param, "type"))
					} else {
						rustParam(b, param, param, nil)
					}
				}
				d.Type = b.field(n, "return_type")
				b.returned(b.field(n, "body"))
			})
		},
	}
}

// rustTwinBinding returns the variable that a let hides only in some builds, as it stands under #[cfg].
func rustTwinBinding(b *builder, let *node) *expr {
	before := strings.TrimRight(b.code[:let.Start], " \t\r\n")
	attribute := strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
	name := b.text(let.Get("pattern"))
	if !strings.HasPrefix(attribute, "#[cfg(") || len(b.scope.Named(name)) == 0 {
		return nil
	}
	return &expr{Op: facts.Name, Name: name, At: let.Start, Scope: b.scope}
}

// rustBind declares the names in a pattern, which can be used from the end of whole.
func rustBind(b *builder, pattern, whole *node, value *expr) {
	if pattern == nil || pattern.Start == pattern.End {
		return
	}
	variant := func() *expr {
		typ := as(facts.AsType, rustPath(b, pattern.Get("type"), nil))
		if typ != nil && typ.Op == facts.ClassOf {
			typ = typ.X
		}
		return &expr{Op: facts.Variant, X: value, Args: []*expr{typ}}
	}
	switch pattern.Type {
	case "identifier", "shorthand_field_identifier":
		if unicode.IsUpper(rune(b.text(pattern)[0])) { // a constant or a variant
			b.expr(pattern)
		} else {
			b.variable(pattern, whole, nil, value).From = whole.End
		}
	case "tuple_pattern", "slice_pattern":
		at := 0
		for _, item := range pattern.Children {
			if item.Is(",") {
				at++
			} else if item.Named {
				rustBind(b, item, whole, nth(value, at))
			}
		}
	case "tuple_struct_pattern":
		matched, at := variant(), 0
		for _, item := range pattern.Children[1:] {
			field := b.implied(matched, strconv.Itoa(at))
			switch matched.Args[0].LastName() {
			case "Some", "Ok":
				field = firstOf(b.implied(value, facts.Unwrapped), field)
			case "Err":
				field = firstOf(b.implied(value, facts.Key), field)
			}
			if item.Is(",") {
				at++
			} else if item.Named {
				rustBind(b, item, whole, field)
			}
		}
	case "struct_pattern":
		matched := variant()
		for _, field := range pattern.All("field_pattern") {
			rustBind(b, field.Last(), whole, as(facts.AsVariable, b.member(matched, field.Get("name"))))
		}
	case "ref_pattern", "mut_pattern", "reference_pattern", "or_pattern", "captured_pattern":
		for _, inner := range pattern.All() {
			rustBind(b, inner, whole, value)
		}
	default:
		b.expr(pattern)
	}
}
