package lower

import (
	"strconv"
	"unicode"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref/facts"
)

func scriptExpressions() nodeRules {
	return nodeRules{
		"identifier": nameAs(facts.AsValue),
		"this":       selfValue,
		"super":      superValue,
		"member_expression nested_identifier": func(b *builder, n *node) *expr {
			object := b.expr(n.First())
			if member := b.member(object, n.Get("property")); member.LastName() != "prototype" {
				return b.narrowed(n, member)
			}
			return instanceOf(scriptBase(object))
		},
		"subscript_expression": func(b *builder, n *node) *expr {
			object, index := b.field(n, "object"), n.Get("index")
			if b.expr(index); index.Is("string") {
				return b.implied(object, b.unquoted(index))
			}
			if at, err := strconv.Atoi(b.text(index)); err == nil && at >= 0 {
				return firstOf(nth(object, at), b.elementOf(object))
			}
			return b.elementOf(object)
		},
		"call_expression": scriptCall,
		"new_expression": func(b *builder, n *node) *expr {
			made := call(withTypeArguments(b, b.field(n, "constructor"), n.Get("type_arguments")), b.exprs(n.Get("arguments").All()))
			made.Constructs = true
			return made
		},
		"jsx_opening_element jsx_self_closing_element": scriptElement,
		"jsx_closing_element":                          skip,
		"spread_element":                               func(b *builder, n *node) *expr { return &expr{Op: facts.Spread, X: b.children(n)} },
		"await_expression":                             awaitExpression,
		"yield_expression": func(b *builder, n *node) *expr {
			b.yields = append(b.yields, b.children(n))
			return nil
		},
		"parenthesized_expression non_null_expression sequence_expression jsx_expression": lastChild,
		"instantiation_expression": firstChild,
		"ternary_expression": func(b *builder, n *node) *expr {
			if yes, no := n.Get("consequence"), n.Get("alternative"); yes != nil && no != nil {
				scriptNarrow(b, n.Get("condition"), yes.Span, no.Span)
			}
			return conditional(b, n)
		},
		"if_statement": func(b *builder, n *node) *expr {
			if body := n.Get("consequence"); body != nil {
				otherwise := syntax.Span{Start: body.End, End: n.End}
				if exits := []string{"return_statement", "throw_statement", "continue_statement", "break_statement"}; body.Is(exits...) || body.Last().Is(exits...) {
					otherwise.End = b.block.End
				}
				scriptNarrow(b, n.Get("condition"), syntax.Span{Start: n.Start, End: body.End}, otherwise)
			}
			b.children(n)
			return nil
		},
		"binary_expression": func(b *builder, n *node) *expr {
			left, right := b.field(n, "left"), b.field(n, "right")
			switch operator(n) {
			case "||", "??":
				return union(left, right)
			case "&&":
				return right
			}
			return b.builtinValue("String")
		},
		"as_expression type_assertion": func(b *builder, n *node) *expr {
			written, typ := n.First(), n.Last()
			if n.Is("type_assertion") {
				written, typ = n.Last(), n.First().First()
			}
			value := b.expr(written)
			if typ == written { // as const
				return value
			}
			target := instanceOf(b.expr(typ))
			expect(value, target)
			return target
		},
		"satisfies_expression": func(b *builder, n *node) *expr {
			value := b.expr(n.First())
			expect(value, instanceOf(b.expr(n.Last())))
			return value
		},
		"string template_string": valueOfType("String"),
		"number true false":      valueOfType("Number"),
		"regex":                  valueOfType("RegExp"),
		"array": func(b *builder, n *node) *expr {
			items := b.exprs(n.All())
			if len(items) > 1 && len(items) <= 3 && !n.Has("spread_element") { // often a pair that is taken apart again
				return tuple(items)
			}
			return b.builtinValue("Array", typeOf(union(items...)))
		},
		"object": scriptObject,
	}
}

func withTypeArguments(b *builder, x *expr, arguments *node) *expr {
	if args := b.exprs(arguments.All()); len(args) > 0 {
		return indexed(x, args...)
	}
	return x
}

func scriptCall(b *builder, n *node) *expr {
	function, arguments := n.Get("function"), n.Get("arguments")
	if spelt := arguments.First(); spelt.Is("string") && (function.Is("import") || b.text(function) == "require") {
		if module := b.module(b.unquoted(spelt)); function.Is("import") {
			return module
		}
		b.name(function).Call = &expr{Op: facts.Call}
		return b.implied(b.module(b.unquoted(spelt)), facts.WholeExport)
	}
	callee := withTypeArguments(b, b.expr(function), n.Get("type_arguments"))
	if arguments.Is("template_string") {
		return call(callee, []*expr{b.expr(arguments)})
	}
	result := call(callee, b.exprs(arguments.All()))
	switch name := callee.LastName(); {
	case callee == nil || callee.Op != facts.Member:
	case name == "bind":
		return firstOf(wrap(facts.Bound, callee.X), result)
	case name == "call" || name == "apply":
		return firstOf(wrap(facts.Call, wrap(facts.Bound, callee.X)), result)
	}
	return result
}

// scriptElement takes <Name a={b}> for a call with one object.
func scriptElement(b *builder, n *node) *expr {
	var component *expr
	name := n.Get("name")
	if text := b.text(name); text != "" && (!name.Is("identifier") || !unicode.IsLower(rune(text[0]))) {
		component = b.expr(name)
	}
	element := call(component, []*expr{nil})
	for _, attribute := range n.GetAll("attribute") {
		props := &expr{Op: facts.Argument, X: element}
		if value := b.children(attribute); component == nil {
			expect(value, b.builtinValue("EventListener"))
		} else {
			expect(value, b.implied(props, b.text(attribute.First())))
		}
	}
	return nil
}

func scriptObject(b *builder, n *node) *expr {
	d := b.nameless(facts.Class, n.Span)
	outer := b.self
	b.inType(d, nil, func() {
		for _, item := range n.All() {
			if item.Is("method_definition") {
				b.expr(item)
				continue
			}
			b.self = outer
			switch value := item.Get("value"); item.Type {
			case "pair":
				member := scriptKey(b, item, facts.Variable)
				if value.Is("function_expression", "function") {
					b.assign(member, scriptFunctionValue(b, value, d), item.End)
				} else {
					b.assign(member, b.expr(value), item.End)
				}
				expect(member.Values[0].Value, b.implied(&expr{Op: facts.Expected, Decl: d}, member.Name))
			case "shorthand_property_identifier":
				b.importName(item, item, as(facts.AsValue, b.name(item)))
			default:
				d.Supers = append(d.Supers, typeOf(b.children(item)))
			}
			b.self = d
		}
	})
	return literal(d)
}

// scriptNarrow notes what an instanceof test shows where it holds, and where it fails.
func scriptNarrow(b *builder, condition *node, holds, fails syntax.Span) {
	if condition == nil {
		return
	}
	switch sign := operator(condition); {
	case condition.Is("parenthesized_expression"):
		scriptNarrow(b, condition.First(), holds, fails)
	case sign == "!":
		scriptNarrow(b, condition.First(), fails, holds)
	case sign == "&&":
		scriptNarrow(b, condition.Get("left"), holds, syntax.Span{})
		scriptNarrow(b, condition.Get("right"), holds, syntax.Span{})
	case sign == "||":
		scriptNarrow(b, condition.Get("left"), syntax.Span{}, fails)
		scriptNarrow(b, condition.Get("right"), syntax.Span{}, fails)
	case sign == "instanceof" && holds.End > 0:
		b.narrow(condition.Get("left"), scriptBase(b.again(condition.Get("right"))), holds)
	}
}
