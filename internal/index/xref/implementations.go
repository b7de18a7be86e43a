package xref

import (
	"context"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref/facts"
)

// Implementations returns the subtypes of a type, or the methods that override
// or implement a method, and how many files that may hold more were left unread.
func (g *Graph) Implementations(ctx context.Context, of index.Definition, options Options) ([]index.Definition, int, error) {
	d := g.declOf(ctx, of)
	if d == nil {
		return nil, 0, ctx.Err()
	}
	found, unread := g.implementations(ctx, d, options)
	definitions, err := g.definitions(ctx, found)
	return definitions, unread, err
}

func (g *Graph) implementations(ctx context.Context, d *facts.Decl, options Options) ([]*facts.Decl, int) {
	switch {
	case d.Kind == facts.Class && !d.File().Rules.Structural || d.Kind == facts.Interface:
		return g.subtypes(ctx, d, options)
	case canBeOverridden(d):
		return g.overriders(ctx, d, options)
	}
	return nil, 0
}

// overriders returns the members that override or implement base.
func (g *Graph) overriders(ctx context.Context, base *facts.Decl, options Options) ([]*facts.Decl, int) {
	files, unread := g.declarers(ctx, base.Name, base.Owner().Label(), base.File().Path, options)
	return gather(ctx, files, func(file *facts.File) []*facts.Decl {
		r := g.resolverWith(ctx, options)
		return slices.DeleteFunc(file.Declared(base.Name, facts.AnyReceiver), func(d *facts.Decl) bool {
			return d.Has(facts.Prototype) && !d.Has(facts.Abstract) || !r.Overrides(d, base)
		})
	}), unread
}

// Overridden returns the methods that a method overrides or implements, nearest
// first, or else the prototypes that declare a function.
func (g *Graph) Overridden(ctx context.Context, method index.Definition, options Options) ([]index.Definition, error) {
	d := g.declOf(ctx, method)
	if d == nil {
		return nil, ctx.Err()
	}
	r, rules := g.resolverWith(ctx, options), d.File().Rules
	var candidates []*facts.Decl
	switch owner := d.Owner(); {
	case rules.Modules == facts.Headers && !d.Has(facts.Prototype) && (owner == nil || owner.Kind == facts.Extension):
		files, _ := g.declarers(ctx, d.Name, "", d.File().Path, options)
		for _, file := range files {
			candidates = append(candidates, slices.DeleteFunc(file.Declared(d.Name, facts.AnyReceiver), func(other *facts.Decl) bool {
				return !other.Has(facts.Prototype) || other.Qualified() != d.Qualified() || file != d.File() && (d.Has(facts.Private) || other.Has(facts.Private))
			})...)
		}
		return g.definitions(ctx, candidates)
	case owner == nil:
	case rules.Structural: // no type names the interfaces that it implements
		interfaces := g.files.Naming(ctx, "interface").All
		paths := slices.DeleteFunc(g.holders(ctx, d.Name, d.File().Path, options.Scope), func(path string) bool {
			number, _ := g.view.FileNumber(path)
			return !interfaces.Test(uint(number))
		})
		files, _ := g.read(ctx, paths, options.MaxFiles, func(text string) bool { return mayBeInInterface(text, d.Name) })
		for _, file := range files {
			candidates = append(candidates, file.Declared(d.Name, facts.AnyReceiver)...)
		}
	default:
		for _, super := range r.Supertypes(owner) {
			candidates = append(candidates, super.Members.Named(d.Name)...)
		}
	}
	return g.definitions(ctx, slices.DeleteFunc(candidates, func(base *facts.Decl) bool { return !canBeOverridden(base) || !r.Overrides(d, base) }))
}

// mayBeInInterface reports whether a name starts a line or a pair of braces, as a Go interface's method does.
func mayBeInInterface(text, name string) bool {
	for at := range facts.Occurrences(text, name) {
		if strings.HasPrefix(text[at+len(name):], "(") && (strings.HasSuffix(text[:at], "\t") || strings.HasSuffix(text[:at], "{ ")) {
			return true
		}
	}
	return false
}

// maxSubtypes bounds the types whose own subtypes are looked for.
const maxSubtypes = 200

// subtypes follows the names of base and of each subtype found. In Go it starts from the types that have one of the methods, too.
func (g *Graph) subtypes(ctx context.Context, base *facts.Decl, options Options) (found []*facts.Decl, unread int) {
	r := g.resolver(ctx)
	queue := []*facts.Decl{base}
	if base.File().Rules.Structural {
		var owners []*facts.Decl
		owners, unread = g.ownersOfRarestMethod(ctx, base, options)
		queue = append(queue, owners...)
	}
	room := options.MaxFiles
	for at := 0; at < len(queue) && ctx.Err() == nil; at++ {
		t := queue[at]
		if t != base && r.Implements(t, base) && options.Scope.Contains(t.File().Path) {
			found = append(found, t)
		}
		if t.Name == "" || at >= maxSubtypes {
			continue
		}
		if options.MaxFiles > 0 && room <= 0 {
			unread++
			continue
		}
		extends := func(text string) bool { return mayExtend(text, t.Name, base.File().Rules) }
		files, left := g.read(ctx, g.holders(ctx, t.Name, t.File().Path, g.reachOf(t, nil)), room, extends)
		if unread += left; options.MaxFiles > 0 {
			room -= len(files)
		}
		for _, file := range files {
			for part := range file.Mentioning(t.Name, extends) {
				for _, d := range typesIn(part) {
					if !slices.Contains(queue, d) && slices.Contains(r.Supertypes(d), t) {
						queue = append(queue, d)
					}
				}
			}
		}
	}
	if base.File().Rules.Structural { // any interface with the same methods fits, and says little
		found = slices.DeleteFunc(found, func(d *facts.Decl) bool { return d.Kind == facts.Interface && !slices.Contains(r.Supertypes(d), base) })
	}
	return found, unread
}

// typesIn returns a part's types that have supertypes. Nameless ones are known by their members.
func typesIn(part *facts.Part) (types []*facts.Decl) {
	for _, d := range part.Decls {
		if owner := d.Owner(); owner != nil && owner.Name == "" && owner.Kind != facts.Extension {
			d = owner
		}
		isType := d.Kind == facts.Class || d.Kind == facts.Interface || d.Kind == facts.Extension
		if isType && (len(d.Supers) > 0 || d.Context != nil && d.Holder != nil) && !slices.Contains(types, d) {
			types = append(types, d)
		}
	}
	return types
}

// mayExtend spares the parse of a Go file that embeds no such type, and of a Rust file with no such impl or bound.
func mayExtend(text, name string, rules *facts.Rules) bool {
	for at := range facts.Occurrences(text, name) {
		before := strings.TrimSpace(text[strings.LastIndexByte(text[:at], '\n')+1 : at])
		after, _, _ := strings.Cut(text[at+len(name):], "\n")
		switch rules.Modules {
		case facts.GoPackages:
			if _, inBraces, ok := strings.Cut(before, "{"); ok {
				before = strings.TrimSpace(inBraces)
			}
			if after = strings.TrimSpace(after); !strings.ContainsAny(before, " \t(&/") && (after == "" || strings.ContainsAny(after[:1], "/`[};")) {
				return true
			}
		case facts.Crates:
			if strings.Contains(before, "impl") || strings.Contains(before, "trait ") {
				return true
			}
		default:
			return true
		}
	}
	return false
}

// ownersOfRarestMethod returns the types that declare the method of an interface that the fewest files do.
func (g *Graph) ownersOfRarestMethod(ctx context.Context, base *facts.Decl, options Options) ([]*facts.Decl, int) {
	methods := g.resolver(ctx).MethodsOf(base)
	if len(methods) == 0 {
		return nil, 0
	}
	rarest := slices.MinFunc(methods, func(a, b *facts.Decl) int {
		return int(g.files.Naming(ctx, a.Name).Declaring.Count()) - int(g.files.Naming(ctx, b.Name).Declaring.Count())
	})
	files, unread := g.declarers(ctx, rarest.Name, base.Name, base.File().Path, Options{MaxFiles: options.MaxFiles})
	owners := gather(ctx, files, func(file *facts.File) (owners []*facts.Decl) {
		r := g.resolver(ctx)
		for _, d := range file.Declared(rarest.Name, facts.AnyReceiver) {
			if owner := r.TypeOwning(d); owner != nil && owner != base && d.Kind == facts.Function {
				owners = append(owners, owner)
			}
		}
		return owners
	})
	seen := map[*facts.Decl]bool{}
	return slices.DeleteFunc(owners, func(d *facts.Decl) bool {
		repeated := seen[d]
		seen[d] = true
		return repeated
	}), unread
}
