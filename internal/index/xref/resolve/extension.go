package resolve

import (
	"slices"
	"strings"

	"isolate-ls/internal/index/xref/facts"
)

// extensionMembers returns the members that are declared for the type t outside its body.
func (r *Resolver) extensionMembers(t, receiver value, q query) (found []value) {
	d, file := t.decl, t.decl.File()
	var candidates []*facts.Decl
	switch {
	case facts.IsHidden(q.name) || file.IsPrelude():
		candidates = file.Declared(q.name, d.Name)
	case file.Rules.Modules == facts.GoPackages:
		candidates = r.inPackage(folderOf(file.Path), q, d.Name)
	default:
		candidates = r.files.declarations(r.ctx, file.Rules, q.name, d.Name)
	}
	for _, member := range candidates {
		owner := member.Owner()
		if owner == nil || owner.Kind != facts.Extension || !member.Fits(q.role) {
			continue
		}
		if file.Rules.Modules == facts.GoPackages && member.File().Package == file.Package && len(owner.TypeParams) == 0 && owner.Label() == d.Name ||
			slices.ContainsFunc(r.typeOf(owner.Receiver), func(v value) bool { return v.decl == d }) {
			found = append(found, value{kind: declared, decl: member, env: withSelf(receiver, r.extensionEnv(owner, t))})
		}
	}
	// A type's own method hides those of its traits.
	found = prefer(found, func(v value) bool { return len(v.decl.Owner().Supers) == 0 })
	if len(found) > 1 && file.Rules.Modules == facts.Crates && q.call() != nil {
		found = r.byTraitArguments(found, q.call())
	}
	return found
}

// byTraitArguments tells apart the impls of a generic trait, as of From<A> and From<B>.
func (r *Resolver) byTraitArguments(found []value, call *facts.Expr) []value {
	return prefer(found, func(f value) bool {
		return f.decl.Kind == facts.Function && len(f.decl.Params) == len(call.Args) && r.fitness(f, call) >= fitsExactly*len(call.Args)
	})
}

// extensionEnv binds an extension's own type parameters by the value that it is used on.
func (r *Resolver) extensionEnv(extension *facts.Decl, on value) env {
	if len(extension.TypeParams) == 0 {
		return on.env
	}
	if on.kind == static {
		on.kind = instance
	}
	return r.inferred(func(param *facts.Decl) bool { return slices.Contains(extension.TypeParams, param) }, func(param *facts.Decl) []value {
		return r.infer(param, r.typeOf(extension.Receiver), known([]value{on}), 0)
	})
}

// foreignExtension returns the members that the workspace adds to a type from outside it, or to all types.
func (r *Resolver) foreignExtension(v value, q query) []value {
	if !q.rules().OpenTypes {
		return nil
	}
	var sure, likely []value
	for _, member := range r.files.extensions(r.ctx, q.rules(), q.name) {
		owner := member.Owner()
		isForeignTrait := len(owner.Supers) > 0 && !slices.ContainsFunc(r.typeOf(owner.Supers[0]), isInside)
		if !member.Fits(q.role) || !takes(member, q.call()) {
			continue
		}
		found := value{kind: declared, decl: member, env: withSelf(v, r.extensionEnv(owner, v))}
		for _, t := range r.typeOf(owner.Receiver) {
			switch {
			case t.isParam() && isForeignTrait:
			case t.isParam():
				bounds := filter(r.supersOf(t), isInside)
				if !slices.ContainsFunc(bounds, func(bound value) bool { _, ok := r.upcast(v, bound.decl); return !ok }) {
					likely = append(likely, found)
				}
			case !t.isOutside():
				if _, ok := r.upcast(v, t.decl); ok && t.decl != nil {
					sure = append(sure, found)
				}
			case slices.ContainsFunc(r.ancestors(v), func(a value) bool { return a.isOutside() && !a.derived && typeName(a) == typeName(t) }):
				if isForeignTrait {
					likely = append(likely, found)
				} else {
					sure = append(sure, found)
				}
			case v.kind == outside && v.derived && !isForeignTrait:
				likely = append(likely, found)
			}
		}
	}
	if len(sure) > 0 {
		return sure
	}
	if r.IsStandardMember(q.rules(), q.name) {
		return nil
	}
	return guessed(likely)
}

// implementedTraits returns the traits that Rust's impl blocks give a type, in terms of its own parameters.
func (r *Resolver) implementedTraits(d *facts.Decl) (traits []value) {
	file := d.File()
	if file.Rules.Modules != facts.Crates || d.Kind != facts.Class {
		return nil
	}
	holders := []*facts.File{file}
	if !file.IsPrelude() {
		holders = r.files.parsed(r.ctx, file.Rules, d.Name, "impl", func(text string) bool { return implementsFor(text, d.Name) })
	}
	own := make([]lazy, len(d.TypeParams))
	for at, param := range d.TypeParams {
		own[at] = known([]value{{kind: instance, decl: param}})
	}
	generic := value{kind: instance, decl: d, env: bind(d.TypeParams, own)}
	for _, holder := range holders {
		for _, block := range holder.Parts[0].Decls {
			if block.Kind == facts.Extension && len(block.Supers) > 0 && block.Label() == d.Name &&
				slices.ContainsFunc(r.typeOf(block.Receiver), func(v value) bool { return v.decl == d }) {
				traits = append(traits, r.substitute(r.typeOf(block.Supers[0]), r.extensionEnv(block, generic))...)
			}
		}
	}
	return traits
}

func implementsFor(text, name string) bool {
	for at := range facts.Occurrences(text, name) {
		line := text[strings.LastIndexByte(text[:at], '\n')+1 : at]
		if strings.Contains(line, " for ") && (strings.Contains(line, "impl") || strings.HasSuffix(line, " for ")) {
			return true
		}
	}
	return false
}
