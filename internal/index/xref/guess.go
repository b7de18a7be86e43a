package xref

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/index/xref/resolve"
	"isolate-ls/internal/lang"
)

// guess answers by spelling where resolving gave nothing, and reports whether it left files unread.
func (g *Graph) guess(ctx context.Context, r *resolve.Resolver, use *facts.Expr) (resolve.Meaning, bool) {
	from := use.Scope.File
	files, unread := g.declarers(ctx, use.Name, "", from.Path, Options{MaxFiles: filesForTargets})
	var found []*facts.Decl
	for _, file := range files {
		for _, d := range file.Declared(use.Name, facts.AnyReceiver) {
			if mayMean(use, d) && (!from.Rules.Overloads || resolve.Takes(d, use.Call)) {
				found = append(found, d)
			}
		}
	}
	outside := &Outside{Name: use.Name}
	if len(found) == 0 {
		return resolve.Meaning{Outside: outside, Guess: unread > 0 || from.Rules.Shallow}, false
	}
	points := map[*facts.Decl]int{}
	for _, d := range found {
		points[d] = g.likelihood(use, d)
	}
	slices.SortStableFunc(found, func(a, b *facts.Decl) int { return cmp.Compare(points[b], points[a]) })
	// Far more calls of append or get go to the language's own types than to a namesake here.
	if use.Op == facts.Member && points[found[0]] < namedLikeOwner && r.IsStandardMember(from.Rules, use.Name) {
		return resolve.Meaning{Outside: outside, Guess: true}, false
	}
	return resolve.Meaning{Decls: found, Guess: true}, unread > 0
}

// mayMean reports whether a name that could not be resolved may stand for a declaration of its spelling.
func mayMean(use *facts.Expr, d *facts.Decl) bool {
	from := use.Scope.File
	switch {
	case d.Kind == facts.Import || d.IsLocal() || !d.Fits(use.Role) || d.Has(facts.Private) && d.File() != from:
		return false
	case from.Rules.Shallow:
		return true
	case use.Op == facts.Name:
		return d.Owner() == nil || from.Rules.ImplicitSelf && from.Rules.Modules != facts.Headers
	}
	return d.Owner() != nil || from.Rules.Dynamic && d.Kind != facts.Variable || from.Rules.Modules == facts.Crates && use.Role != facts.AsFunction
}

// What speaks for a guess.
const (
	namedLikeOwner = 16
	isMember       = 8
	takesArguments = 4
	isKnownHere    = 2
	isSource       = 2
)

func (g *Graph) likelihood(use *facts.Expr, d *facts.Decl) (points int) {
	from := use.Scope.File
	add := func(holds bool, worth int) {
		if holds {
			points += worth
		}
	}
	if owner := d.Owner(); owner != nil && use.Op == facts.Member {
		const shortestTelling = 3
		receiver, name := words.Fold(use.X.LastName()), words.Fold(owner.Label())
		add(len(receiver) >= shortestTelling && name != "" && (strings.HasSuffix(name, receiver) || strings.HasSuffix(receiver, name)), namedLikeOwner)
		add(true, isMember)
		add(facts.HasWord(from.Text, owner.Label()), isKnownHere)
	}
	add(use.Call == nil || d.Kind == facts.Function && resolve.Takes(d, use.Call), takesArguments)
	add(d.File() == from, isKnownHere)
	add(g.files.Role(d.File().Path) == index.RoleSource, isSource)
	add(!d.Has(facts.Prototype), 1)
	return points
}

// holders returns the code in near's family of languages that may hold a name: source first, then the nearest.
func (g *Graph) holders(ctx context.Context, name, near string, scope index.Scope) []string {
	family := lang.Of(near).Family
	type ranked struct {
		path           string
		role, nearness int
	}
	var all []ranked
	for file := range g.files.Naming(ctx, name).All.EachSet() {
		path := g.view.Path(int(file))
		if l := lang.Of(path); l.IsCode() && (near == "" || l.Family == family) && scope.Contains(path) || path == near && scope.Contains(path) {
			all = append(all, ranked{path, int(g.view.Role(int(file))), index.Nearness(near, path)})
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int {
		if a.path == near || b.path == near {
			return b.nearness - a.nearness
		}
		return cmp.Or(a.role-b.role, b.nearness-a.nearness)
	})
	paths := make([]string, len(all))
	for at, each := range all {
		paths[at] = each.path
	}
	return paths
}

// declarers returns the files that may declare a name, and how many more were
// left unread. Under a bound, those that also hold the name beside go first.
func (g *Graph) declarers(ctx context.Context, name, beside, near string, options Options) ([]*facts.File, int) {
	paths := g.holders(ctx, name, near, options.Scope)
	if options.MaxFiles > 0 {
		declaring := g.files.Naming(ctx, name).Declaring
		related := declaring
		if beside != "" {
			related = g.files.Naming(ctx, beside).All
		}
		var tiers [4][]string
		for _, path := range paths {
			number, _ := g.view.FileNumber(path)
			tier := 2*oneIf(!declaring.Test(uint(number))) + oneIf(!related.Test(uint(number)))
			tier *= oneIf(path != near)
			tiers[tier] = append(tiers[tier], path)
		}
		paths = slices.Concat(tiers[:]...)
	}
	return g.read(ctx, paths, options.MaxFiles, func(text string) bool { return resolve.MayDeclare(text, name) })
}
