package xref

import (
	"context"
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/index/xref/resolve"
	"isolate-ls/internal/lang"
)

// filesForLookup bounds the files that a look-up by name parses.
const filesForLookup = 40

// Lookup returns the definitions that a name fits, source before tests. The name may
// follow its owner, module or folder, as in os.File.Close, (*File).Close or a::b. A name
// that only a re-export gives leads to the definition behind it. The list is not
// complete if more files may define the name than were read.
func (g *Graph) Lookup(ctx context.Context, qualified string, scope index.Scope) (found []index.Definition, complete bool, err error) {
	if strings.HasSuffix(qualified, ":") { // an Objective-C selector goes by its first part
		qualified, _, _ = strings.Cut(qualified, ":")
	}
	parts := strings.FieldsFunc(strings.TrimSuffix(strings.TrimSpace(qualified), "()"), func(r rune) bool { return strings.ContainsRune(`.:#/\()*& `, r) })
	if len(parts) == 0 {
		return nil, true, nil
	}
	name, qualifiers := parts[len(parts)-1], parts[:len(parts)-1]
	declaring := g.files.Naming(ctx, name).Declaring
	paths := slices.DeleteFunc(g.holders(ctx, name, "", scope), func(file string) bool { return !g.mayHave(ctx, file, qualifiers) })
	slices.SortStableFunc(paths, func(a, b string) int {
		one, _ := g.view.FileNumber(a)
		other, _ := g.view.FileNumber(b)
		return oneIf(declaring.Test(uint(other))) - oneIf(declaring.Test(uint(one)))
	})
	files, unread := g.read(ctx, paths, filesForLookup, func(text string) bool { return resolve.MayDeclare(text, name) })
	var decls, imports []*facts.Decl
	for _, file := range files {
		for _, d := range file.Declared(name, facts.AnyReceiver) {
			switch {
			case !fits(d, qualifiers) || d.IsLocal() && d.Kind != facts.Function && d.Kind != facts.Class && !holdsFunction(d) || d.Kind == facts.TypeParam:
			case d.Kind == facts.Import:
				imports = append(imports, d)
			default:
				decls = append(decls, d)
			}
		}
	}
	if r := g.resolver(ctx); len(decls) == 0 {
		for _, d := range imports {
			decls = append(decls, slices.DeleteFunc(r.ResolveDecl(d).Decls, func(target *facts.Decl) bool { return slices.Contains(decls, target) })...)
		}
	}
	if len(decls) == 0 && len(qualifiers) > 0 {
		decls = g.inheritedMembers(ctx, qualifiers, name, scope)
	}
	// Where a name has a proper definition, its prototypes, its constructors and the fields that share it are not what is asked for.
	decls = preferring(decls, func(d *facts.Decl) bool { return !d.Has(facts.Prototype) || d.Has(facts.Abstract) })
	decls = preferring(decls, func(d *facts.Decl) bool { return !d.Has(facts.Constructor) })
	decls = preferring(decls, func(d *facts.Decl) bool { return d.Kind != facts.Variable || d.Owner() == nil || holdsFunction(d) })
	decls = preferring(decls, func(d *facts.Decl) bool { return d.Kind != facts.Namespace })
	decls = preferring(decls, func(d *facts.Decl) bool { return d.Qualified() == strings.Join(parts, ".") || len(qualifiers) == 0 })
	slices.SortStableFunc(decls, func(a, b *facts.Decl) int { return int(g.files.Role(a.File().Path)) - int(g.files.Role(b.File().Path)) })
	found, err = g.definitions(ctx, decls)
	return found, unread == 0, err
}

// inheritedMembers finds Owner.name where the owner has it from a supertype.
func (g *Graph) inheritedMembers(ctx context.Context, qualifiers []string, name string, scope index.Scope) (decls []*facts.Decl) {
	owners, _, _ := g.Lookup(ctx, strings.Join(qualifiers, "."), scope) // the caller checks ctx
	r := g.resolver(ctx)
	for _, owner := range owners {
		if d := g.declOf(ctx, owner); d != nil && d.IsType() {
			decls = append(decls, r.MemberOf(d, name).Decls...)
		}
	}
	return decls
}

func holdsFunction(d *facts.Decl) bool {
	return len(d.Values) > 0 && d.Values[0].Value != nil && d.Values[0].Value.Op == facts.Literal && d.Values[0].Value.Decl.Kind == facts.Function
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func preferring(decls []*facts.Decl, keep func(*facts.Decl) bool) []*facts.Decl {
	if kept := slices.DeleteFunc(slices.Clone(decls), func(d *facts.Decl) bool { return !keep(d) }); len(kept) > 0 {
		return kept
	}
	return decls
}

// mayHave reports whether each qualifier is in a file's path or may be in its text.
func (g *Graph) mayHave(ctx context.Context, file string, qualifiers []string) bool {
	number, _ := g.view.FileNumber(file)
	return !slices.ContainsFunc(qualifiers, func(qualifier string) bool {
		// Rust's crate and Terraform's var are not spelt where a name is defined.
		return qualifier != "crate" && qualifier != "var" && !strings.Contains(words.Fold(file), words.Fold(qualifier)) && !g.files.Naming(ctx, qualifier).All.Test(uint(number))
	})
}

// fits reports whether the qualifiers stand, in their order, among a declaration's folders, file, namespace and owners.
func fits(d *facts.Decl, qualifiers []string) bool {
	file := d.File()
	around := strings.Split(strings.ReplaceAll(strings.TrimSuffix(file.Path, path.Ext(file.Path)), "-", "_"), "/")
	if lang.Of(file.Path).Imports == lang.GoImports { // a Go file's name is no part of any name
		around[len(around)-1] = file.Package
	}
	if lang.Of(file.Path).Name == "terraform" {
		around = append(around, "data")
	}
	var namespace string
	for scope := d.Scope; scope != nil && namespace == ""; scope = scope.Parent {
		namespace = scope.Namespace
	}
	owners := strings.Split(d.Scope.Qualified(), ".")
	if d.Owner() != nil && len(qualifiers) > 0 && owners[len(owners)-1] != qualifiers[len(qualifiers)-1] && !file.Rules.Shallow {
		return false
	}
	around = slices.Concat([]string{"crate"}, around, strings.Split(namespace, "."), owners)
	for _, qualifier := range qualifiers {
		at := slices.Index(around, strings.ReplaceAll(qualifier, "-", "_"))
		if at < 0 {
			return false
		}
		around = around[at+1:]
	}
	return true
}
