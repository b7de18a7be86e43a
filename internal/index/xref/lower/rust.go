package lower

import (
	"slices"
	"strconv"
	"strings"

	"isolate-ls/internal/index/xref/facts"
)

func rustNodes() nodeRules {
	return table(rustExpressions(), rustTypes(), nodeRules{
		"source_file declaration_list":                                           rustItems,
		"attribute_item inner_attribute_item lifetime label visibility_modifier": skip,
		"use_declaration": func(b *builder, n *node) *expr {
			rustUse(b, n.Get("argument"), nil)
			return nil
		},
		"extern_crate_declaration": func(b *builder, n *node) *expr {
			b.importName(n.Last(), n, b.module(b.text(n.Get("name"))))
			return nil
		},
		"mod_item": func(b *builder, n *node) *expr {
			if d := b.declare(n.Get("name"), facts.Namespace, n); n.Get("body") != nil {
				d.Members = b.open(facts.ModuleScope, d)
				b.field(n, "body")
				b.close()
			}
			return nil
		},
		"function_item function_signature_item": rustFunction,
		"struct_item union_item enum_item": func(b *builder, n *node) *expr {
			d := b.declare(n.Get("name"), facts.Class, n)
			b.inType(d, func() { rustGenerics(b, d, n) }, func() { rustFields(b, d, n.Get("body")) })
			return nil
		},
		"trait_item": func(b *builder, n *node) *expr {
			d := b.declare(n.Get("name"), facts.Interface, n)
			b.inType(d, func() {
				rustGenerics(b, d, n)
				d.Supers = b.exprs(n.Get("bounds").All())
			}, func() { b.field(n, "body") })
			return nil
		},
		"impl_item": rustImpl,
		"type_item": func(b *builder, n *node) *expr {
			d := b.declare(n.Get("name"), facts.Alias, n)
			b.open(facts.BlockScope, d)
			defer b.close()
			rustGenerics(b, d, n)
			d.Type = b.field(n, "type")
			return nil
		},
		"associated_type": func(b *builder, n *node) *expr {
			b.declare(n.Get("name"), facts.TypeParam, n).Supers = b.exprs(n.Get("bounds").All())
			return nil
		},
		"const_item static_item": func(b *builder, n *node) *expr {
			b.variable(n.Get("name"), n, b.field(n, "type"), b.field(n, "value"))
			return nil
		},
		"macro_definition": func(b *builder, n *node) *expr {
			b.open(facts.FunctionScope, b.declare(n.Get("name"), facts.Macro, n))
			defer b.close()
			for _, each := range n.All("macro_rule") {
				rustTokens(b, each.Get("right"), true)
			}
			return nil
		},
		"macro_invocation": rustMacro,
	})
}

// rustItems applies the attributes that matter to the item after them.
func rustItems(b *builder, n *node) *expr {
	attributes := ""
	for _, item := range n.All() {
		if item.Is("attribute_item") {
			attributes += b.text(item)
			continue
		}
		before := len(b.scope.Decls)
		if b.expr(item); len(b.scope.Decls) > before && item.Is("mod_item", "function_item") {
			d := b.scope.Decls[before]
			d.Flags |= flagIf(strings.Contains(attributes, "test]") || strings.Contains(attributes, "cfg(test)"), facts.Test)
			if _, rest, ok := strings.Cut(attributes, `#[path = "`); ok && d.Kind == facts.Namespace {
				path, _, _ := strings.Cut(rest, `"`)
				d.Type = b.module(path)
			}
		}
		attributes = ""
	}
	return nil
}

// rustPath lowers a path, or continues the one before a brace in a use declaration.
func rustPath(b *builder, n *node, prefix *expr) *expr {
	switch {
	case n == nil:
		return prefix
	case n.Is("scoped_identifier", "scoped_type_identifier"):
		return rustPath(b, n.Get("name"), as(facts.AsType, rustPath(b, n.Get("path"), prefix)))
	case n.Is("super") && prefix != nil:
		return &expr{Op: facts.Module, Name: "super", N: prefix.N + 1, Scope: b.scope}
	case n.Is("self") && prefix != nil:
		return prefix
	case n.Is("self", "super", "crate") || b.text(n) == "$crate":
		return b.module(strings.TrimPrefix(b.text(n), "$"))
	case b.text(n) == "Self":
		if b.self != nil && b.self.Receiver.Head() != nil {
			as(facts.AsType, b.use(facts.Name, b.self.Receiver.Head(), "Self", n.Start))
		}
		return wrap(facts.ClassOf, b.receiver(facts.Self))
	case n.Is("metavariable"):
		return &expr{Op: facts.Union}
	case n.Is("identifier", "type_identifier") && prefix != nil:
		return b.member(prefix, n)
	case n.Is("identifier", "type_identifier"):
		return b.name(n)
	}
	if class := wrap(facts.ClassOf, b.expr(n)); class != nil {
		return class
	}
	return &expr{Op: facts.Union}
}

func rustUse(b *builder, n *node, prefix *expr) {
	switch {
	case n == nil:
	case n.Is("scoped_use_list"):
		rustUse(b, n.Get("list"), as(facts.AsType, rustPath(b, n.Get("path"), prefix)))
	case n.Is("use_list"):
		for _, item := range n.All() {
			rustUse(b, item, prefix)
		}
	case n.Is("use_wildcard"):
		b.scope.Wildcards = append(b.scope.Wildcards, as(facts.AsType, rustPath(b, n.First(), prefix)))
	case n.Is("use_as_clause"):
		b.importName(n.Get("alias"), n, rustPath(b, n.Get("path"), prefix))
	default:
		if target := rustPath(b, n, prefix); target.Head() != nil {
			b.declareIn(b.scope, target.Name, target.At, facts.Import, n.Span).Type = target
		}
	}
}

func rustGenerics(b *builder, owner *decl, n *node) {
	for _, param := range n.Get("type_parameters").All("type_identifier", "constrained_type_parameter", "optional_type_parameter") {
		if param.Is("optional_type_parameter") {
			param = param.Get("name")
		}
		if !param.Is("constrained_type_parameter") {
			b.typeParam(owner, param)
		} else if !param.Get("left").Is("lifetime") {
			b.typeParam(owner, param.Get("left")).Supers = b.exprs(param.Get("bounds").All())
		}
	}
	for _, predicate := range n.First("where_clause").All() {
		bounds, name := b.exprs(predicate.Get("bounds").All()), b.text(predicate.Get("left"))
		if own := b.scope.Named(name); len(own) > 0 {
			own[0].Supers = append(own[0].Supers, bounds...)
		}
	}
}

func rustFields(b *builder, owner *decl, body *node) {
	for at, typ := range body.GetAll("type") {
		field := b.declareIn(b.scope, strconv.Itoa(at), typ.Start, facts.Variable, typ.Span)
		field.Type, owner.Params = b.expr(typ), append(owner.Params, field)
	}
	for _, field := range body.All("field_declaration") {
		b.variable(field.Get("name"), field, b.field(field, "type"), nil)
	}
	for _, variant := range body.All("enum_variant") {
		d := b.declare(variant.Get("name"), facts.Case, variant)
		if d.Members = b.open(facts.MemberScope, d); variant.Get("body") == nil {
			d.Kind, d.Type, d.Members = facts.Variable, b.receiver(facts.Self), nil
		}
		rustFields(b, d, variant.Get("body"))
		b.close()
	}
}

func rustImpl(b *builder, n *node) *expr {
	d := b.nameless(facts.Extension, n.Span)
	b.part.Decls = append(b.part.Decls, d)
	b.inType(d, func() {
		rustGenerics(b, d, n)
		if d.Receiver = b.field(n, "type"); n.Get("trait") != nil {
			d.Supers = []*expr{b.field(n, "trait")}
		}
	}, func() { b.field(n, "body") })
	// The prelude's traits take their associated type as a last argument.
	if len(d.Supers) > 0 && d.Supers[0] != nil {
		for _, associated := range slices.Concat(d.Members.Named("Item"), d.Members.Named("Target"), d.Members.Named("Output")) {
			trait := d.Supers[0]
			d.Supers[0] = indexed(trait.Head(), append(slices.Clone(trait.Args), associated.Type)...)
		}
	}
	return nil
}

func rustFunction(b *builder, n *node) *expr {
	d := b.declare(n.Get("name"), facts.Function, n)
	d.Flags = flagIf(n.Get("body") == nil && b.self != nil && b.self.Kind == facts.Interface, facts.Abstract)
	return b.inFunction(d, func() {
		rustGenerics(b, d, n)
		for _, param := range n.Get("parameters").All("parameter") {
			if !param.Get("pattern").Is("self") {
				rustParam(b, param.Get("pattern"), param, b.field(param, "type"))
			}
		}
		if d.Type = b.field(n, "return_type"); n.Get("return_type") == nil {
			d.Type = tuple(nil)
		}
		b.returned(b.field(n, "body"))
	})
}

func rustParam(b *builder, pattern, whole *node, typ *expr) {
	if pattern.Is("identifier") {
		b.param(pattern, whole, typ)
	} else {
		rustBind(b, pattern, whole, paramValue(b.param(nil, whole, typ)))
	}
}

// rustMacro parses a macro's tokens as the code that they nearly always are.
func rustMacro(b *builder, n *node) *expr {
	macro := as(facts.AsMacro, rustPath(b, n.Get("macro"), nil))
	call(macro, nil)
	args := rustTokens(b, n.First("token_tree"), false)
	switch name := macro.LastName(); {
	case name == "vec":
		return b.builtinValue("Vec", typeOf(firstOf(args...)))
	case name == "format":
		return b.builtinValue("String")
	case name == "try" && len(args) == 1:
		return b.implied(args[0], facts.Unwrapped)
	}
	return nil
}

func rustTokens(b *builder, tokens *node, areStatements bool) (args []*expr) {
	if !tokens.Has("identifier", "token_tree", "token_repetition", "self") {
		return nil
	}
	b.inFragment(func() *expr {
		if areStatements || strings.HasPrefix(b.text(tokens), "{") {
			return b.expr(b.fragment(inside(tokens), "", ";"))
		}
		root := b.fragment(inside(tokens), "[", "];")
		if list := root.First().First(); len(root.All()) == 1 && list.Is("array_expression") {
			args = b.exprs(list.All())
			return nil
		}
		return b.expr(root)
	})
	return args
}
