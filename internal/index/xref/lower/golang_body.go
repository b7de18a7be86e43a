package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"isolate-ls/internal/index/xref/facts"
)

func (g *goBuilder) statements(list []ast.Stmt) {
	for _, statement := range list {
		g.statement(statement)
	}
}

func (g *goBuilder) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case nil, *ast.BranchStmt:
	case *ast.LabeledStmt:
		g.statement(s.Stmt)
	case *ast.DeclStmt:
		g.declaration(s.Decl)
	case *ast.AssignStmt:
		g.assignment(s)
	case *ast.RangeStmt:
		g.rangeLoop(s)
	case *ast.TypeSwitchStmt:
		g.typeSwitch(s)
	case *ast.BlockStmt, *ast.IfStmt, *ast.ForStmt, *ast.SwitchStmt, *ast.CaseClause, *ast.CommClause:
		g.open(facts.BlockScope, nil)
		g.lookInto(s)
		g.close()
	default:
		g.lookInto(s)
	}
}

// lookInto lowers a node's statements and expressions.
func (g *goBuilder) lookInto(parent ast.Node) {
	ast.Inspect(parent, func(n ast.Node) bool {
		if n == parent {
			return true
		}
		switch n := n.(type) {
		case ast.Stmt:
			g.statement(n)
		case ast.Expr:
			g.expr(n)
		}
		return false
	})
}

func (g *goBuilder) assignment(s *ast.AssignStmt) {
	values := g.valuesFor(len(s.Lhs), s.Rhs)
	for at, left := range s.Lhs {
		if name, ok := left.(*ast.Ident); ok && s.Tok == token.DEFINE && len(g.scope.Named(name.Name)) == 0 {
			g.define([]*ast.Ident{name}, s, nil, values[at:])
		} else {
			g.expr(left)
		}
	}
}

func (g *goBuilder) rangeLoop(s *ast.RangeStmt) {
	ranged := g.expr(s.X)
	g.open(facts.BlockScope, nil)
	yield := &expr{Op: facts.Parameter, X: ranged}
	for at, left := range []ast.Expr{s.Key, s.Value} {
		if name, ok := left.(*ast.Ident); ok && s.Tok == token.DEFINE {
			d := g.declareIdent(name, facts.Variable, name)
			d.From = g.offset(s.X.End())
			g.assign(d, firstOf(g.implied(ranged, []string{facts.Key, facts.Item}[at]), &expr{Op: facts.Parameter, X: yield, N: at}), d.From)
		} else {
			g.expr(left)
		}
	}
	g.statement(s.Body)
	g.close()
}

func (g *goBuilder) typeSwitch(s *ast.TypeSwitchStmt) {
	g.open(facts.BlockScope, nil)
	defer g.close()
	g.statement(s.Init)
	assignment, binds := s.Assign.(*ast.AssignStmt)
	if !binds || len(assignment.Lhs) == 0 || len(assignment.Rhs) == 0 {
		g.statement(s.Assign)
		g.statement(s.Body)
		return
	}
	name, _ := assignment.Lhs[0].(*ast.Ident)
	subject := g.expr(assignment.Rhs[0])
	for _, each := range s.Body.List {
		if clause, ok := each.(*ast.CaseClause); ok {
			var typ *expr
			if cases := g.list(clause.List); len(cases) == 1 {
				typ = cases[0]
			}
			g.open(facts.BlockScope, nil)
			g.define([]*ast.Ident{name}, assignment, typ, []*expr{subject})
			g.statement(&ast.BlockStmt{List: clause.Body})
			g.close()
		}
	}
}

func (g *goBuilder) list(written []ast.Expr) []*expr {
	all := make([]*expr, len(written))
	for at, e := range written {
		all[at] = g.expr(e)
	}
	return all
}

// expr lowers a value or a type. A pointer is taken for what it points to.
func (g *goBuilder) expr(written ast.Expr) *expr {
	switch e := written.(type) {
	case nil:
	case *ast.Ident:
		return g.ident(e)
	case *ast.SelectorExpr:
		return g.selected(g.expr(e.X), e.Sel)
	case *ast.CallExpr:
		return g.callExpr(e)
	case *ast.ParenExpr:
		return g.expr(e.X)
	case *ast.StarExpr:
		return g.expr(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.ARROW {
			return g.implied(g.expr(e.X), facts.Key)
		}
		return g.expr(e.X)
	case *ast.BinaryExpr:
		return firstOf(g.expr(e.X), g.expr(e.Y))
	case *ast.SliceExpr:
		return g.list([]ast.Expr{e.X, e.Low, e.High, e.Max})[0]
	case *ast.IndexExpr:
		return indexed(g.expr(e.X), g.expr(e.Index))
	case *ast.IndexListExpr:
		return indexed(g.expr(e.X), g.list(e.Indices)...)
	case *ast.TypeAssertExpr:
		if value := g.expr(e.X); e.Type == nil {
			return value
		}
		return instanceOf(g.expr(e.Type))
	case *ast.CompositeLit:
		return g.composite(e, nil)
	case *ast.FuncLit:
		d := g.nameless(facts.Function, g.span(e))
		return g.inFunction(d, func() {
			g.signature(d, e.Type)
			g.statements(e.Body.List)
		})
	case *ast.FuncType:
		d := g.nameless(facts.Function, g.span(e))
		return g.inFunction(d, func() { g.signature(d, e) })
	case *ast.StructType, *ast.InterfaceType:
		d := g.nameless(facts.Class, g.span(e))
		return literal(g.inType(d, nil, func() { g.typeBody(d, e) }))
	case *ast.ArrayType:
		g.expr(e.Len)
		return g.generic("slice", g.expr(e.Elt))
	case *ast.Ellipsis:
		return g.generic("slice", g.expr(e.Elt))
	case *ast.MapType:
		return g.generic("map", g.expr(e.Key), g.expr(e.Value))
	case *ast.ChanType:
		return g.generic("chan", g.expr(e.Value))
	case *ast.BasicLit:
	default:
		g.lookInto(e)
	}
	return nil
}

func (g *goBuilder) ident(name *ast.Ident) *expr {
	if name.Name == "_" {
		return nil
	}
	e := g.use(facts.Name, nil, name.Name, g.offset(name.Pos()))
	// Nearly every file has these words, and next to no package declares them anew.
	if predeclared := types.Universe.Lookup(name.Name); predeclared != nil && g.declared(name.Name) == nil {
		if _, isFunction := predeclared.(*types.Builtin); !isFunction {
			e.Op = facts.Builtin
		}
	}
	return e
}

func (g *goBuilder) selected(x *expr, name *ast.Ident) *expr {
	if name.Name == "_" { // what the parser puts for a missing name
		return nil
	}
	return g.use(facts.Member, x, name.Name, g.offset(name.Pos()))
}

func (g *goBuilder) callExpr(e *ast.CallExpr) *expr {
	callee, args := g.expr(e.Fun), g.list(e.Args)
	result := call(callee, args)
	if name, ok := e.Fun.(*ast.Ident); ok && len(args) > 0 {
		switch name.Name {
		case "make", "new":
			return instanceOf(args[0])
		case "append", "min", "max":
			return args[0]
		}
	}
	return result
}

// composite lowers a literal. One with no type of its own is the value implied.
func (g *goBuilder) composite(e *ast.CompositeLit, implied *expr) *expr {
	value := implied
	if e.Type != nil {
		value = instanceOf(g.expr(e.Type))
	}
	_, isMap := e.Type.(*ast.MapType)
	_, isArray := e.Type.(*ast.ArrayType)
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if name, ok := pair.Key.(*ast.Ident); ok && !isMap && !isArray {
				g.selected(value, name)
			} else {
				g.expr(pair.Key)
			}
			element = pair.Value
		}
		if inner, ok := element.(*ast.CompositeLit); ok {
			g.composite(inner, g.elementOf(value))
		} else {
			g.expr(element)
		}
	}
	return value
}
