package overview

import (
	"cmp"
	"context"
	"math"
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

const (
	maxMainTypes = 5
	// typeFiles is how many files are parsed for the main types.
	typeFiles = 16
	// leastTypeUsers is how many other files must use a main type.
	leastTypeUsers = 3
	// readmeWeight is how much more a type counts if the README names it.
	readmeWeight = 2
)

// mainTypes lists the types that the whole is built around: those that many
// files use and that have much code. A part's own list may miss them, as its
// helpers are used as often, and a small part gets no list.
func (s *survey) mainTypes(ctx context.Context, view *index.View, folder string) []item {
	readme := map[uint64]bool{}
	text := textOf(view, path.Join(folder, "README.md")) + "\n" + textOf(view, path.Join(folder, "README.rst"))
	for word, ok := words.Next(text, 0); ok; word, ok = words.Next(text, word.End) {
		readme[word.Hash] = true
	}
	weigh := func(f *file, name uint64, lines int) float64 {
		users := 0
		if s.users(f, name, func(*file) { users++ }); users < leastTypeUsers {
			return 0
		}
		if readme[name] {
			users *= readmeWeight
		}
		return float64(users) * math.Sqrt(float64(lines))
	}
	// Before it is parsed, a file's types are taken to share it equally.
	promise := map[*file]float64{}
	for _, f := range s.own {
		for _, name := range f.types {
			promise[f] = max(promise[f], weigh(f, name, f.Lines/min(len(f.types), 4)))
		}
	}
	likely := slices.SortedStableFunc(slices.Values(s.own), func(a, b *file) int { return cmp.Compare(promise[b], promise[a]) })

	type weighed struct {
		item
		weight float64
	}
	var types []weighed
	for _, f := range likely[:min(len(likely), typeFiles)] {
		if promise[f] == 0 {
			break
		}
		source, err := view.Source(ctx, f.Path)
		if err != nil {
			continue // it has vanished since the walk, or ctx has ended
		}
		for _, d := range s.counter(ctx, 0).topLevel(f, source) {
			// Outside C and SQL, the uses of a name in lower case are mostly a variable's.
			isTelling := len(d.Name) > 1 && (d.Name != strings.ToLower(d.Name) || f.language.Family == "c" || d.Kind == syntax.Table)
			if isTelling && !isPrivate(d.Definition) && (d.CanBeExtended() || d.Kind == syntax.Table) {
				types = append(types, weighed{itemOf(d.Definition, d.Name), weigh(f, keyOf(d.Name), linesWithMembers(d.Definition))})
			}
		}
	}
	slices.SortStableFunc(types, func(a, b weighed) int { return cmp.Compare(b.weight, a.weight) })
	var items []item
	for _, each := range types {
		if each.weight > 0 && len(items) < maxMainTypes && !slices.ContainsFunc(items, func(known item) bool { return known.name == each.name }) {
			items = append(items, each.item)
		}
	}
	return items
}

// linesWithMembers also counts the methods that stand outside a type in its file.
func linesWithMembers(d index.Definition) (lines int) {
	for at := range d.Source.Symbols {
		other := d.Source.Definition(at)
		isOutside := other.Range.Start >= d.Range.End || other.Range.End <= d.Range.Start
		if other == d || other.Owner == d.Name && isOutside {
			first, last := other.Lines()
			lines += last - first + 1
		}
	}
	return lines
}
