package lower

import (
	"slices"
	"strings"
	"sync"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref/facts"
)

var scriptNodes func() nodeRules

func init() {
	scriptNodes = sync.OnceValue(func() nodeRules {
		return table(scriptDeclarations(), scriptModules(), scriptExpressions(), scriptTypes())
	})
}

// lowerScript serves JavaScript and TypeScript, whose grammars name their nodes alike.
func lowerScript(b *builder) error {
	b.file.Module.Members = &facts.Scope{Kind: facts.ModuleScope, File: b.file, Owner: b.file.Module}
	return byTree(scriptNodes())(b)
}

func scriptDeclarations() nodeRules {
	return nodeRules{
		"statement_block for_statement switch_body": scoped,
		"return_statement":                          returnStatement,
		"function_declaration generator_function_declaration function_signature": func(b *builder, n *node) *expr {
			d := b.declare(n.Get("name"), facts.Function, n)
			d.Flags = flagIf(n.Get("body") == nil, facts.Prototype)
			return scriptFunction(b, d, n, d)
		},
		"function_expression function generator_function": func(b *builder, n *node) *expr { return scriptFunctionValue(b, n, nil) },
		"arrow_function function_type constructor_type": func(b *builder, n *node) *expr {
			return scriptFunction(b, b.nameless(facts.Function, n.Span), n, b.self)
		},
		"class_declaration abstract_class_declaration": scriptClass,
		"class": func(b *builder, n *node) *expr {
			b.open(facts.BlockScope, nil)
			defer b.close()
			return scriptClass(b, n)
		},
		"method_definition method_signature abstract_method_signature": scriptMethod,
		"public_field_definition field_definition property_signature": func(b *builder, n *node) *expr {
			b.exprs(n.All("decorator"))
			typ := b.field(n, "type")
			d := scriptKey(b, n, facts.Variable)
			d.Type, d.Flags = typ, flagIf(n.Is("property_signature") || n.Has("abstract"), facts.Abstract)|flagIf(n.Has("static"), facts.Static)
			b.assign(d, b.field(n, "value"), n.End)
			return nil
		},
		"lexical_declaration variable_declaration": scriptVariables,
		"for_in_statement": func(b *builder, n *node) *expr {
			item := b.implied(b.field(n, "right"), facts.Item)
			if n.Has("in") {
				item = b.builtinValue("String")
			}
			b.open(facts.BlockScope, nil)
			defer b.close()
			scriptBind(b, n.Get("left"), n.Get("left"), nil, b.awaited(item))
			return b.field(n, "body")
		},
		"catch_clause": func(b *builder, n *node) *expr {
			b.open(facts.BlockScope, nil)
			defer b.close()
			scriptBind(b, n.Get("parameter"), n.Get("parameter"), nil, nil)
			return b.field(n, "body")
		},
		"assignment_expression augmented_assignment_expression": scriptAssignment,
		"enum_declaration": func(b *builder, n *node) *expr {
			b.inType(b.declare(n.Get("name"), facts.Class, n), nil, func() {
				for _, member := range n.Get("body").All() {
					if b.field(member, "value"); member.Is("enum_assignment") {
						b.variable(member.Get("name"), member, nil, nil)
					} else {
						b.variable(member, member, nil, nil)
					}
				}
			})
			return nil
		},
	}
}

// scriptKey declares a member by its key, which may be a string, a number or computed.
func scriptKey(b *builder, n *node, kind facts.Kind) *decl {
	key := firstNode(slices.Concat(n.GetAll("name"), n.GetAll("key"), n.GetAll("property")))
	switch {
	case key.Is("string"):
		return b.declareIn(b.scope, b.unquoted(key), key.Start+1, kind, n.Span)
	case key.Is("computed_property_name"):
		b.children(key)
		key = nil
	}
	return b.declare(key, kind, n)
}

func scriptMethod(b *builder, n *node) *expr {
	b.exprs(n.All("decorator"))
	d := scriptKey(b, n, facts.Function)
	inInterface := b.self != nil && b.self.Kind == facts.Interface
	d.Flags = flagIf(d.Name == "constructor", facts.Constructor) | flagIf(n.Has("get", "set"), facts.Property) | flagIf(n.Has("static"), facts.Static) |
		flagIf(inInterface || n.Is("abstract_method_signature"), facts.Abstract) | flagIf(n.Is("method_signature") || n.Has("set"), facts.Prototype)
	if b.self != nil {
		d.Context = b.implied(&expr{Op: facts.Expected, Decl: b.self}, d.Name)
	}
	return scriptFunction(b, d, n, b.self)
}

// scriptFunctionValue lowers a function expression, whose name only its own body can use.
func scriptFunctionValue(b *builder, n *node, self *decl) *expr {
	d := b.nameless(facts.Function, n.Span)
	if name := n.Get("name"); name != nil {
		b.open(facts.BlockScope, nil)
		defer b.close()
		d = b.declare(name, facts.Function, n)
	}
	return scriptFunction(b, d, n, self)
}

func scriptFunction(b *builder, d *decl, n *node, self *decl) *expr {
	outer := b.self
	b.self = self
	defer func() { b.self = outer }()
	isInferred := n.Get("return_type") == nil
	value := b.inFunction(d, func() {
		scriptTypeParams(b, d, n)
		for _, param := range append(n.Get("parameters").All(), n.GetAll("parameter")...) {
			scriptParam(b, param)
		}
		d.Type = union(b.field(n, "return_type"), b.field(n, "type"))
		if body := n.Get("body"); body.Is("statement_block") {
			b.children(body)
		} else {
			b.returned(b.expr(body))
		}
	})
	if isInferred && n.Has("async") && !n.Has("*") {
		d.Type = b.generic("Promise", typeOf(b.awaited(instanceOf(d.Type))))
	}
	return value
}

func scriptParam(b *builder, n *node) {
	b.exprs(n.All("decorator"))
	pattern, typ, fallback := n, b.field(n, "type"), n.Get("value")
	if n.Is("required_parameter", "optional_parameter") {
		pattern = n.Get("pattern")
	} else if n.Is("assignment_pattern") {
		pattern, fallback = n.Get("left"), n.Get("right")
	}
	flags := flagIf(fallback != nil || n.Is("optional_parameter"), facts.Optional)
	if pattern.Is("rest_pattern") {
		pattern, flags = pattern.First(), facts.Variadic
	}
	if pattern.Is("this") {
		b.function.Receiver = instanceOf(typ)
		b.self = &decl{Kind: facts.Extension, Receiver: typ, Scope: b.scope}
		return
	}
	name := pattern
	if !pattern.Is("identifier") {
		name = nil
	}
	d := b.param(name, n, typ)
	if d.Flags = flags; typ == nil {
		d.Values[0].Value = firstOf(d.Values[0].Value, b.expr(fallback))
	} else {
		b.expr(fallback)
	}
	if name == nil {
		scriptBind(b, pattern, n, nil, paramValue(d))
	} else if n.Has("accessibility_modifier", "readonly") && b.self != nil {
		b.assign(b.declareIn(b.membersOf(b.self), d.Name, d.At, facts.Variable, d.Span), paramValue(d), n.End)
	}
}

func scriptClass(b *builder, n *node) *expr {
	b.exprs(n.All("decorator"))
	d := b.declare(n.Get("name"), facts.Class, n)
	d.Flags = flagIf(d.Name != "", facts.Partial)
	b.inType(d, func() {
		scriptTypeParams(b, d, n)
		for _, clause := range n.First("class_heritage").All() {
			switch {
			case clause.Is("implements_clause"):
				d.Supers = append(d.Supers, b.exprs(clause.All())...)
			case clause.Is("extends_clause"):
				d.Supers = append(d.Supers, scriptBase(withTypeArguments(b, b.field(clause, "value"), clause.Get("type_arguments"))))
			default:
				d.Supers = append(d.Supers, scriptBase(b.expr(clause)))
			}
		}
	}, func() { b.children(n.Get("body")) })
	return wrap(facts.ClassOf, literal(d))
}

// scriptBase is an instance of what a class extends, which is a value and need not be a type's name.
func scriptBase(value *expr) *expr {
	if value == nil {
		return nil
	}
	return typeOf(&expr{Op: facts.Call, X: value, Constructs: true})
}

func scriptVariables(b *builder, n *node) *expr {
	for _, declarator := range n.All("variable_declarator") {
		typ, value := b.field(declarator, "type"), b.field(declarator, "value")
		whole := declarator
		if len(n.All()) == 1 {
			whole = n
		}
		scope := b.scope
		if n.Is("variable_declaration") {
			b.scope = scope.Enclosing()
		}
		scriptBind(b, declarator.Get("name"), whole, typ, value)
		b.scope = scope
	}
	return nil
}

// isRequired reports whether a value is a module, or a part of one, so that its variable is an import.
func isRequired(value *expr) bool {
	for value != nil && value.Op == facts.Member {
		value = value.X
	}
	return value != nil && value.Op == facts.Module
}

// scriptBind declares the names in a pattern.
func scriptBind(b *builder, pattern, whole *node, typ, value *expr) {
	if !pattern.Is("identifier") {
		expect(value, instanceOf(typ))
		value = firstOf(instanceOf(typ), value)
	}
	switch {
	case pattern.Is("identifier", "shorthand_property_identifier_pattern"):
		if isRequired(value) && typ == nil {
			b.importName(pattern, whole, value)
		} else {
			b.variable(pattern, whole, typ, value)
		}
	case pattern.Is("assignment_pattern"):
		scriptBind(b, pattern.Get("left"), whole, nil, firstOf(value, b.field(pattern, "right")))
	case pattern.Is("array_pattern"):
		at := 0
		for _, item := range pattern.Children {
			switch {
			case item.Is(","):
				at++
			case item.Is("rest_pattern"):
				scriptBind(b, item.First(), item, nil, value)
			case item.Named:
				scriptBind(b, item, item, nil, nth(value, at))
			}
		}
	case pattern.Is("object_pattern"):
		for _, item := range pattern.All() {
			switch item.Type {
			case "pair_pattern":
				scriptBind(b, item.Get("value"), item, nil, b.member(value, item.Get("key")))
			case "object_assignment_pattern":
				scriptBind(b, item.Get("left"), item, nil, firstOf(b.member(value, item.Get("left")), b.field(item, "right")))
			case "rest_pattern":
				scriptBind(b, item.First(), item, nil, value)
			default:
				scriptBind(b, item, item, nil, b.member(value, item))
			}
		}
	default:
		b.expr(pattern)
	}
}

func scriptAssignment(b *builder, n *node) *expr {
	left, right := n.Get("left"), n.Get("right")
	holder, scope := scriptHolder(b, left)
	var value *expr
	if right.Is("function_expression", "function", "generator_function") && holder != nil {
		value = scriptFunctionValue(b, right, holder)
	} else {
		value = b.expr(right)
	}
	property := left.Get("property")
	switch text := b.text(left); {
	case text == "module.exports":
		scriptExport(b, facts.WholeExport, n.Span, value)
	case scope == b.file.Module.Members && property != nil && value.Head() == value && value != nil:
		b.declareIn(scope, b.text(property), property.Start, facts.Import, n.Span).Type = value
	case scope != nil && property != nil:
		if named := scope.Named(b.text(property)); len(named) == 0 {
			b.assign(b.declareIn(scope, b.text(property), property.Start, facts.Variable, n.Span), value, n.End)
		} else if b.expr(left); named[0].Kind == facts.Variable {
			b.assign(named[0], value, n.End)
		}
	case left.Is("identifier"):
		if d := b.declared(text); d != nil && (d.Kind == facts.Variable || d.Kind == facts.Param) {
			b.assign(d, value, n.End)
		}
		b.expr(left)
	case strings.HasSuffix(text, ".prototype") && b.declared(b.text(left.Get("object"))) != nil:
		class := b.declared(b.text(left.Get("object")))
		class.Supers = append(class.Supers, typeOf(value))
		b.expr(left)
	default:
		expect(value, b.expr(left))
	}
	return value
}

// scriptHolder returns what an assignment such as this.x, a.x or A.prototype.x declares a member of, and where.
func scriptHolder(b *builder, left *node) (*decl, *facts.Scope) {
	if !left.Is("member_expression") {
		return nil, nil
	}
	object := b.text(left.Get("object"))
	isTyped := b.language.Name == "tsx" || b.language.Name == "typescript"
	switch {
	case object == "exports" || object == "module.exports":
		return nil, b.file.Module.Members
	case object == "this" && b.self != nil && b.self.Kind != facts.Extension && (!isTyped || len(b.self.Members.Named(b.text(left.Get("property")))) > 0):
		return b.self, b.membersOf(b.self)
	}
	d := b.declared(strings.TrimSuffix(object, ".prototype"))
	if d == nil || d.Kind == facts.Import || d.Kind == facts.Param || d.Kind == facts.Namespace || d.Kind == facts.Variable && isTyped && !holdsFunction(d) {
		return nil, nil
	}
	if d.Kind == facts.Variable && d.IsLocal() && d.Scope.Enclosing() != b.scope.Enclosing() {
		return nil, nil
	}
	b.use(facts.Name, nil, d.Name, left.Start)
	// The object may have other names, as in app = module.exports = {}.
	if len(d.Values) > 0 && d.Values[0].Value != nil && d.Values[0].Value.Op == facts.Literal && d.Values[0].Value.Decl.Members != nil {
		d.Values[0].Value.Decl.Holder, d = d, d.Values[0].Value.Decl
	}
	return d, b.membersOf(d)
}

func holdsFunction(d *decl) bool {
	return d.Type == nil && len(d.Values) > 0 && d.Values[0].Value != nil && d.Values[0].Value.Op == facts.Literal && d.Values[0].Value.Decl.Kind == facts.Function
}

// scriptExport offers a value under a name that the text does not spell.
func scriptExport(b *builder, name string, span syntax.Span, value *expr) {
	d := &decl{Name: name, Kind: facts.Import, At: span.Start, Span: span, Scope: b.file.Module.Members, Type: value}
	switch {
	case value == nil:
	case value.Op == facts.Literal && value.Decl.Name != "":
		d.Type = &expr{Op: facts.Name, Name: value.Decl.Name, Scope: value.Decl.Scope}
	case value.Head() != value:
		d.Kind, d.Type = facts.Variable, nil
		b.assign(d, value, span.End)
	}
	d.Scope.Add(d)
}
