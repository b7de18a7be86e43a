package xref

import (
	"cmp"
	"context"
	"go/token"
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/index/xref/resolve"
)

// References returns the calls, implementations and other uses of a definition,
// and how many files that may hold more were left unread. What is resolved
// comes before guesses, calls before other uses, and source before tests.
func (g *Graph) References(ctx context.Context, to index.Definition, options Options) (references []Reference, unread int, err error) {
	target := g.declOf(ctx, to)
	if target == nil {
		return g.spellings(ctx, to, options)
	}
	search := referenceSearch{Graph: g, ctx: ctx, options: options, targets: g.resolver(ctx).ResolveDecl(target).Decls}
	if len(search.targets) == 0 {
		return nil, 0, ctx.Err()
	}
	if target.Kind == facts.Import {
		target = search.targets[0]
	}
	search.target = target
	references, unread = search.run()
	implementations, left := g.implementations(ctx, target, options)
	for _, d := range implementations {
		references = append(references, g.referenceTo(d, Implementation, Resolved))
	}
	slices.SortStableFunc(references, func(a, b Reference) int { return cmp.Compare(rank(a), rank(b)) })
	return references, max(unread, left), ctx.Err()
}

func rank(reference Reference) int {
	order := 2 * slices.Index([]Relation{Call, Dispatch, Implementation, Use}, reference.Relation)
	if reference.Test {
		order++
	}
	if reference.Basis == ByName {
		order += 8
	}
	return order
}

// reachOf returns the part of scope from which a declaration can be named.
func (g *Graph) reachOf(d *facts.Decl, scope index.Scope) index.Scope {
	file := d.File()
	reach := file.Path
	switch {
	case d.IsLocal() && !d.IsType() && !file.Rules.Dynamic || d.Kind == facts.Param || d.Has(facts.Private) && d.Members == nil:
	case file.Rules.Modules == facts.GoPackages && !token.IsExported(d.Name) && d.Kind != facts.Namespace && strings.Contains(file.Path, "/"):
		reach = path.Dir(file.Path)
	default:
		return scope
	}
	if scope.Contains(reach) {
		return index.Scope{reach}
	}
	return scope
}

// A referenceSearch reads each file that spells the target's name, or a name that an import gives it.
type referenceSearch struct {
	*Graph
	ctx     context.Context
	options Options
	// targets is the target with its prototypes or its bodies.
	target  *facts.Decl
	targets []*facts.Decl
}

// A finding is a reference, or another name for the target.
type finding struct {
	Reference
	alias *facts.Decl
}

// A spelling is a name to look for, and where. It counts only in a file that also has the word beside, if there is one.
type spelling struct {
	name, beside string
	scope        index.Scope
}

func (s *referenceSearch) run() (references []Reference, unread int) {
	const maxAliases = 24
	queue := []spelling{{name: s.target.Name, scope: s.reachOf(s.target, s.options.Scope)}}
	if owner := s.target.Owner(); s.target.Has(facts.Constructor) && owner != nil && owner.Label() != s.target.Name {
		s.targets, queue = append(s.targets, owner), append(queue, spelling{name: owner.Label(), scope: s.options.Scope})
	} else if s.target.Has(facts.Constructor) { // another constructor calls it by a keyword
		queue = append(queue, spelling{"this", s.target.Name, s.options.Scope}, spelling{"super", s.target.Name, s.options.Scope})
	}
	queue = append(queue, s.defaultImports()...)
	type place struct {
		path string
		at   int
	}
	seen := map[place]bool{}
	for at := 0; at < min(len(queue), maxAliases); at++ { //nolint:intrange // The queue grows.
		next := queue[at]
		files, left := s.read(s.ctx, s.holders(s.ctx, cmp.Or(next.beside, next.name), s.target.File().Path, next.scope), s.options.MaxFiles, func(text string) bool { return facts.HasWord(text, next.name) })
		unread += left
		for _, found := range gather(s.ctx, files, func(file *facts.File) []finding { return s.inFile(file, next.name) }) {
			if found.alias != nil {
				queue = s.withAlias(queue, found.alias)
			} else if here := (place{found.Document.Path, found.At.Start}); !seen[here] && (at == 0 || found.Basis == Resolved) {
				seen[here], references = true, append(references, found.Reference)
			}
		}
	}
	return references, unread
}

// withAlias adds an alias to the names to look for: everywhere if other files can import it, and else in its own.
func (s *referenceSearch) withAlias(queue []spelling, alias *facts.Decl) []spelling {
	next := spelling{name: alias.Name, scope: s.options.Scope}
	if file := alias.File(); file.Rules.Modules == facts.NodeModules && alias.Scope == file.Top || file.Rules.Overloads {
		next.scope = index.Scope{file.Path}
	}
	if slices.ContainsFunc(queue, func(old spelling) bool { return old.name == next.name && old.scope.Contains(alias.File().Path) }) {
		return queue
	}
	return append(queue, next)
}

// defaultImports returns the names under which other files import the target, if it is a module's default export.
func (s *referenceSearch) defaultImports() (queue []spelling) {
	file, r := s.target.File(), s.resolver(s.ctx)
	exports := file.Module.Members
	if !slices.ContainsFunc(slices.Concat(exports.Named(facts.DefaultExport), exports.Named(facts.WholeExport)), func(d *facts.Decl) bool { return s.isMeant(r.ResolveDecl(d)) }) {
		return nil
	}
	stem := file.Module.Name
	if stem == "index" {
		stem = path.Base(path.Dir(file.Path))
	}
	files, _ := s.read(s.ctx, s.holders(s.ctx, stem, file.Path, s.options.Scope), s.options.MaxFiles, func(text string) bool { return strings.Contains(text, "/"+stem) })
	for _, importer := range files {
		for _, d := range importer.Parts[0].Decls {
			if d.Kind == facts.Import && d.Name != s.target.Name && importsWhole(d.Type) && s.isMeant(r.ResolveDecl(d)) {
				queue = s.withAlias(queue, d)
			}
		}
	}
	return queue
}

func importsWhole(e *facts.Expr) bool {
	return e != nil && (e.Name == facts.DefaultExport || e.Name == facts.WholeExport || e.Op == facts.Name && importsWhole(e.X))
}

func (s *referenceSearch) isMeant(meaning resolve.Meaning) bool {
	return slices.ContainsFunc(meaning.Decls, func(d *facts.Decl) bool {
		return slices.Contains(s.targets, d) || d.Has(facts.Constructor) && d.Name == s.target.Name && s.target.IsType() && d.Owner().Label() == s.target.Name
	})
}

// inFile has a resolver of its own, so that its answers do not depend on the order in which files are read.
func (s *referenceSearch) inFile(file *facts.File, name string) (found []finding) {
	r := s.resolverWith(s.ctx, s.options)
	parts := file.Using(name)
	if file == s.target.File() { // the target may be a local
		parts = file.Mentioning(name, nil)
	}
	for part := range parts {
		first := len(found)
		for _, use := range part.Names {
			if use.Name != name {
				continue
			}
			if relation, basis, ok := s.relate(r, use); ok {
				found = append(found, finding{Reference: s.reference(use.Scope, nameSpan(use.At, name), relation, basis)})
			}
		}
		slices.SortStableFunc(found[first:], func(a, b finding) int { return a.At.Start - b.At.Start })
		for _, d := range part.Decls {
			if d.Kind == facts.Import && d.Name != name && d.Type.LastName() == name && s.isMeant(r.ResolveDecl(d)) {
				found = append(found, finding{alias: d})
			}
		}
	}
	return found
}

// relate says what a use of the target's spelling is to the target, if anything.
func (s *referenceSearch) relate(r *resolve.Resolver, use *facts.Expr) (Relation, Basis, bool) {
	relation := relationOf(use)
	switch meaning := r.Resolve(use); {
	case s.isMeant(meaning):
		return relation, basisOf(meaning.Guess), use.Call != nil || !s.target.Has(facts.Constructor)
	case len(meaning.Decls) > 0:
		isExact := use.X != nil && use.X.Op == facts.Super
		return Dispatch, basisOf(meaning.Guess), use.Call != nil && !isExact && slices.ContainsFunc(meaning.Decls, func(base *facts.Decl) bool {
			return canBeOverridden(base) && r.Overrides(s.target, base) && r.MayReceive(use, s.target)
		})
	case meaning.Outside != nil:
		return "", "", false
	}
	return relation, ByName, mayMean(use, s.target) && (s.options.AnySignature || resolve.Takes(s.target, use.Call))
}

// Mentions reports whether a file may refer to a definition. It is false only if every use of its name there means something else.
func (g *Graph) Mentions(ctx context.Context, path string, to index.Definition) bool {
	target, file := g.declOf(ctx, to), g.files.File(ctx, path)
	if target == nil || file == nil {
		return true
	}
	search := referenceSearch{Graph: g, ctx: ctx, target: target, targets: g.resolver(ctx).ResolveDecl(target).Decls}
	return len(search.inFile(file, target.Name)) > 0
}

// spellings serves a definition that was removed, or that no front end saw. Each use of its name that means nothing else is a guess.
func (g *Graph) spellings(ctx context.Context, to index.Definition, options Options) ([]Reference, int, error) {
	if to.Kind.Prose() {
		return nil, 0, ctx.Err()
	}
	files, unread := g.read(ctx, g.holders(ctx, to.Name, to.Source.Path, options.Scope), options.MaxFiles, func(text string) bool { return facts.HasWord(text, to.Name) })
	references := gather(ctx, files, func(file *facts.File) (found []Reference) {
		r := g.resolver(ctx)
		for part := range file.Using(to.Name) {
			for _, use := range part.Names {
				if use.Name == to.Name && isDangling(r.Resolve(use), use, to) {
					found = append(found, g.reference(use.Scope, nameSpan(use.At, use.Name), relationOf(use), ByName))
				}
			}
		}
		return found
	})
	slices.SortStableFunc(references, func(a, b Reference) int { return cmp.Compare(rank(a), rank(b)) })
	return references, unread, ctx.Err()
}

// isDangling reports whether a use may have meant a definition that is not there. A name that nothing declares passes for one from outside.
func isDangling(meaning resolve.Meaning, use *facts.Expr, missing index.Definition) bool {
	file := use.Scope.File
	switch {
	case len(meaning.Decls) > 0:
		return meaning.Guess
	case use.Op != facts.Member:
		inReach := file.Rules.Modules != facts.GoPackages || path.Dir(file.Path) == path.Dir(missing.Source.Path)
		return inReach && (missing.Owner == "" || file.Rules.ImplicitSelf) && (meaning.Outside == nil || meaning.Outside.Module == "" || file.Rules.Overloads)
	}
	return meaning.Outside == nil || meaning.Outside.Module == "" && (file.Rules.Overloads || file.Rules.Modules == facts.Crates)
}

func relationOf(use *facts.Expr) Relation {
	if use.Call != nil {
		return Call
	}
	return Use
}
