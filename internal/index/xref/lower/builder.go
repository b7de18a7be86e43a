package lower

import (
	"context"
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/lang"
)

// Short names for what every line of a front end deals in.
type (
	node = syntax.Node
	expr = facts.Expr
	decl = facts.Decl
)

// A builder gathers the facts of one part of a file.
type builder struct {
	ctx      context.Context
	language *lang.Language
	outline  func() (*index.Source, error)
	tree     func() (*node, error)
	nodes    nodeRules
	// code is the file's text, but for what would mislead the parser.
	code string

	file  *facts.File
	part  *facts.Part
	scope *facts.Scope
	// self is the type that the receiver has here, and block the code that an assignment here dominates.
	self  *decl
	block syntax.Span
	// function is the innermost one, and returns and yields are what it has given so far.
	function        *decl
	returns, yields []*expr
	narrowings      []narrowing
	// template holds the parameters of the C++ template whose declaration comes next.
	template *node
	// fragments counts the macros whose text is being parsed, one within another.
	fragments int
}

func newBuilder(ctx context.Context, name, text string, rules *facts.Rules) *builder {
	whole := syntax.Span{End: len(text)}
	file := &facts.File{Path: name, Text: text, Rules: rules, Parts: []*facts.Part{{Span: whole}}}
	file.Top = &facts.Scope{Kind: facts.ModuleScope, File: file}
	if name != "" && (rules.Modules == facts.Namespaces || rules.Modules == facts.Headers || rules.Modules == facts.GoPackages) {
		file.Top.Kind = facts.SharedScope
	}
	file.Module = &decl{Name: strings.TrimSuffix(path.Base(name), path.Ext(name)), Kind: facts.Namespace, Span: whole, Scope: file.Top, Members: file.Top}
	file.Top.Owner = file.Module
	return &builder{ctx: ctx, code: text, file: file, part: file.Parts[0], scope: file.Top, block: whole}
}

func (b *builder) text(n *node) string {
	if n == nil {
		return ""
	}
	return b.file.Text[n.Start:n.End]
}

// open makes a new scope the present one.
func (b *builder) open(kind facts.ScopeKind, owner *decl) *facts.Scope {
	b.scope = &facts.Scope{Kind: kind, Parent: b.scope, File: b.file, Owner: owner}
	return b.scope
}

func (b *builder) close() { b.scope = b.scope.Parent }

// nameless returns a declaration that no scope lists.
func (b *builder) nameless(kind facts.Kind, span syntax.Span) *decl {
	return &decl{Kind: kind, At: span.Start, Span: span, Scope: b.scope}
}

// declareIn adds a name to a scope.
func (b *builder) declareIn(scope *facts.Scope, name string, at int, kind facts.Kind, span syntax.Span) *decl {
	d := &decl{Name: name, Kind: kind, At: at, Span: span, Scope: scope}
	if name != "" {
		scope.Add(d)
		b.part.Decls = append(b.part.Decls, d)
	}
	return d
}

// declare adds the name at a node to the present scope. Without a name, nothing is added.
func (b *builder) declare(name *node, kind facts.Kind, whole *node) *decl {
	if name == nil {
		return b.nameless(kind, whole.Span)
	}
	return b.declareIn(b.scope, b.text(name), name.Start, kind, whole.Span)
}

// variable declares one, with its type or its value.
func (b *builder) variable(name, whole *node, typ, value *expr) *decl {
	d := b.declare(name, facts.Variable, whole)
	d.Type = typ
	b.assign(d, value, whole.End)
	return d
}

// local is variable for a language in which a local's name is of no use before its declaration.
func (b *builder) local(name, whole *node, typ, value *expr) *decl {
	d := b.variable(name, whole, typ, value)
	if d.IsLocal() {
		d.From = d.At
	}
	return d
}

func (b *builder) assign(d *decl, value *expr, at int) {
	d.Values = append(d.Values, facts.Assignment{Value: value, At: at, Block: b.block})
	if value != nil && value.Op == facts.Literal && value.Decl.Holder == nil {
		value.Decl.Holder = d
	}
	expect(value, instanceOf(d.Type))
}

// declared returns the nearest declaration of a name that was met so far, or nil.
func (b *builder) declared(name string) *decl {
	for scope := b.scope; scope != nil; scope = scope.Parent {
		if named := scope.Named(name); len(named) > 0 && scope.Kind != facts.MemberScope {
			return named[len(named)-1]
		}
	}
	return nil
}

// membersOf returns the scope of a declaration's members, which it is given if it has none.
func (b *builder) membersOf(d *decl) *facts.Scope {
	if d.Members == nil {
		d.Members = &facts.Scope{Kind: facts.MemberScope, Parent: d.Scope, File: b.file, Owner: d}
	}
	return d.Members
}

// inType lowers a type's head, where its parameters are declared, and then its body.
func (b *builder) inType(d *decl, head, body func()) *decl {
	b.open(facts.BlockScope, d)
	if head != nil {
		head()
	}
	self, function := b.self, b.function
	b.self, b.function, d.Members = d, nil, b.open(facts.MemberScope, d)
	if body != nil {
		body()
	}
	b.self, b.function = self, function
	b.close()
	b.close()
	return d
}

// inFunction lowers a function. If lower gives it no result type, it gets that of what it returns.
func (b *builder) inFunction(d *decl, lower func()) *expr {
	function, returns, yields, block := b.function, b.returns, b.yields, b.block
	b.function, b.returns, b.yields, b.block = d, nil, nil, d.Span
	b.open(facts.FunctionScope, d)
	lower()
	if d.Type == nil && len(b.yields) > 0 {
		d.Type = b.generic("Iterator", typeOf(union(b.yields...)))
	} else if d.Type == nil {
		d.Type = typeOf(union(b.returns...))
	}
	b.close()
	b.function, b.returns, b.yields, b.block = function, returns, yields, block
	return literal(d)
}

// param adds a parameter to the present function. With no type, it has the one that the function's place calls for.
func (b *builder) param(name, whole *node, typ *expr) *decl {
	d := b.declare(name, facts.Param, whole)
	if d.Type = typ; typ == nil {
		b.assign(d, b.expectedParam(len(b.function.Params)), whole.End)
	}
	b.function.Params = append(b.function.Params, d)
	return d
}

func (b *builder) expectedParam(number int) *expr {
	return &expr{Op: facts.Parameter, N: number, X: &expr{Op: facts.Expected, Decl: b.function}}
}

// paramValue returns what a parameter holds, for a pattern to take apart.
func paramValue(d *decl) *expr {
	if d.Type != nil {
		return instanceOf(d.Type)
	}
	return d.Values[0].Value
}

// typeParam declares one for owner. Its bounds are for the caller to add.
func (b *builder) typeParam(owner *decl, name *node) *decl {
	if name == nil {
		return b.nameless(facts.TypeParam, owner.Span)
	}
	d := b.declare(name, facts.TypeParam, name)
	owner.TypeParams = append(owner.TypeParams, d)
	return d
}

func (b *builder) returned(value *expr) {
	if b.function == nil || value == nil {
		return
	}
	b.returns = append(b.returns, value)
	if b.function.Type != nil {
		expect(value, b.awaited(instanceOf(b.function.Type)))
	} else {
		expect(value, &expr{Op: facts.Call, X: &expr{Op: facts.Expected, Decl: b.function}})
	}
}

// A narrowing says that, within a span, what is spelt as subject has a type.
type narrowing struct {
	subject string
	typ     *expr
	span    syntax.Span
}

func (b *builder) narrow(subject *node, typ *expr, span syntax.Span) {
	b.narrowings = slices.DeleteFunc(b.narrowings, func(n narrowing) bool { return subject != nil && n.span.End < subject.Start })
	if typ != nil && subject != nil {
		b.narrowings = append(b.narrowings, narrowing{b.text(subject), typ, span})
	}
}

// narrowed returns the value of n, with what the tests around it have shown.
func (b *builder) narrowed(n *node, value *expr) *expr {
	for _, each := range slices.Backward(b.narrowings) {
		if each.span.Start <= n.Start && n.End <= each.span.End && each.subject == b.text(n) {
			return &expr{Op: facts.Narrowed, X: value, Args: []*expr{each.typ}}
		}
	}
	return value
}
