package index

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"isolate-ls/internal/index/words"
)

// lookupFiles bounds how many files one look-up by name may parse.
const lookupFiles = 60

// Found is the result of a look-up by name.
type Found struct {
	Definitions []Definition
	// Complete is false if there were more likely files than could be parsed.
	Complete bool
}

var nameSeparator = regexp.MustCompile(`\.|::|:|#|->`)

// NameComponents cuts a qualified name at the separators of any language.
func NameComponents(qualified string) []string { return nameSeparator.Split(qualified, -1) }

// SplitName separates "Pool.redial", "Pool::redial" or "(*Pool).redial()" into
// the owner, which may be empty, and the name.
func SplitName(qualified string) (owner, name string) {
	components := nameSeparator.Split(strings.TrimSuffix(strings.TrimSpace(qualified), "()"), -1)
	name = components[len(components)-1]
	if len(components) > 1 {
		owner = strings.Trim(components[len(components)-2], "(*&) ")
	}
	return owner, name
}

// Definitions returns the symbols with exactly this simple name, source before
// tests and copies. Files nearest to the path near, if given, are read first.
func (v *View) Definitions(ctx context.Context, name, near string, scope Scope) (Found, error) {
	return v.collect(ctx, v.likelyFiles(words.Fold(name), near, scope), func(d Definition) bool {
		return d.Name == name && !d.Kind.Prose()
	})
}

// DefinitionsFolded is Definitions for a name in any case style.
func (v *View) DefinitionsFolded(ctx context.Context, folded string, scope Scope) (Found, error) {
	return v.collect(ctx, v.likelyFiles(folded, "", scope), func(d Definition) bool {
		return !d.Kind.Prose() && len(d.Name) >= len(folded) && words.Fold(d.Name) == folded
	})
}

// A fileList is files in the order to read them; the first few matter most.
type fileList struct {
	files  []int
	needed int
}

// likelyFiles lists the code that holds a name, those that seem to declare it first.
func (v *View) likelyFiles(folded, near string, scope Scope) fileList {
	holding := v.FilesNaming(folded, scope)
	files := v.orderByInterest(holding.All, near)
	declares := func(file int) bool { return holding.Declaring.Test(uint(file)) }
	declaring := slices.DeleteFunc(slices.Clone(files), func(file int) bool { return !declares(file) })
	// The guess misses some forms, so a few other files are read as well.
	const spareFiles = 8
	others := slices.DeleteFunc(files, declares)
	if len(declaring) > 0 {
		others = others[:min(len(others), spareFiles)]
	}
	return fileList{append(declaring, others...), len(declaring)}
}

// NameFiles is the files where a name may occur, and those that seem to declare it.
type NameFiles struct{ All, Declaring *bitset.BitSet }

// FilesNaming looks up a folded name. The index holds stems, so some of the files
// only have a near word.
func (v *View) FilesNaming(folded string, scope Scope) NameFiles {
	n := NameFiles{bitset.New(uint(len(v.files))), bitset.New(uint(len(v.files)))}
	for _, form := range slices.Compact([]string{words.Stem(folded), folded}) {
		v.EachPosting(words.TermOf(form), func(file int, p Posting) {
			if p.Count() > 0 && (scope == nil || scope.Contains(v.files[file].Path)) {
				if n.All.Set(uint(file)); p.Has(PostingDeclared) {
					n.Declaring.Set(uint(file))
				}
			}
		})
	}
	return n
}

// orderByInterest sorts the code among files: source first, then the nearest.
func (v *View) orderByInterest(files *bitset.BitSet, near string) []int {
	type keyed struct{ role, distance, file int }
	var all []keyed
	for file := range files.EachSet() {
		if role := v.roles[file]; role != RoleDocument && role != RoleData {
			all = append(all, keyed{int(role), -Nearness(near, v.files[file].Path), int(file)})
		}
	}
	slices.SortFunc(all, func(a, b keyed) int { return cmp.Or(a.role-b.role, a.distance-b.distance, a.file-b.file) })
	ordered := make([]int, len(all))
	for at, each := range all {
		ordered[at] = each.file
	}
	return ordered
}

// Nearness is greatest for one and the same file, then for the same folder,
// then by how many leading folders two paths share.
func Nearness(a, b string) (nearness int) {
	for {
		headA, restA, deeperA := strings.Cut(a, "/")
		headB, restB, deeperB := strings.Cut(b, "/")
		switch {
		case !deeperA && a != "" && a == b:
			return nearness + 2
		case !deeperA && !deeperB && a != "":
			return nearness + 1
		case !deeperA || !deeperB || headA != headB:
			return nearness
		}
		a, b, nearness = restA, restB, nearness+3
	}
}

func (v *View) collect(ctx context.Context, list fileList, wanted func(Definition) bool) (Found, error) {
	files := v.WithinBudget(slices.Values(list.files), lookupFiles)
	byFile := make([][]Definition, len(files))
	err := v.EachSource(ctx, files, func(at int, source *Source) {
		for number := range source.Symbols {
			if definition := source.Definition(number); wanted(definition) {
				byFile[at] = append(byFile[at], definition)
			}
		}
	})
	complete := len(files) >= list.needed && slices.Equal(files[:list.needed], list.files[:list.needed])
	return Found{slices.Concat(byFile...), complete}, err
}

// CountNaming returns how many files may hold a folded name. It remembers only
// the costly counts, of which there cannot be many.
func (v *View) CountNaming(folded string) int {
	const costly = 100
	if known, ok := v.common.Load(folded); ok {
		return known.(int)
	}
	count := int(v.FilesNaming(folded, nil).All.Count())
	if count >= costly {
		v.common.Store(folded, count)
	}
	return count
}
