package finding

import (
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
)

// maxBases bounds the base methods whose other implementations are looked for.
const maxBases = 2

// family returns the methods that the call graph relates to the subject: those
// below it, those above it, and the others that implement the same.
func (x *examination) family() (relatives []contender) {
	subject := x.subject
	if !subject.Kind.Callable() || subject.Owner == "" || x.err != nil {
		return nil
	}
	options := xref.Options{MaxFiles: x.files}
	if x.files == 0 {
		options.Scope = index.Scope{subject.Source.Path}
	}
	add := func(d index.Definition, relation string) {
		isListed := slices.ContainsFunc(relatives, func(c contender) bool { return isSame(c.Definition, d) })
		if !isListed && !isSame(d, subject) && (!d.IsTest() || subject.IsTest()) {
			relatives = append(relatives, contender{d, relation})
		}
	}
	for _, d := range x.implementationsOf(subject, options) {
		if !subject.Declaration {
			add(d, override)
		} else if !d.Declaration {
			add(d, implementation)
		}
	}
	var bases []index.Definition
	// In Go any interface may be a base, and a guess is not worth the search.
	if x.err == nil && hasBases(subject) && (x.files > 0 || subject.Source.Language != "go") {
		bases, x.err = x.graph.Overridden(x.ctx, subject, options)
	}
	for _, base := range bases {
		if !base.Declaration {
			add(base, overridden)
		} else if base.Owner != subject.Owner { // else it is the subject's own prototype
			add(base, declaration)
		}
	}
	for _, base := range bases[:min(len(bases), maxBases)] {
		for _, sibling := range x.implementationsOf(base, options) {
			if !sibling.Declaration {
				add(sibling, implementer)
			}
		}
	}
	return relatives
}

// hasBases is false where the outline alone shows that a method's type extends nothing.
func hasBases(method index.Definition) bool {
	if method.Parent < 0 {
		return true
	}
	owner := method.Source.Symbols[method.Parent]
	return len(owner.Supers) > 0 || owner.Kind != syntax.Class && owner.Kind != syntax.Impl
}

func (x *examination) implementationsOf(d index.Definition, options xref.Options) (found []index.Definition) {
	if x.err == nil {
		var unread int
		found, unread, x.err = x.graph.Implementations(x.ctx, d, options)
		x.crowded = x.crowded || unread > 0
	}
	return found
}

// isSame also holds for two symbols that were made for one name that the outline lacks.
func isSame(a, b index.Definition) bool { return a.Source == b.Source && a.NameAt == b.NameAt }
