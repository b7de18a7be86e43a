package lower

import (
	"slices"
	"strings"
	"sync"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref/facts"
)

var cNodes = sync.OnceValue(func() nodeRules { return table(cDeclarations(), cExpressions()) })

// lowerC serves C and C++. A pointer, a reference and an array are taken for what they lead to.
func lowerC(b *builder) error {
	code, defines := forCGrammar(b.language, b.code)
	original := b.code
	b.code = code
	if err := byTree(cNodes())(b); err != nil {
		return err
	}
	b.code, b.scope = original, b.file.Top
	for _, span := range defines {
		cMacro(b, span)
	}
	cGenerated(b)
	source, err := b.outline()
	if err != nil {
		return err
	}
	// The outline is made with more care for macros, so it has the functions that the grammar lost or took to be inside another.
	declared := map[int]bool{}
	for _, d := range b.part.Decls {
		declared[d.At] = declared[d.At] || d.Scope.Kind == facts.SharedScope
	}
	lost := map[int]bool{}
	for _, symbol := range source.Symbols {
		if symbol.Kind == syntax.Function && symbol.Parent < 0 && !declared[symbol.NameAt.Start] && strings.HasPrefix(b.code[symbol.NameAt.Start:], symbol.Name) {
			d := b.declareIn(b.file.Top, symbol.Name, symbol.NameAt.Start, facts.Function, symbol.Range)
			d.Params, lost[d.At] = []*decl{{Kind: facts.Param, Flags: facts.Variadic, Scope: b.file.Top}}, true
			d.Flags = flagIf(symbol.Declaration, facts.Prototype) | flagIf(b.isSourceFile() && facts.HasWord(b.code[symbol.Range.Start:d.At], "static"), facts.Private)
		}
	}
	b.part.Decls = slices.DeleteFunc(b.part.Decls, func(d *decl) bool { return lost[d.At] && d.Scope != b.file.Top })
	b.part.Names = slices.DeleteFunc(b.part.Names, func(e *expr) bool { return lost[e.At] })
	return nil
}

func (b *builder) isSourceFile() bool {
	return strings.HasPrefix(b.file.Path[strings.LastIndexByte(b.file.Path, '.')+1:], "c")
}

func cDeclarations() nodeRules {
	return nodeRules{
		"preproc_include preproc_call friend_declaration attribute_specifier attribute_declaration": skip,
		"preproc_if preproc_ifdef preproc_elif": func(b *builder, n *node) *expr {
			b.exprs(n.All()[min(1, len(n.All())):])
			return nil
		},
		"namespace_definition": namespaceBlock,
		"namespace_alias_definition": func(b *builder, n *node) *expr {
			b.importName(n.Get("name"), n, b.module(strings.ReplaceAll(b.text(n.Last()), "::", ".")))
			return nil
		},
		"using_declaration": func(b *builder, n *node) *expr {
			target := b.expr(n.Last())
			if n.Has("namespace") {
				b.scope.Wildcards = append(b.scope.Wildcards, as(facts.AsType, target))
			} else if head := target.Head(); head != nil && b.scope.Kind != facts.MemberScope {
				b.declareIn(b.scope, head.Name, head.At, facts.Import, n.Span).Type = head
			}
			return nil
		},
		"alias_declaration": func(b *builder, n *node) *expr {
			b.declare(n.Get("name"), facts.Alias, n).Type = b.field(n, "type")
			return nil
		},
		"template_declaration": func(b *builder, n *node) *expr {
			outer := b.template
			b.template = n.Get("parameters")
			defer func() { b.template = outer }()
			return b.expr(n.Last())
		},
		"struct_specifier union_specifier class_specifier enum_specifier":   cClass,
		"declaration field_declaration function_definition type_definition": cDeclaration,
		"compound_statement for_statement":                                  scoped,
		"return_statement":                                                  returnStatement,
		"for_range_loop": func(b *builder, n *node) *expr {
			name, _ := cDeclarator(n.Get("declarator"))
			return forEach(b, name, b.field(n, "type"), b.field(n, "right"), n.Get("body"))
		},
	}
}

func cTemplateParams(b *builder, owner *decl) {
	for _, param := range b.template.All() {
		b.typeParam(owner, param.First("type_identifier", "identifier"))
	}
	b.template = nil
}

func cClass(b *builder, n *node) *expr {
	name, body := n.Get("name"), n.Get("body")
	if body == nil {
		return as(facts.AsClass, b.expr(name))
	}
	for name.Is("template_type", "qualified_identifier") {
		name = name.Get("name")
	}
	// In C a type that is declared inside another is still the file's.
	scope := b.scope
	for b.language.Name == "c" && scope.Parent != nil && (scope.Kind == facts.MemberScope || scope.Owner != nil && scope.Kind == facts.BlockScope) {
		scope = scope.Parent
	}
	d := b.nameless(facts.Class, n.Span)
	if name != nil {
		d = b.declareIn(scope, b.text(name), name.Start, facts.Class, n.Span)
	}
	b.inType(d, func() {
		cTemplateParams(b, d)
		d.Supers = b.exprs(n.First("base_class_clause").All("type_identifier", "template_type", "qualified_identifier"))
	}, func() {
		for _, member := range body.All() {
			if !member.Is("enumerator") {
				b.expr(member)
			} else if constant := b.variable(member.Get("name"), member, literal(d), b.field(member, "value")); !n.Has("class") && constant.Name != "" {
				constant.Scope = scope
				scope.Add(constant)
			}
		}
	})
	return literal(d)
}

// cDeclarator returns the name in a declarator, and the declarator of the function that it is or points to.
func cDeclarator(n *node) (name, function *node) {
	for n != nil && strings.HasSuffix(n.Type, "_declarator") && !n.Is("structured_binding_declarator") {
		if n.Is("function_declarator", "abstract_function_declarator") {
			function = n
		}
		if inner := n.Get("declarator"); inner != nil || strings.HasPrefix(n.Type, "abstract_") {
			n = inner
		} else {
			n = n.Last()
		}
	}
	return n, function
}

func cDeclaration(b *builder, n *node) *expr {
	declarators := n.GetAll("declarator")
	if name, function := cDeclarator(firstNode(declarators)); function != nil && !n.Is("type_definition") && !function.Get("declarator").Is("parenthesized_declarator") {
		if b.function == nil || n.Is("function_definition") || b.language.Name == "c" {
			return cFunction(b, n, name, function)
		}
	}
	if n.Is("function_definition") { // its head is a macro, as in TEST(name) { … }
		b.inFunction(b.nameless(facts.Function, n.Span), func() { b.children(n) })
		return nil
	}
	typ := b.field(n, "type")
	if len(declarators) == 0 && typ != nil && typ.Op == facts.Literal && typ.Decl.Name == "" && b.self != nil { // a nameless union's fields are its owner's
		b.self.Supers = append(b.self.Supers, typ)
	}
	for _, declarator := range declarators {
		name, function := cDeclarator(declarator)
		own, value := typ, union(b.field(declarator, "value"), b.field(n, "value"), b.field(n, "default_value"))
		if function != nil && function.Get("declarator").Is("parenthesized_declarator") || function != nil && n.Is("type_definition") {
			pointed := b.nameless(facts.Function, declarator.Span)
			own = b.inFunction(pointed, func() { cParams(b, function); pointed.Type = typ })
		}
		expect(value, instanceOf(own))
		switch {
		case name.Is("structured_binding_declarator"):
			for at, each := range name.All() {
				b.local(each, n, nil, nth(value, at))
			}
		case n.Is("type_definition"):
			d := b.declare(name, facts.Alias, n)
			if d.Type = own; own != nil && own.Op == facts.Literal && own.Decl.Holder == nil {
				own.Decl.Holder = d
			}
		default:
			b.local(name, n, own, value).Flags = cLinkage(b, n) | flagIf(b.hasModifier(n, "extern"), facts.Prototype)
		}
	}
	return nil
}

func cLinkage(b *builder, n *node) facts.Flags {
	return flagIf(b.hasModifier(n, "static") && b.scope.Kind == facts.SharedScope && b.isSourceFile(), facts.Private)
}

func cFunction(b *builder, n, name, declarator *node) *expr {
	lower := func() {
		d := b.declare(name, facts.Function, n)
		if b.text(name) == "operator->" || b.text(name) == "operator[]" {
			d = b.declareIn(b.scope, map[bool]string{true: facts.Target, false: facts.Element}[b.text(name) == "operator->"], name.Start, facts.Function, n.Span)
			d.Flags = facts.Property
		}
		d.Flags |= cLinkage(b, n) | flagIf(n.Get("type") == nil && b.self != nil && d.Name == b.self.Label(), facts.Constructor)
		if n.Has("pure_virtual_clause") || b.text(n.Get("default_value")) == "0" {
			d.Flags |= facts.Abstract
		} else if n.Get("body") == nil && !n.Is("function_definition") {
			d.Flags |= facts.Prototype
		}
		b.inFunction(d, func() {
			cTemplateParams(b, d)
			cParams(b, declarator)
			d.Type = firstOf(b.expr(declarator.First("trailing_return_type")), b.field(n, "type"))
			for _, initializer := range n.First("field_initializer_list").All() {
				b.member(b.receiver(facts.Self), initializer.First("field_identifier"))
				b.expr(initializer.Last())
			}
			b.field(n, "body")
		})
	}
	if name.Is("template_function") {
		name = name.Get("name")
	}
	if !name.Is("qualified_identifier") {
		lower()
		return nil
	}
	extension := b.nameless(facts.Extension, n.Span)
	b.inType(extension, func() {
		cTemplateParams(b, extension)
		for ; name.Is("qualified_identifier"); name = name.Get("name") {
			extension.Receiver = as(facts.AsType, cQualified(b, extension.Receiver, name.Get("scope")))
		}
	}, lower)
	return nil
}

func cParams(b *builder, declarator *node) {
	list := declarator.Get("parameters")
	for _, n := range list.All() {
		name, function := cDeclarator(n.Get("declarator"))
		if b.text(n) == "void" {
			continue
		}
		typ := b.field(n, "type")
		if function != nil {
			pointed := b.nameless(facts.Function, n.Span)
			pointed.Type, typ = typ, literal(pointed)
		}
		b.param(name, n, typ).Flags = flagIf(n.Get("default_value") != nil, facts.Optional) | flagIf(strings.HasPrefix(n.Type, "variadic"), facts.Variadic)
	}
	if list.Has("...") {
		b.param(nil, list, nil).Flags = facts.Variadic
	}
}
