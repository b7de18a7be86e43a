// Package xref is the call graph: which definition a name means, and what
// refers to a definition. It works on demand from the few files that can
// matter, and needs no build and no installed dependencies.
//
// Package lower turns each file into the facts that package resolve reasons over.
package xref

import (
	"context"
	"errors"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/index/xref/resolve"
	"isolate-ls/internal/workspace"
)

// Basis says how a link is known. Its values are public contract.
type Basis string

// The bases.
const (
	Resolved Basis = "resolved" // by scopes, imports and types
	ByName   Basis = "name"     // by spelling alone: a guess
)

// Relation says what a reference is to its definition. Its values are public contract.
type Relation string

// The relations.
const (
	Call           Relation = "call"
	Dispatch       Relation = "dispatch" // a call through an interface or a base that may reach it
	Implementation Relation = "implementation"
	Callee         Relation = "callee"
	Use            Relation = "use" // as a value, a type or an import
)

// Reference is one place that is linked to a definition.
type Reference struct {
	Document *workspace.Document
	At       syntax.Span
	// In is the qualified name of the definition around it, and empty at the top level.
	In string
	// InAt is where the nearest definition around it that has a name is named.
	InAt     syntax.Span
	Relation Relation
	Basis    Basis
	Test     bool
}

// Options narrow a search of the workspace.
type Options struct {
	Scope index.Scope
	// MaxFiles bounds how many files are read, nearest first. With 0, all are.
	MaxFiles int
	// AnySignature also gives the calls and methods that do not fit the definition's parameters, as after a change to them.
	AnySignature bool
}

// ErrNoName says that a place is in a comment or a string, on a keyword or a blank, or not in code.
var ErrNoName = errors.New("no name stands at that place")

// Graph is the call graph of one view. It is safe for concurrent use.
type Graph struct {
	view  *index.View
	files *resolve.Workspace
}

// New returns the graph of a view. It reads nothing until it is asked.
func New(view *index.View) *Graph { return &Graph{view, &resolve.Workspace{View: view}} }

// View returns the files that the graph is of.
func (g *Graph) View() *index.View { return g.view }

func (g *Graph) resolver(ctx context.Context) *resolve.Resolver { return resolve.New(ctx, g.files) }

func (g *Graph) resolverWith(ctx context.Context, options Options) *resolve.Resolver {
	r := g.resolver(ctx)
	r.AnySignature = options.AnySignature
	return r
}

// Enclosing returns the definition that a reference stands in, or is the name of.
func (g *Graph) Enclosing(ctx context.Context, reference Reference) (index.Definition, error) {
	source, err := g.view.Source(ctx, reference.Document.Path)
	if err != nil {
		return index.Definition{}, err
	}
	return source.Enclosing(reference.At), nil
}

func basisOf(guess bool) Basis {
	if guess {
		return ByName
	}
	return Resolved
}

func nameSpan(at int, name string) syntax.Span { return syntax.Span{Start: at, End: at + len(name)} }

// reference returns one that is placed in a scope.
func (g *Graph) reference(scope *facts.Scope, at syntax.Span, relation Relation, basis Basis) Reference {
	path := scope.File.Path
	document, _ := g.view.Snapshot().Read(path) // it was read to be lowered, and the snapshot keeps it
	return Reference{document, at, scope.Qualified(), nameAround(scope), relation, basis, g.files.Role(path) == index.RoleTest || scope.InTest()}
}

func nameAround(scope *facts.Scope) syntax.Span {
	for ; scope.Parent != nil; scope = scope.Parent {
		if d := scope.Owner; d != nil && (d.Name != "" || d.Holder != nil) {
			if d.Name == "" {
				d = d.Holder
			}
			return ownName(d)
		}
	}
	return syntax.Span{}
}

// referenceTo returns one that is placed at a declaration.
func (g *Graph) referenceTo(d *facts.Decl, relation Relation, basis Basis) Reference {
	reference := g.reference(d.Scope, ownName(d), relation, basis)
	reference.In, reference.InAt = d.Qualified(), reference.At
	return reference
}

// ownName returns where a declaration is named, which is an empty span if it is not.
func ownName(d *facts.Decl) syntax.Span {
	if head := d.Receiver.Head(); d.Kind == facts.Extension && head != nil {
		return nameSpan(head.At, head.Name)
	}
	if strings.HasPrefix(d.File().Text[d.At:], d.Name) {
		return nameSpan(d.At, d.Name)
	}
	return syntax.Span{Start: d.At, End: d.At}
}

// definition returns a declaration's symbol in the outline, or makes one where the outline has none.
func (g *Graph) definition(ctx context.Context, d *facts.Decl) (index.Definition, error) {
	if d.Name == "" && d.Holder != nil {
		d = d.Holder
	}
	source, err := g.view.Source(ctx, d.File().Path)
	if err != nil {
		return index.Definition{}, err
	}
	name := ownName(d)
	for at := range source.Symbols {
		symbol := &source.Symbols[at]
		if symbol.NameAt.Start <= name.Start && name.End <= symbol.NameAt.End && name.Start < name.End && symbol.Name == d.Label() {
			return source.Definition(at), nil
		}
	}
	symbol := &syntax.Symbol{
		Name: d.Label(), Qualified: d.Qualified(), Kind: kindOf(d), Range: d.Span, NameAt: name, Signature: d.Span, Parent: -1,
		Declaration: d.Has(facts.Abstract | facts.Prototype), Test: d.Scope.InTest(),
	}
	if owner := d.Owner(); owner != nil {
		symbol.Owner = owner.Label()
	}
	symbol.Range.Start, symbol.Range.End = min(symbol.Range.Start, name.Start), max(symbol.Range.End, name.End)
	// A name in a long group is shown from its own line.
	if line := source.Line(name.Start); line > source.Line(symbol.Range.Start)+1 {
		symbol.Range.Start = source.TrimmedLine(line).Start
	}
	symbol.Signature = symbol.Range
	if end := strings.IndexByte(source.Text[name.End:symbol.Range.End], '\n'); end >= 0 {
		symbol.Signature.End = name.End + end
	}
	return index.Definition{Source: source, Symbol: symbol}, nil
}

func kindOf(d *facts.Decl) syntax.Kind {
	switch d.Kind {
	case facts.Function:
		if d.Owner() != nil {
			return syntax.Method
		}
		return syntax.Function
	case facts.Class:
		return syntax.Class
	case facts.Interface:
		return syntax.Interface
	case facts.Alias, facts.TypeParam:
		return syntax.Type
	case facts.Case:
		return syntax.Constant
	case facts.Extension:
		return syntax.Impl
	case facts.Namespace:
		return syntax.Module
	case facts.Macro:
		return syntax.Macro
	}
	return syntax.Variable
}

func (g *Graph) definitions(ctx context.Context, decls []*facts.Decl) ([]index.Definition, error) {
	var all []index.Definition
	for _, d := range decls {
		definition, err := g.definition(ctx, d)
		if err != nil {
			return nil, err
		}
		if last := len(all) - 1; last < 0 || all[last].Source != definition.Source || all[last].NameAt != definition.NameAt {
			all = append(all, definition)
		}
	}
	return all, ctx.Err()
}

// declOf returns the declaration behind a definition, or nil if the front end saw none there.
func (g *Graph) declOf(ctx context.Context, d index.Definition) *facts.Decl {
	file := g.files.File(ctx, d.Source.Path)
	if file == nil || d.Kind.Prose() || file.Text != d.Source.Text { // as on the old side of a change
		return nil
	}
	if d.Kind == syntax.Module && d.Range == file.Module.Span && d.Parent < 0 && d.NameAt.Start == 0 {
		return file.Module
	}
	var found *facts.Decl
	for part := range file.Within(d.NameAt) {
		for _, each := range part.Decls {
			// A member wins over the parameter that declares it too.
			if d.NameAt.Start <= each.At && each.At < d.NameAt.End && each.Name == d.Name && (found == nil || found.IsLocal()) {
				found = each
			}
		}
	}
	return found
}
