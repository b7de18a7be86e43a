package tools

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
)

const (
	refsDefinitions = 12
	refsUses        = 30
	// refsFollowed is how many of a name's definitions are looked up in the graph.
	refsFollowed = 3
	refsFiles    = 200
)

// A refsCall is one call of refs.
type refsCall struct {
	*Box
	graph *xref.Graph
	page  *Page
}

func (b *Box) refs(ctx context.Context, args arguments, page *Page) error {
	scope, err := b.narrow(ctx, args["path"])
	if err != nil {
		return err
	}
	r := refsCall{Box: b, graph: xref.New(b.View), page: page}
	definitions, complete, err := r.lookup(ctx, args["symbol"], scope)
	if err != nil {
		return err
	}
	followed := definitions[:min(len(definitions), refsFollowed)]
	switch {
	case len(definitions) == 0:
		return r.spellings(ctx, args)
	case args["to"] != "":
		return r.chain(ctx, followed, args["to"])
	}
	page.definitions("Definitions", definitions)
	if !complete || len(definitions) > len(followed) {
		page.Note("[cut: only the first %d are followed; give Owner.name or a path]", len(followed))
	}
	for _, d := range followed {
		if args.flag("callees", false) {
			err = r.callees(ctx, d)
		} else {
			err = r.references(ctx, d, refsUses/len(followed))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// lookup takes NAME:LINE too, for one of several overloads. It never leaves the box's scope.
func (r refsCall) lookup(ctx context.Context, symbol string, scope index.Scope) ([]index.Definition, bool, error) {
	name, line := cutLine(symbol)
	found, complete, err := r.graph.Lookup(ctx, name, scope)
	found = slices.DeleteFunc(found, func(d index.Definition) bool { return !r.Scope.Contains(d.Source.Path) })
	return preferLine(found, line), complete, err
}

// spellings answers for a name that the workspace does not define, such as a library's.
func (r refsCall) spellings(ctx context.Context, args arguments) error {
	_, name := index.SplitName(args["symbol"])
	r.page.Note("Nothing here defines %s. Names are exact; search forgives a loose one. Lines that spell it:", Shorten(args["symbol"], 80))
	return r.grep(ctx, arguments{"pattern": `\b` + regexp.QuoteMeta(name) + `\b`, "path": args["path"]}, r.page)
}

var relationTitles = map[xref.Relation]string{
	xref.Call: "Calls of %s", xref.Dispatch: "Calls through an interface or base that may reach %s",
	xref.Implementation: "Overrides and implementations of %s", xref.Use: "Other uses of %s",
}

func (r refsCall) references(ctx context.Context, d index.Definition, most int) error {
	references, unread, err := r.graph.References(ctx, d, xref.Options{Scope: r.Scope, MaxFiles: refsFiles})
	if err != nil {
		return err
	}
	if len(references) == 0 {
		r.page.Note("No callers or other uses of %s were found.", d.Label())
	}
	title := ""
	var group *syntax.Symbol
	for at, reference := range references {
		if at == most || r.page.Full() {
			r.page.Note("[cut: %d more; grep with a path]", len(references)-at)
			break
		}
		next := fmt.Sprintf(relationTitles[reference.Relation], d.Label())
		if reference.Basis == xref.ByName {
			next += ", guessed by name"
		}
		if next != title {
			r.page.Note("%s:", next)
			title, group = next, nil
		}
		in, inScope := r.around(ctx, reference)
		if !inScope {
			continue
		}
		if in.Symbol != group {
			r.page.place(in)
		}
		group = in.Symbol
		r.page.Match(in.Source, reference.At.Start)
	}
	if unread > 0 {
		r.page.Note("[cut: %d more files may use it; grep with a path]", unread)
	}
	return ctx.Err()
}

// around returns the definition that a reference stands in, unless that is out of scope.
func (r refsCall) around(ctx context.Context, reference xref.Reference) (index.Definition, bool) {
	source, err := r.View.Source(ctx, reference.Document.Path)
	if err != nil || !r.Scope.Contains(source.Path) {
		return index.Definition{}, false
	}
	return source.Enclosing(reference.At), true
}

func (p *Page) definitions(title string, definitions []index.Definition) {
	for at, d := range definitions {
		if at == 0 {
			p.Note("%s:", title)
		}
		if at == refsDefinitions || p.Full() {
			p.Note("[cut: %d more; give Owner.name or a path]", len(definitions)-at)
			return
		}
		p.Heading("", d)
	}
}
