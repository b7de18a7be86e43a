package overview

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

// A ranked is a definition with how much it is used.
type ranked struct {
	index.Definition
	usage int
}

func byUsage(a, b ranked) int {
	return cmp.Or(b.usage-a.usage, b.substance()-a.substance())
}

// substance is the size of a type or a function.
func (r ranked) substance() int {
	if isValue(r.Definition) {
		return 0
	}
	return r.Range.End - r.Range.Start
}

// describe parses the files that seem to define a part's most used names, and lists those.
func (s *survey) describe(ctx context.Context, view *index.View, part *Part, files []*file) error {
	promise := map[*file]int{}
	for _, f := range files {
		for _, name := range f.declared {
			promise[f] = max(promise[f], s.usage(f, name))
		}
	}
	likely := slices.SortedStableFunc(slices.Values(files), func(a, b *file) int { return cmp.Or(promise[b]-promise[a], b.Lines-a.Lines) })
	var definitions []ranked
	counter := s.counter(ctx, partBudget)
	for _, f := range likely[:min(len(likely), parsedFiles)] {
		source, err := view.Source(ctx, f.Path)
		if err != nil {
			continue // it has vanished since the walk, or ctx has ended
		}
		if f.Path == part.Name {
			part.about = aboutSource(source)
		}
		if isCode(f.Path) {
			definitions = append(definitions, counter.topLevel(f, source)...)
		} else if sections := sectionsOf(source, -1); len(files) == 1 {
			part.items, part.inOrder = headingItems(unwrap(sections)), true
		} else {
			part.items = append(part.items, headingItems(sections[:min(1, len(sections))])...)
		}
	}
	if len(files) > 1 {
		part.items = append(part.items, s.components(files)...)
	}
	slices.SortStableFunc(definitions, byUsage)
	// The type that a file is named after is what the file is for, though only its helpers may be used by name.
	if at := slices.IndexFunc(definitions, func(d ranked) bool {
		return d.CanBeExtended() && strings.EqualFold(d.Name, stem(part.Name))
	}); at > 0 {
		main := definitions[at]
		definitions = slices.Insert(slices.Delete(definitions, at, at+1), 0, main)
	}
	for _, d := range definitions {
		// What nothing else uses is only there to give a first idea.
		isFiller := d.usage <= 0 && (isValue(d.Definition) && len(part.items) > 0 || len(part.items) > leastItems)
		name := d.Name
		if d.Kind == syntax.Block {
			name = d.Qualified // a resource's own name is often just "this"
		}
		if len(part.items) < maxItems && !isFiller && !slices.ContainsFunc(part.items, func(known item) bool { return known.name == name }) {
			part.items = append(part.items, itemOf(d.Definition, name))
		}
	}
	if folder, isFolder := strings.CutSuffix(strings.TrimSuffix(part.Name, "*"), "/"); isFolder {
		part.about = aboutFolder(view, folder, files)
	}
	return ctx.Err()
}

// components returns the most imported of a part's components, which have no name but their file's.
func (s *survey) components(files []*file) (items []item) {
	importers := map[string]int{}
	for _, f := range files {
		if f.language.Embeds != nil {
			importers[f.Path] = 0
		}
	}
	if len(importers) == 0 {
		return nil
	}
	for _, f := range s.all {
		for _, target := range f.imports {
			if _, isComponent := importers[target]; isComponent {
				importers[target]++
			}
		}
	}
	for _, component := range mostCommon(importers) {
		if importers[component] > 0 && len(items) < maxItems/2 {
			items = append(items, item{component, 1, "component"})
		}
	}
	return items
}

// topLevel returns a file's definitions that are no members of a type defined there.
func (c *counter) topLevel(f *file, source *index.Source) (definitions []ranked) {
	for at := range source.Symbols {
		d := source.Definition(at)
		nested := d.Parent >= 0 && source.Symbols[d.Parent].Kind != syntax.Module
		onlyDeclared := d.Declaration && f.language.Family == "c"
		if nested || onlyDeclared || d.Kind.Prose() || d.Kind == syntax.Impl || d.Test && f.Role != index.RoleTest ||
			d.Owner != "" && f.language.Name == "go" || d.Name == "_" || d.Name == "init" || d.Kind == syntax.Block && d.Name == "local" || isNamespace(source, at) {
			continue
		}
		usage := 0
		switch {
		case d.Kind == syntax.Block && f.language.Name == "terraform":
			usage = c.blockUsage(d)
		case d.Kind == syntax.Block:
			usage = -1 // an index or a sequence only serves its table
		case d.Owner != "" && d.Parent < 0:
			usage = c.memberUsage(f, d)
		case !isPrivate(d):
			usage = c.topUsage(f, d)
		}
		if isValue(d) {
			usage /= 3 // a value says less about a part than a type or a function does
		}
		definitions = append(definitions, ranked{d, usage})
	}
	return definitions
}

// isNamespace is false for the modules of Elixir, Ruby and Perl that hold code of their own.
func isNamespace(source *index.Source, at int) bool {
	if source.Symbols[at].Kind != syntax.Module {
		return false
	}
	return !slices.Contains([]string{"elixir", "ruby", "perl"}, source.Language) ||
		!slices.ContainsFunc(source.Symbols[at:], func(s syntax.Symbol) bool { return s.Parent == at && s.Kind.Callable() })
}

func isValue(d index.Definition) bool {
	return d.Kind == syntax.Constant || d.Kind == syntax.Variable || d.Kind == syntax.Macro
}

func isPrivate(d index.Definition) bool {
	switch d.Source.Lang().Family {
	case "c":
		return (strings.HasPrefix(d.Head(), "static ") || strings.HasPrefix(d.Head(), "#")) && !strings.HasSuffix(d.Source.Path, ".h")
	case "javascript":
		if d.Source.Lang().Embeds != nil && d.CanBeExtended() { // each component has its own Props
			return true
		}
	case "rust":
		return !strings.HasPrefix(d.Head(), "pub") && d.Kind != syntax.Macro
	}
	return strings.HasPrefix(d.Name, "_")
}
