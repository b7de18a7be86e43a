package lower

import (
	"strconv"
	"strings"

	"isolate-ls/internal/index/xref/facts"
)

func scriptTypes() nodeRules {
	return nodeRules{
		"type_identifier": func(b *builder, n *node) *expr { return as(facts.AsType, b.name(n)) },
		"nested_type_identifier": func(b *builder, n *node) *expr {
			return as(facts.AsType, b.member(as(facts.AsType, b.field(n, "module")), n.Get("name")))
		},
		"predefined_type": func(b *builder, n *node) *expr {
			switch b.text(n) {
			case "string":
				return b.generic("String")
			case "number", "boolean", "bigint", "symbol":
				return b.generic("Number")
			}
			return nil
		},
		"literal_type":          func(b *builder, n *node) *expr { return typeOf(b.children(n)) },
		"template_literal_type": valueOfType("String"),
		"this_type":             selfValue,
		"type_annotation opting_type_annotation omitting_type_annotation adding_type_annotation parenthesized_type readonly_type optional_type constraint default_type": lastChild,
		"union_type intersection_type": func(b *builder, n *node) *expr {
			var all []*expr
			for _, part := range b.exprs(n.All()) {
				if part != nil && part.Op == facts.Union {
					all = append(all, part.Args...)
				} else {
					all = append(all, part)
				}
			}
			return union(all...)
		},
		"conditional_type": func(b *builder, n *node) *expr {
			b.open(facts.BlockScope, nil)
			defer b.close()
			scriptInfer(b, n.Get("right"), b.field(n, "left"))
			return union(b.field(n, "consequence"), b.field(n, "alternative"))
		},
		"array_type": func(b *builder, n *node) *expr { return b.generic("Array", b.children(n)) },
		"tuple_type": func(b *builder, n *node) *expr {
			var items []*expr
			for _, item := range n.All() {
				if item.Get("type") != nil {
					item = item.Get("type")
				}
				items = append(items, b.expr(item))
			}
			return tuple(items)
		},
		"type_query": func(b *builder, n *node) *expr { return typeOf(b.children(n)) },
		"lookup_type": func(b *builder, n *node) *expr {
			object, key := instanceOf(b.expr(n.First())), n.Last()
			if b.expr(key); key.First().Is("string") {
				return typeOf(b.implied(object, b.unquoted(key)))
			}
			if at, err := strconv.Atoi(b.text(key)); err == nil && at >= 0 {
				return typeOf(nth(object, at))
			}
			return typeOf(b.elementOf(object))
		},
		"generic_type": func(b *builder, n *node) *expr {
			typ := withTypeArguments(b, b.field(n, "name"), n.Get("type_arguments"))
			if typ == nil || typ.Op != facts.Index {
				return typ
			}
			switch first := instanceOf(typ.Args[0]); typ.LastName() {
			case "ReturnType", "InstanceType":
				return typeOf(wrap(facts.Call, first))
			case "Awaited":
				return typeOf(b.awaited(first))
			case "Parameters":
				return tuple([]*expr{{Op: facts.Parameter, X: first}, {Op: facts.Parameter, X: first, N: 1}})
			}
			return typ
		},
		"object_type": func(b *builder, n *node) *expr {
			d := b.nameless(facts.Interface, n.Span)
			return literal(b.inType(d, nil, func() { b.children(n) }))
		},
		"interface_declaration": func(b *builder, n *node) *expr {
			d := b.declare(n.Get("name"), facts.Interface, n)
			d.Flags = facts.Partial
			b.inType(d, func() {
				scriptTypeParams(b, d, n)
				d.Supers = b.exprs(n.First("extends_type_clause").All())
			}, func() { b.children(n.Get("body")) })
			return nil
		},
		"type_alias_declaration": func(b *builder, n *node) *expr {
			d := b.declare(n.Get("name"), facts.Alias, n)
			b.open(facts.BlockScope, d)
			defer b.close()
			scriptTypeParams(b, d, n)
			if d.Type = b.field(n, "value"); d.Type != nil && d.Type.Op == facts.Literal {
				d.Type.Decl.Holder = d
			}
			return nil
		},
		"call_signature construct_signature": func(b *builder, n *node) *expr {
			d := b.declareIn(b.scope, facts.Invoke, n.Start, facts.Function, n.Span)
			d.Flags = facts.Prototype
			return scriptFunction(b, d, n, b.self)
		},
		"index_signature": scriptIndexSignature,
	}
}

func scriptTypeParams(b *builder, owner *decl, n *node) {
	for _, param := range n.Get("type_parameters").All() {
		d := b.typeParam(owner, param.Get("name"))
		d.Supers = []*expr{firstOf(b.field(param, "constraint"), b.field(param, "value"))}
	}
}

// scriptIndexSignature also takes {[K in keyof T]: …} to have the members of T, where their types stay much the same.
func scriptIndexSignature(b *builder, n *node) *expr {
	owner, members := b.self, b.scope
	b.open(facts.BlockScope, nil)
	defer b.close()
	if clause := n.First("mapped_type_clause"); clause != nil && owner != nil {
		b.declare(clause.Get("name"), facts.TypeParam, clause)
		keys := clause.Get("type")
		b.expr(keys)
		if mapped := keys.First(); keys.Is("index_type_query") && mapped != nil && strings.HasPrefix(b.text(n.Get("type").First()), b.text(mapped)+"[") && !n.Get("type").First().Is("conditional_type") {
			owner.Supers = append(owner.Supers, b.again(mapped))
		}
	}
	b.declareIn(members, facts.Element, n.Start, facts.Variable, n.Span).Type = b.field(n, "type")
	return nil
}

// scriptInfer lowers the pattern of a conditional type. Each infer X in it becomes an alias for its part of the subject.
func scriptInfer(b *builder, pattern *node, subject *expr) {
	switch {
	case pattern.Is("infer_type"):
		b.declare(pattern.First(), facts.Alias, pattern).Type = subject
	case pattern.Is("array_type"):
		scriptInfer(b, pattern.First(), typeOf(b.elementOf(instanceOf(subject))))
	case pattern.Is("parenthesized_type"):
		scriptInfer(b, pattern.First(), subject)
	case pattern.Is("function_type"):
		scriptInfer(b, pattern.Get("return_type"), typeOf(wrap(facts.Call, instanceOf(subject))))
	case pattern.Is("generic_type"):
		generic := b.field(pattern, "name")
		for at, arg := range pattern.Get("type_arguments").All() {
			scriptInfer(b, arg, &expr{Op: facts.TypeArgument, X: subject, Args: []*expr{generic}, N: at})
		}
	default:
		b.expr(pattern)
	}
}
