package xref

import (
	"context"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/index/xref/resolve"
	"isolate-ls/internal/lang"
)

// Outside is a name that no file of the workspace declares. Module is empty if it is unknown.
type Outside = resolve.Outside

// Answer says what the name at a place means.
type Answer struct {
	Name string
	At   syntax.Span
	// Targets has the best first, and is empty just when Outside is set. For an
	// abstract method they are its implementations, if it has any. A method with a
	// body leads those that override it.
	Targets []index.Definition
	// Declaration is the abstract method or the prototype that Targets implement.
	Declaration *index.Definition
	// More says that there may be more targets than were read.
	More bool
	// Local says that the first target is a local variable or a parameter.
	Local   bool
	Outside *Outside
	Basis   Basis
	// Sure says that the answer is resolved, and that the first target is the one thing meant.
	Sure bool
}

// A place's implementations and guesses come from the nearest files, so that the answer comes at once.
const (
	filesForTargets = 24
	maxTargets      = 10
)

// Definition returns where the name at a byte offset is implemented. Its
// errors are ErrNoName, the workspace's and ctx's.
func (g *Graph) Definition(ctx context.Context, path string, offset int) (Answer, error) {
	return g.answer(ctx, path, offset, true)
}

// Declaration is Definition, but never puts implementations in the place of what they implement.
func (g *Graph) Declaration(ctx context.Context, path string, offset int) (Answer, error) {
	return g.answer(ctx, path, offset, false)
}

func (g *Graph) answer(ctx context.Context, path string, offset int, wantsBodies bool) (answer Answer, err error) {
	document, err := g.view.Snapshot().Read(path)
	if err != nil {
		return answer, err
	}
	var use *facts.Expr
	var declared *facts.Decl
	if file := g.files.File(ctx, document.Path); file != nil {
		if use, declared = file.At(offset); use == nil && declared == nil {
			use = g.unparsedCall(ctx, file, offset)
		}
	}
	r := g.resolver(ctx)
	var meaning resolve.Meaning
	switch {
	case ctx.Err() != nil:
		return answer, ctx.Err()
	case use != nil:
		answer.Name, answer.At = use.Name, nameSpan(use.At, use.Name)
		if meaning = r.Resolve(use); len(meaning.Decls) == 0 && meaning.Outside == nil {
			meaning, answer.More = g.guess(ctx, r, use)
		}
	case declared != nil:
		answer.Name, answer.At = declared.Name, ownName(declared)
		if meaning = r.ResolveDecl(declared); !wantsBodies && declared.Kind != facts.Import {
			meaning.Decls = []*facts.Decl{declared}
		}
	default:
		return answer, ErrNoName
	}
	if answer.Basis = basisOf(meaning.Guess); len(meaning.Decls) == 0 {
		if answer.Outside = meaning.Outside; answer.Outside == nil {
			answer.Outside, answer.Basis = &Outside{Name: answer.Name}, ByName
		}
		return answer, ctx.Err()
	}
	targets := meaning.Decls
	first := targets[0]
	answer.Local = first.IsLocal() && (first.Kind == facts.Variable || first.Kind == facts.Param)
	answer.Sure = !meaning.Guess && isOneThing(targets)
	if wantsBodies && !meaning.Guess {
		if targets, err = g.implement(ctx, &answer, targets, use); err != nil {
			return answer, err
		}
	}
	answer.More = answer.More || len(targets) > maxTargets
	answer.Targets, err = g.definitions(ctx, targets[:min(len(targets), maxTargets)])
	return answer, err
}

// unparsedCall returns the callee that is spelt at an offset, in code that the grammar could not read.
func (g *Graph) unparsedCall(ctx context.Context, file *facts.File, offset int) *facts.Expr {
	start := min(max(offset, 0), len(file.Text))
	for start > 0 && words.IsWordByte(file.Text[start-1]) {
		start--
	}
	word, _ := words.Next(file.Text, start)
	if word.Start != start || !strings.HasPrefix(file.Text[word.End:], "(") || words.IsKeyword(file.Text[start:word.End]) {
		return nil
	}
	if source, err := g.view.Source(ctx, file.Path); err != nil || source.RegionAt(start) != lang.NoRegion {
		return nil
	}
	use := &facts.Expr{Op: facts.Name, Name: file.Text[start:word.End], At: start, Scope: file.Top, Unparsed: true}
	if before := file.Text[:start]; strings.HasSuffix(before, ".") || strings.HasSuffix(before, "->") || strings.HasSuffix(before, "::") {
		use.Op = facts.Member
	}
	return use
}

// isOneThing reports whether declarations are a body and its prototypes, or its twins for other builds.
func isOneThing(decls []*facts.Decl) bool {
	first := decls[0]
	return !slices.ContainsFunc(decls[1:], func(d *facts.Decl) bool {
		isTwin := first.File().Rules.Modules == facts.GoPackages || first.Scope == d.Scope && !first.File().Rules.Overloads || first.Has(facts.Partial)
		return !d.Has(facts.Prototype) && d.At != first.At && (!isTwin || d.Qualified() != first.Qualified())
	})
}

// implement adds the bodies that may run in the place of the first target.
func (g *Graph) implement(ctx context.Context, answer *Answer, targets []*facts.Decl, use *facts.Expr) ([]*facts.Decl, error) {
	first := targets[0]
	var declaration *facts.Decl
	if at := slices.IndexFunc(targets, func(d *facts.Decl) bool { return d.Has(facts.Prototype) && !d.Has(facts.Property) }); at > 0 {
		declaration, targets = targets[at], targets[:at]
	}
	isCalled := first.Kind == facts.Function || use != nil && use.Call != nil
	isExact := use != nil && use.X != nil && use.X.Op == facts.Super
	if isCalled && !isExact && canBeOverridden(first) {
		found, unread := g.overriders(ctx, first, Options{MaxFiles: filesForTargets})
		found = slices.DeleteFunc(found, func(d *facts.Decl) bool { return d.Has(facts.Abstract) || slices.Contains(targets, d) })
		answer.More = unread > 0
		if first.Has(facts.Abstract) && len(found) > 0 {
			declaration, targets = first, found
			real := slices.DeleteFunc(slices.Clone(found), func(d *facts.Decl) bool { return g.files.Role(d.File().Path) == index.RoleTest })
			answer.Sure = answer.Sure && unread == 0 && (len(found) == 1 || len(real) == 1)
		} else {
			targets = slices.Concat(targets, found)
		}
	}
	if declaration != nil {
		definition, err := g.definition(ctx, declaration)
		answer.Declaration = &definition
		return targets, err
	}
	return targets, nil
}

// canBeOverridden reports whether a call that names a member may run another's body.
func canBeOverridden(d *facts.Decl) bool {
	owner := d.Owner()
	if owner == nil || d.Has(facts.Constructor|facts.Static) {
		return false
	}
	if modules := d.File().Rules.Modules; modules == facts.GoPackages || modules == facts.Crates {
		return owner.Kind == facts.Interface
	}
	return owner.Kind == facts.Interface || owner.Kind == facts.Class && owner.Name != "" || owner.Kind == facts.Extension && d.File().Rules.Modules == facts.Headers
}
