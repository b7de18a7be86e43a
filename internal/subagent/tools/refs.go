package tools

import (
	"context"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

const (
	refsDefinitions = 12
	refsUses        = 30
	// refsRelated is how many of the definitions have their relatives looked up.
	refsRelated = 3
)

func (b *Box) refs(ctx context.Context, args arguments, page *Page) error {
	owner, name := index.SplitName(args["symbol"])
	found, err := b.View.Definitions(ctx, name, "", b.Scope)
	if err != nil {
		return err
	}
	definitions := found.Definitions
	if owned := slices.DeleteFunc(slices.Clone(definitions), func(d index.Definition) bool { return d.Owner != owner }); owner != "" && len(owned) > 0 {
		definitions = owned
	}
	near := ""
	if len(definitions) > 0 {
		near = definitions[0].Source.Path
	} else {
		page.Note("Nothing here defines %s. Names are exact; search forgives a loose one.", Shorten(name, 80))
	}
	page.definitions("Definitions", definitions)
	if !found.Complete {
		page.Note("[cut: more files define %s; grep with a path]", name)
	}
	if err := b.relatives(ctx, definitions, page); err != nil {
		return err
	}
	uses, unread, err := b.View.Uses(ctx, name, near, b.Scope)
	page.uses(uses, unread)
	return err
}

func (b *Box) relatives(ctx context.Context, definitions []index.Definition, page *Page) error {
	for _, d := range definitions[:min(len(definitions), refsRelated)] {
		title, lookUp := "Types that extend or implement ", b.View.Subtypes
		if d.Kind.Callable() {
			title, lookUp = "Overrides and implementations of ", b.View.Overrides
		} else if !d.CanBeExtended() {
			continue
		}
		relatives, err := lookUp(ctx, d, b.Scope)
		if err != nil {
			return err
		}
		page.definitions(title+d.Label(), relatives)
	}
	return nil
}

func (p *Page) definitions(title string, definitions []index.Definition) {
	for at, d := range definitions {
		if at == 0 {
			p.Note("%s:", title)
		}
		if at == refsDefinitions || p.Full() {
			p.Note("[cut: %d more; give Owner.name, or grep with a path]", len(definitions)-at)
			return
		}
		p.Heading("", d)
	}
}

func (p *Page) uses(uses []index.Use, unread int) {
	if len(uses) == 0 {
		p.Note("No callers or other uses.")
		return
	}
	p.Note("Callers and other uses, by name:")
	var group *syntax.Symbol
	for at, use := range uses {
		if at == refsUses || p.Full() {
			p.Note("[cut: %d more; grep with a path]", len(uses)-at)
			break
		}
		if use.In.Symbol != group {
			p.Note("%s %s", use.In.Source.Path, use.In.Label())
			group = use.In.Symbol
		}
		p.Match(use.In.Source, use.At.Start)
	}
	if unread > 0 {
		p.Note("[cut: %d more files may use it; grep with a path]", unread)
	}
}
