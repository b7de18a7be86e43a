package lower

import (
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref/facts"
)

func pythonExpressions() nodeRules {
	collection := func(name string) rule {
		return func(b *builder, n *node) *expr { return b.builtinValue(name, typeOf(anyChild(b, n))) }
	}
	return nodeRules{
		"identifier": nameAs(facts.AsAnything),
		"attribute": func(b *builder, n *node) *expr {
			object := b.field(n, "object")
			member := b.member(object, n.Get("attribute"))
			if member.LastName() == "__class__" {
				return wrap(facts.ClassOf, typeOf(object))
			}
			return b.narrowed(n, member)
		},
		"dotted_name": func(b *builder, n *node) *expr {
			e := b.name(n.First())
			for _, word := range n.All()[min(1, len(n.All())):] {
				e = b.member(e, word)
			}
			return e
		},
		"member_type": func(b *builder, n *node) *expr { return b.member(b.expr(n.First()), n.Last()) },
		"call":        pythonCall,
		"keyword_argument": func(b *builder, n *node) *expr {
			return &expr{Op: facts.Keyword, Name: b.text(n.Get("name")), X: b.field(n, "value")}
		},
		"list_splat dictionary_splat": func(b *builder, n *node) *expr { return &expr{Op: facts.Spread, X: b.children(n)} },
		"subscript": func(b *builder, n *node) *expr {
			return pythonSubscript(b, b.field(n, "value"), n.GetAll("subscript"))
		},
		"generic_type": func(b *builder, n *node) *expr {
			return pythonSubscript(b, b.expr(n.First()), n.First("type_parameter").All())
		},
		"type":                        func(b *builder, n *node) *expr { return pythonType(b, n.First()) },
		"union_type boolean_operator": anyChild,
		"binary_operator": func(b *builder, n *node) *expr {
			left, right := b.field(n, "left"), b.field(n, "right")
			switch operator(n) {
			case "|":
				return union(left, right)
			case "/":
				return b.invoked(left, "__truediv__")
			}
			return left
		},
		"conditional_expression": func(b *builder, n *node) *expr {
			if parts := n.All(); len(parts) == 3 {
				b.expr(parts[1])
				pythonNarrow(b, parts[1], parts[0].Span, parts[2].Span)
				return union(b.expr(parts[0]), b.expr(parts[2]))
			}
			return anyChild(b, n)
		},
		"if_statement elif_clause while_statement": func(b *builder, n *node) *expr {
			if condition, body := n.Get("condition"), n.First("block"); condition != nil && body != nil {
				otherwise := syntax.Span{Start: body.End, End: n.End}
				if body.Last().Is("return_statement", "raise_statement", "continue_statement", "break_statement") {
					otherwise.End = b.block.End
				}
				pythonNarrow(b, condition, syntax.Span{Start: condition.Start, End: body.End}, otherwise)
			}
			b.children(n)
			return nil
		},
		"assert_statement": func(b *builder, n *node) *expr {
			pythonNarrow(b, n.First(), syntax.Span{Start: n.Start, End: b.block.End}, syntax.Span{})
			b.children(n)
			return nil
		},
		"parenthesized_expression await expression_statement": lastChild,
		"named_expression": func(b *builder, n *node) *expr {
			value := b.field(n, "value")
			pythonBind(b, n.Get("name"), n, nil, value)
			return value
		},
		"yield": func(b *builder, n *node) *expr {
			value := b.children(n)
			if n.Has("from") {
				value = pythonItem(b, value)
			}
			b.yields = append(b.yields, value)
			return nil
		},
		"lambda": func(b *builder, n *node) *expr {
			return b.inFunction(b.nameless(facts.Function, n.Span), func() {
				pythonParams(b, n.Get("parameters").All())
				b.returned(b.field(n, "body"))
			})
		},
		"string concatenated_string": valueOfType("str"),
		"integer float true false":   valueOfType("int"),
		"tuple expression_list":      tupleOfChildren,
		"list":                       collection("list"),
		"set":                        collection("set"),
		"pair":                       tupleOfChildren,
		"dictionary":                 func(b *builder, n *node) *expr { return pythonDict(b, anyChild(b, n)) },
		"list_comprehension set_comprehension generator_expression dictionary_comprehension": pythonComprehension,
	}
}

func pythonDict(b *builder, pair *expr) *expr {
	return b.builtinValue("dict", typeOf(nth(pair, 0)), typeOf(nth(pair, 1)))
}

func pythonComprehension(b *builder, n *node) *expr {
	// The loops come after the body that uses them, so their variables get no place in the order of the text.
	scope := b.open(facts.FunctionScope, b.nameless(facts.Function, n.Span))
	defer b.close()
	for _, clause := range n.All("for_in_clause", "if_clause") {
		if clause.Is("if_clause") {
			pythonNarrow(b, clause.First(), n.Span, syntax.Span{})
		}
		if right := clause.Get("right"); right != nil && len(scope.Decls) == 0 {
			b.scope = scope.Parent
			items := pythonItem(b, b.expr(right))
			b.scope = scope
			pythonBind(b, clause.Get("left"), right, nil, items)
		} else {
			b.expr(clause)
		}
	}
	item := b.field(n, "body")
	switch n.Type {
	case "dictionary_comprehension":
		return pythonDict(b, item)
	case "generator_expression":
		return b.builtinValue("Iterator", typeOf(item))
	}
	return b.builtinValue(strings.TrimSuffix(n.Type, "_comprehension"), typeOf(item))
}

func pythonItem(b *builder, iterable *expr) *expr {
	iterator := firstOf(b.invoked(iterable, "__iter__"), b.invoked(iterable, "__aiter__"))
	return firstOf(b.implied(iterable, facts.Item), b.implied(iterator, facts.Item), b.invoked(iterator, "__next__"), b.invoked(iterator, "__anext__"))
}

func pythonCall(b *builder, n *node) *expr {
	callee, written := b.field(n, "function"), n.Get("arguments").All()
	if arguments := n.Get("arguments"); arguments.Is("generator_expression") {
		written = []*node{arguments}
	}
	args := b.exprs(written)
	result := call(callee, args)
	switch name := callee.LastName(); {
	case name == "super" && callee.Op == facts.Name:
		return b.receiver(facts.Super)
	case name == "cast" && len(args) == 2:
		return firstOf(instanceOf(pythonAsType(b, written[0], args[0])), result)
	case name == "type" && len(args) == 1 && callee.Op == facts.Name:
		return wrap(facts.ClassOf, typeOf(args[0]))
	}
	return result
}

// pythonType lowers an annotation, which may be in quotes.
func pythonType(b *builder, n *node) *expr {
	if n.Is("binary_operator") {
		return union(pythonType(b, n.Get("left")), pythonType(b, n.Get("right")))
	}
	typ := pythonAsType(b, n, b.expr(n))
	switch typ.LastName() {
	case "Any", "object":
		return nil
	case "Self":
		return b.receiver(facts.Self)
	}
	return typ
}

// pythonAsType reads as a type what was lowered as a value.
func pythonAsType(b *builder, n *node, value *expr) *expr {
	if !n.Is("string") {
		return value
	}
	content := n.First("string_content")
	if content == nil {
		return nil
	}
	root := b.fragment(content.Span, "(", ")")
	return b.inFragment(func() *expr { return pythonType(b, root.First().First().First()) })
}

// pythonSubscript knows the forms of module typing by their names.
func pythonSubscript(b *builder, x *expr, written []*node) *expr {
	name := strings.TrimLeft(x.LastName(), "_")
	isGeneric := name != "" && 'A' <= name[0] && name[0] <= 'Z' && name != strings.ToUpper(name) && name != "Literal" || pythonGenerics[name] && x.Op == facts.Name
	if !isGeneric || len(written) == 0 {
		if b.exprs(written); len(written) > 0 && written[0].Is("slice") || name == "Literal" {
			return x
		}
		element := firstOf(b.elementOf(x), b.invoked(x, "__getitem__"))
		if number := b.text(firstNode(written)); len(number) == 1 && '0' <= number[0] && number[0] <= '9' {
			return firstOf(nth(x, int(number[0]-'0')), element)
		}
		return element
	}
	if name == "Callable" {
		d := b.nameless(facts.Function, written[0].Span)
		return b.inFunction(d, func() {
			list := written[0]
			if list.Is("type") {
				list = list.First()
			}
			for _, param := range list.All() {
				b.param(nil, param, pythonType(b, param))
			}
			d.Type = pythonType(b, written[len(written)-1])
		})
	}
	args := make([]*expr, len(written))
	for at, n := range written {
		args[at] = pythonType(b, n)
	}
	switch name {
	case "Optional", "Union":
		return union(args...)
	case "ClassVar", "Final", "Annotated", "Required", "NotRequired", "InitVar", "Awaitable":
		return args[0]
	case "Coroutine":
		return args[len(args)-1]
	case "type", "Type":
		return wrap(facts.ClassOf, args[0])
	case "tuple", "Tuple":
		if b.text(written[len(written)-1]) == "..." {
			return b.generic("list", args[0])
		}
		return tuple(args)
	}
	return indexed(x, args...)
}

var pythonGenerics = map[string]bool{"list": true, "dict": true, "set": true, "frozenset": true, "tuple": true, "type": true, "deque": true, "defaultdict": true}

func firstNode(nodes []*node) *node {
	if len(nodes) == 0 {
		return nil
	}
	return nodes[0]
}

// pythonAnyOf reads a tuple of classes as their union.
func pythonAnyOf(classes *expr) *expr {
	if classes != nil && classes.Op == facts.Tuple {
		return union(classes.Args...)
	}
	return classes
}

// pythonNarrow notes what an isinstance test shows where it holds, and where it fails.
func pythonNarrow(b *builder, condition *node, holds, fails syntax.Span) {
	switch {
	case condition.Is("not_operator"):
		pythonNarrow(b, condition.First(), fails, holds)
	case condition.Is("parenthesized_expression"):
		pythonNarrow(b, condition.First(), holds, fails)
	case condition.Is("boolean_operator"):
		if operator(condition) == "and" {
			fails = syntax.Span{}
		} else {
			holds = syntax.Span{}
		}
		pythonNarrow(b, condition.Get("left"), holds, fails)
		pythonNarrow(b, condition.Get("right"), holds, fails)
	case condition.Is("call") && b.text(condition.Get("function")) == "isinstance" && holds.End > 0:
		if args := condition.Get("arguments").All(); len(args) == 2 {
			b.narrow(args[0], pythonAnyOf(b.again(args[1])), holds)
		}
	}
}
