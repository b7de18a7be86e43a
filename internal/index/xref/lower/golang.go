package lower

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref/facts"
)

// A goBuilder lowers one part of a Go file, which go/parser reads several times faster than tree-sitter.
type goBuilder struct {
	builder
	// shift turns the parser's positions into offsets in the file.
	shift int
	// lastFunction is the scope of the parameters of the last function declared.
	lastFunction *facts.Scope
}

func lowerGo(b *builder) error {
	file := b.file
	declarations := splitGo(file.Text)
	file.Parts = append(make([]*facts.Part, 0, 2*len(declarations)), declarations[0])
	for _, part := range declarations[1:] {
		d := &goDeclaration{file: file, head: part, end: part.End}
		file.Parts, part.Lower = append(file.Parts, part), d.lowerHead
		if start := bodyStart(file.Text[part.Start:part.End]); start > 0 && part.Declares != "" {
			part.End = part.Start + start
			file.Parts = append(file.Parts, &facts.Part{Span: syntax.Span{Start: part.End, End: d.end}, IsBody: true, Lower: d.lowerBody})
		}
	}
	head := &goBuilder{builder: builder{file: file, part: file.Parts[0], scope: file.Top}}
	parsed := head.parse("", head.part.Start, "", "")
	file.Package, file.Module.Name = parsed.Name.Name, parsed.Name.Name
	for _, spec := range parsed.Imports {
		head.importSpec(spec)
	}
	for _, declaration := range parsed.Decls { // only where the file is indented oddly
		head.declaration(declaration)
	}
	return nil
}

// A goDeclaration is one at the top of a file. Its body is a part of its own,
// since other files need only its head, and its own uses seldom need all of it.
type goDeclaration struct {
	file *facts.File
	head *facts.Part
	end  int
	// inner is the scope of a function's parameters.
	inner *facts.Scope
}

const packageClause = "package p\n"

func (d *goDeclaration) lowerHead(part *facts.Part, _ string) {
	g := &goBuilder{builder: builder{file: d.file, part: part, scope: d.file.Top}}
	closer := ""
	if part.End < d.end {
		closer = "}"
	}
	for _, declaration := range g.parse(packageClause, part.Start, closer, "").Decls {
		g.declaration(declaration)
	}
	if d.inner = g.lastFunction; closer != "" {
		for _, each := range part.Decls {
			if each.Name == part.Declares && !each.IsLocal() {
				each.Span.End = part.Start + strings.LastIndex(d.file.Text[part.Start:d.end], "\n}") + len("\n}")
				each.Span.End = max(each.Span.End, part.End)
			}
		}
	}
}

func (d *goDeclaration) lowerBody(part *facts.Part, word string) {
	d.head.Lowered()
	g := &goBuilder{builder: builder{file: d.file, part: part, scope: cmp.Or(d.inner, d.file.Top)}}
	g.open(facts.BlockScope, nil)
	if d.inner != nil {
		for _, declaration := range g.parse(packageClause+"func _(){", part.Start, "", word).Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Body != nil {
				g.statements(f.Body.List)
			} else {
				g.declaration(declaration) // after a brace too many
			}
		}
		return
	}
	// A table's rows need its type, so its head is read again, and then left out.
	g.part = &facts.Part{Span: syntax.Span{Start: d.head.Start, End: part.End}}
	for _, declaration := range g.parse(packageClause, d.head.Start, "", word).Decls {
		g.declaration(declaration)
	}
	part.Names = slices.DeleteFunc(g.part.Names, func(e *expr) bool { return e.At < part.Start })
	part.Decls = slices.DeleteFunc(g.part.Decls, func(each *decl) bool { return each.At < part.Start })
}

// parse returns as much as could be made of the text from an offset to the
// part's end. If word is not empty, it leaves out what cannot bear on that.
func (g *goBuilder) parse(prefix string, from int, suffix, word string) *ast.File {
	text := g.file.Text[from:g.part.End]
	source := append(append(append(make([]byte, 0, len(prefix)+len(text)+len(suffix)), prefix...), text...), suffix...)
	if word != "" {
		blankAround(word, text, source[len(prefix):])
	}
	parsed, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution|parser.AllErrors)
	g.shift = from - len(prefix) - 1
	return parsed
}

func (g *goBuilder) offset(pos token.Pos) int {
	return min(max(int(pos)+g.shift, g.part.Start), g.part.End)
}

func (g *goBuilder) span(n ast.Node) syntax.Span {
	return syntax.Span{Start: g.offset(n.Pos()), End: g.offset(n.End())}
}

var versionOrAffix = regexp.MustCompile(`[./]v\d+$|[.-]go$`)

func (g *goBuilder) importSpec(spec *ast.ImportSpec) {
	spelt := strings.Trim(spec.Path.Value, "\"`")
	name, at := path.Base(spelt), g.offset(spec.Path.End())-1
	if strings.ContainsAny(name, ".-0123456789") {
		name = path.Base(versionOrAffix.ReplaceAllString(spelt, ""))
		name = name[strings.LastIndexAny(name, "-.")+1:]
	}
	at = max(at-len(name), 0)
	if spec.Name != nil {
		name, at = spec.Name.Name, g.offset(spec.Name.Pos())
	}
	if name == "." {
		g.scope.Wildcards = append(g.scope.Wildcards, g.module(spelt))
	} else if name != "_" {
		g.declareIn(g.scope, name, at, facts.Import, g.span(spec)).Type = g.module(spelt)
	}
}

// declareIdent leaves the top scope alone, since parts are lowered at any time. The package finds those names by File.Declared.
func (g *goBuilder) declareIdent(name *ast.Ident, kind facts.Kind, whole ast.Node) *decl {
	d := g.nameless(kind, g.span(whole))
	if name == nil || name.Name == "_" {
		return d
	}
	d.Name, d.At = name.Name, g.offset(name.Pos())
	g.part.Decls = append(g.part.Decls, d)
	if g.scope != g.file.Top {
		g.scope.Add(d)
	}
	return d
}

func (g *goBuilder) declaration(declaration ast.Decl) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		g.funcDecl(d)
	case *ast.GenDecl:
		var last *expr // a constant with no value repeats the one before
		for _, spec := range d.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				g.typeSpec(spec)
			case *ast.ValueSpec:
				if spec.Type != nil || len(spec.Values) > 0 {
					last = g.expr(spec.Type)
				}
				g.define(spec.Names, spec, last, g.valuesFor(len(spec.Names), spec.Values))
			}
		}
	}
}

func (g *goBuilder) define(names []*ast.Ident, whole ast.Node, typ *expr, values []*expr) {
	for at, name := range names {
		d := g.declareIdent(name, facts.Variable, whole)
		d.Type = typ
		if g.assign(d, values[at], d.Span.End); d.IsLocal() {
			d.From = d.Span.End
		}
	}
}

// valuesFor returns one value for each of count names.
func (g *goBuilder) valuesFor(count int, written []ast.Expr) []*expr {
	given, values := g.list(written), make([]*expr, count)
	copy(values, given)
	if len(given) == 1 && count > 1 {
		if _, isCall := ast.Unparen(written[0]).(*ast.CallExpr); isCall {
			for at := range values {
				values[at] = nth(given[0], at)
			}
		}
	}
	return values
}

func (g *goBuilder) funcDecl(f *ast.FuncDecl) {
	lower := func() {
		d := g.declareIdent(f.Name, facts.Function, f)
		g.inFunction(d, func() {
			if f.Recv != nil && len(f.Recv.List) > 0 {
				for _, name := range f.Recv.List[0].Names {
					g.declareIdent(name, facts.Param, f.Recv.List[0]).Type = g.self.Receiver
				}
			}
			g.signature(d, f.Type)
			g.lastFunction = g.scope
			if f.Body != nil {
				g.statements(f.Body.List)
			}
		})
	}
	if f.Recv == nil || len(f.Recv.List) == 0 {
		lower()
		return
	}
	extension := g.nameless(facts.Extension, g.span(f))
	g.inType(extension, func() {
		receiver := ast.Unparen(f.Recv.List[0].Type)
		if pointer, ok := receiver.(*ast.StarExpr); ok {
			receiver = pointer.X
		}
		var params []ast.Expr
		switch generic := receiver.(type) {
		case *ast.IndexExpr:
			params = []ast.Expr{generic.Index}
		case *ast.IndexListExpr:
			params = generic.Indices
		}
		for _, param := range params {
			name, _ := param.(*ast.Ident)
			extension.TypeParams = append(extension.TypeParams, g.declareIdent(name, facts.TypeParam, param))
		}
		extension.Receiver = g.expr(receiver)
	}, lower)
}

func fieldsOf(list *ast.FieldList) []*ast.Field {
	if list == nil {
		return nil
	}
	return list.List
}

// namesOf gives a field with no name one that is nil.
func namesOf(field *ast.Field) []*ast.Ident {
	if len(field.Names) == 0 {
		return []*ast.Ident{nil}
	}
	return field.Names
}

func (g *goBuilder) typeParams(owner *decl, list *ast.FieldList) {
	for _, field := range fieldsOf(list) {
		bound := g.expr(field.Type)
		for _, name := range field.Names {
			d := g.declareIdent(name, facts.TypeParam, field)
			d.Supers, owner.TypeParams = []*expr{bound}, append(owner.TypeParams, d)
		}
	}
}

func (g *goBuilder) signature(d *decl, f *ast.FuncType) {
	g.typeParams(d, f.TypeParams)
	var results []*expr
	for at, field := range append(fieldsOf(f.Params), fieldsOf(f.Results)...) {
		typ := g.expr(field.Type)
		for _, name := range namesOf(field) {
			param := g.declareIdent(name, facts.Param, field)
			_, isVariadic := field.Type.(*ast.Ellipsis)
			// In f(url *url.URL), the type does not see the parameter.
			param.Type, param.From, param.Flags = typ, g.offset(f.End()), flagIf(isVariadic, facts.Variadic)
			if at < len(fieldsOf(f.Params)) {
				d.Params = append(d.Params, param)
			} else {
				results = append(results, typ)
			}
		}
	}
	if len(results) == 1 {
		d.Type = results[0]
	} else if len(results) > 1 {
		d.Type = tuple(results)
	}
}

func (g *goBuilder) typeSpec(spec *ast.TypeSpec) {
	d := g.declareIdent(spec.Name, facts.Class, spec)
	g.inType(d, func() { g.typeParams(d, spec.TypeParams) }, func() {
		switch {
		case g.typeBody(d, spec.Type):
		case spec.Assign.IsValid():
			d.Kind, d.Type = facts.Alias, g.expr(spec.Type)
		default:
			d.Supers = []*expr{g.expr(spec.Type)}
		}
	})
}

// typeBody lowers the members of a struct or an interface, and reports whether typ is one.
func (g *goBuilder) typeBody(d *decl, typ ast.Expr) bool {
	switch typ := typ.(type) {
	case *ast.StructType:
		for _, field := range fieldsOf(typ.Fields) {
			fieldType := g.expr(field.Type)
			for _, name := range field.Names {
				g.declareIdent(name, facts.Variable, field).Type = fieldType
			}
			if head := fieldType.Head(); len(field.Names) == 0 && fieldType != nil {
				if d.Supers = append(d.Supers, fieldType); head != nil {
					g.declareIn(g.scope, head.Name, head.At, facts.Variable, g.span(field)).Type = fieldType
				}
			}
		}
	case *ast.InterfaceType:
		d.Kind = facts.Interface
		for _, field := range fieldsOf(typ.Methods) {
			if signature, ok := field.Type.(*ast.FuncType); ok && len(field.Names) > 0 {
				method := g.declareIdent(field.Names[0], facts.Function, field)
				method.Flags = facts.Abstract
				g.inFunction(method, func() { g.signature(method, signature) })
			} else {
				d.Supers = append(d.Supers, g.expr(field.Type))
			}
		}
	default:
		return false
	}
	return true
}
