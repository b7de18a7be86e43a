package index

import (
	"context"
	"path"
	"slices"

	"isolate-ls/internal/index/words"
	"isolate-ls/internal/lang"
)

// bytesPerNearbyFile keeps a few huge files from costing more than many small ones.
const bytesPerNearbyFile = 96 << 10

// Nearby asks for the definitions of a name at a fixed cost.
type Nearby struct {
	Name string
	// From is the file that is read first. Only its language is searched.
	From *Source
	// Beside, if not empty, leaves out the files that have none of these names.
	Beside []string
	// Files is how many other files may be parsed.
	Files int
}

// Nearby returns the nearest definitions of a name. They are not Complete if
// more files seem to define it than were read.
func (v *View) Nearby(ctx context.Context, ask Nearby) (Found, error) {
	holding := v.FilesNaming(words.Fold(ask.Name), nil)
	wanted := holding.Declaring.Clone()
	if len(ask.Beside) > 0 {
		wanted.ClearAll()
		for _, name := range ask.Beside {
			wanted.InPlaceUnion(v.FilesNaming(words.Fold(name), nil).All)
		}
		wanted.InPlaceIntersection(holding.All)
	}
	family := ask.From.Lang().Family
	files := slices.DeleteFunc(v.orderByInterest(wanted, ask.From.Path), func(file int) bool {
		other := v.files[file].Path
		return other == ask.From.Path || lang.Of(other).Family != family
	})
	// A file of the same name may be a copy, however far away it is.
	promise := func(file int) int {
		switch {
		case !holding.Declaring.Test(uint(file)):
			return 0
		case v.roles[file] == RoleVendored && path.Base(v.files[file].Path) == path.Base(ask.From.Path):
			return 2
		}
		return 1
	}
	slices.SortStableFunc(files, func(a, b int) int { return promise(b) - promise(a) })
	read, complete := v.affordable(files, ask.Name, ask.Files)
	found, err := v.collect(ctx, fileList{files: read}, func(d Definition) bool { return d.Name == ask.Name && !d.Kind.Prose() })
	return Found{append(ask.From.Named(ask.Name), found.Definitions...), complete}, err
}

// affordable returns the first few files that spell name exactly, and whether that is all of them.
func (v *View) affordable(files []int, name string, most int) (kept []int, complete bool) {
	var buffer []byte
	spelling := gramsOfText(name)
	budget, complete := int64(most)*bytesPerNearbyFile, true
	for at, file := range files {
		if len(kept) == most || at == 3*most {
			return kept, false
		}
		if v.files[file].Size > budget {
			complete = false
		} else if v.spells(file, name, spelling, &buffer) {
			kept, budget = append(kept, file), budget-v.files[file].Size
		}
	}
	return kept, complete
}

// Named returns the file's definitions of a simple name.
func (s *Source) Named(name string) (named []Definition) {
	for at := range s.Symbols {
		if d := s.Definition(at); d.Name == name && !d.Kind.Prose() {
			named = append(named, d)
		}
	}
	return named
}
