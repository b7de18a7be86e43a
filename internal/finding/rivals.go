package finding

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

// What a rival is to the finding. These words are public contract.
const (
	redefinition   = "redefinition"
	implementation = "implementation"
	delegate       = "delegate"
	original       = "original"
	override       = "override"
	buildTwin      = "build_twin"
	overload       = "overload"
	overridden     = "overridden"
	implementer    = "implementer"
	vendoredCopy   = "vendored_copy"
	generatedCopy  = "generated_copy"
	deprecatedCopy = "deprecated_copy"
	namesake       = "namesake"
)

// relations is in the order of how likely a rival is to be what really runs.
var relations = []string{
	redefinition, implementation, delegate, original, override, buildTwin, overload,
	overridden, implementer, vendoredCopy, generatedCopy, deprecatedCopy, namesake,
}

// maxNamesakes is how many unrelated definitions a name may have before it is
// just a common word, which tells nothing.
const maxNamesakes = 3

var (
	// lastWins holds the languages in which a second definition replaces the first.
	lastWins     = []string{"python", "javascript", "ruby", "lua", "bash"}
	constructors = []string{"__init__", "__new__", "__construct", "constructor", "initialize", "init", "new", "main"}
)

// A contender is a rival before the cut.
type contender struct {
	index.Definition
	relation string
}

func (x *examination) findRivals() {
	subject := x.subject
	others := x.sameNamed()
	for _, other := range others {
		if relation := x.relationOf(other, others); relation != "" {
			x.contenders = append(x.contenders, contender{other, relation})
		}
	}
	if target, found := x.forwardTarget(); found {
		x.contenders = append(slices.DeleteFunc(x.contenders, func(c contender) bool { return c.Definition == target }), contender{target, delegate})
	}
	if x.count(namesake) > maxNamesakes || x.crowded && x.files > 0 || slices.Contains(constructors, subject.Name) {
		x.contenders = slices.DeleteFunc(x.contenders, func(c contender) bool { return c.relation == namesake })
	}
	slices.SortStableFunc(x.contenders, func(a, b contender) int {
		return cmp.Or(slices.Index(relations, a.relation)-slices.Index(relations, b.relation), cmp.Compare(a.Source.Role, b.Source.Role),
			index.Nearness(subject.Source.Path, b.Source.Path)-index.Nearness(subject.Source.Path, a.Source.Path))
	})
	// Each kind of rival gets a place before any gets a second.
	shown := make([]bool, len(x.contenders))
	room := x.rivals
	for _, firstsOnly := range []bool{true, false} {
		for at, c := range x.contenders {
			isFirst := at == 0 || x.contenders[at-1].relation != c.relation
			if room > 0 && !shown[at] && (!firstsOnly || isFirst && c.relation != namesake) {
				shown[at], room = true, room-1
			}
		}
	}
	for at, c := range x.contenders {
		if shown[at] {
			x.finding.Rivals = append(x.finding.Rivals, Rival{PlaceOf(c.Definition), c.relation})
		}
	}
}

func (x *examination) count(relation string) (count int) {
	for _, c := range x.contenders {
		if c.relation == relation {
			count++
		}
	}
	return count
}

// sameNamed returns the other definitions of the subject's name: the nearest,
// and those in files that name its type or that type's bases.
func (x *examination) sameNamed() (others []index.Definition) {
	subject := x.subject
	found := x.nearby(subject.Name, subject.Source, x.files)
	x.crowded = !found.Complete
	all := found.Definitions
	if subject.Owner != "" {
		all = append(all, x.nearby(subject.Name, subject.Source, x.files, subject.Owner).Definitions...)
		if bases := x.basesOf(subject); len(bases) > 0 {
			all = append(all, x.nearby(subject.Name, subject.Source, x.files, bases...).Definitions...)
		}
	}
	for _, other := range all {
		oneBody := other.Source == subject.Source && (contains(other.Range, subject.Range) || contains(subject.Range, other.Range))
		repeats := slices.ContainsFunc(others, func(d index.Definition) bool { return d.Source == other.Source && contains(d.Range, other.Range) })
		if !oneBody && !repeats && other.Kind != syntax.Impl && (!other.IsTest() || subject.IsTest()) && sortOf(other) == sortOf(subject) && !isLocal(other, subject) {
			others = append(others, other)
		}
	}
	return others
}

// sortOf is the same for definitions that could stand in for each other.
func sortOf(d index.Definition) syntax.Kind {
	switch d.Kind {
	case syntax.Function, syntax.Method, syntax.Macro:
		return syntax.Function
	case syntax.Constant, syntax.Variable:
		return syntax.Variable
	case syntax.Module, syntax.Impl:
		return d.Kind
	}
	return syntax.Type
}

// isLocal reports whether d is inside a function, where only its siblings compete with it.
func isLocal(d, subject index.Definition) bool {
	inFunction := func(d index.Definition) bool { return d.Parent >= 0 && d.Source.Symbols[d.Parent].Kind.Callable() }
	return (inFunction(d) || inFunction(subject)) && (d.Source != subject.Source || d.Parent != subject.Parent)
}

// relationOf returns "" for a definition that is no rival.
func (x *examination) relationOf(other index.Definition, all []index.Definition) string {
	subject := x.subject
	if other.Qualified == subject.Qualified {
		if relation, decided := twinRelation(subject, other); decided {
			return relation
		}
	}
	if subject.Owner != "" && other.Owner != "" && !other.Declaration {
		if relation := x.inheritedRelation(other, all); relation != "" {
			return relation
		}
	}
	if other.Declaration || (subject.Owner == "") != (other.Owner == "") || other.Source.Role == index.RoleExample && subject.Source.Role != index.RoleExample {
		return ""
	}
	return namesake
}

// twinRelation is for two definitions with one qualified name.
func twinRelation(subject, other index.Definition) (relation string, decided bool) {
	sameFile := other.Source == subject.Source
	sameFolder := path.Dir(other.Source.Path) == path.Dir(subject.Source.Path)
	switch ours, theirs := copyRelation(subject), copyRelation(other); {
	case other.Declaration:
		return "", true
	case subject.Declaration && (sameFolder || subject.Source.Language != "go"):
		return implementation, true
	case subject.Condition != other.Condition && (sameFolder || subject.Condition != "" && other.Condition != "" && subject.Source.Language != "go"):
		return buildTwin, true
	case ours != "" && theirs == "" && other.Source.Role == index.RoleSource && (sameFile || resembles(subject, other)):
		return original, true
	case theirs != "" && ours != theirs && (sameFile || resembles(subject, other)):
		return theirs, true
	case sameFolder && !sameFile && subject.Source.Language == "go" && subject.Name != "init":
		// One package can only define a name twice for different platforms.
		return buildTwin, true
	case !sameFile:
		return "", false
	case isAccessor(subject) || isAccessor(other) || subject.Source.Language == "go" || sortOf(subject) == syntax.Module:
		return "", true
	case !slices.Contains(lastWins, subject.Source.Language) && subject.Kind.Callable():
		return overload, true
	case other.Range.Start > subject.Range.Start && slices.Contains(lastWins, subject.Source.Language) && isStatic(subject) == isStatic(other):
		return redefinition, true
	}
	return "", false
}

func copyRelation(d index.Definition) string {
	switch {
	case d.Source.Role == index.RoleVendored:
		return vendoredCopy
	case d.Source.Role == index.RoleGenerated:
		return generatedCopy
	case d.Deprecated || strings.Contains("/"+d.Source.Path, "/deprecated/"):
		return deprecatedCopy
	}
	return ""
}

// resembles keeps every vendored Parse from being called a copy of ours.
func resembles(a, b index.Definition) bool {
	return path.Base(a.Source.Path) == path.Base(b.Source.Path) || a.Owner != "" || a.Head() == b.Head() || a.Deprecated || b.Deprecated
}

// beforeName is a definition's decorators and keywords.
func beforeName(d index.Definition) string {
	return d.Source.Text[d.Range.Start:max(d.Range.Start, d.NameAt.Start)]
}

func isAccessor(d index.Definition) bool {
	head := beforeName(d)
	return strings.Contains(head, "@"+d.Name+".") || strings.HasSuffix(head, "get ") || strings.HasSuffix(head, "set ")
}

func isStatic(d index.Definition) bool {
	return strings.Contains(beforeName(d), "static ") || strings.HasSuffix(beforeName(d), "self.")
}

// inheritedRelation is for two methods of different types.
func (x *examination) inheritedRelation(other index.Definition, all []index.Definition) string {
	subject := x.subject
	ours := x.basesOf(subject)
	if slices.Contains(ours, other.Owner) {
		return overridden
	}
	theirs := x.basesOf(other)
	isBelow := slices.Contains(theirs, subject.Owner)
	switch {
	case subject.Declaration && (isBelow || fitsInterface(other, subject)):
		return implementation
	case isBelow:
		return override
	case slices.Contains(constructors, subject.Name):
		return ""
	case slices.ContainsFunc(ours, func(base string) bool { return slices.Contains(theirs, base) }):
		// Siblings compete only in what their base asks of both, and a base from
		// outside the workspace, such as Display, has too many to matter.
		if slices.ContainsFunc(all, func(d index.Definition) bool {
			return slices.Contains(ours, d.Owner) && slices.Contains(theirs, d.Owner)
		}) || !x.crowded {
			return implementer
		}
	case slices.ContainsFunc(all, func(d index.Definition) bool { return fitsInterface(subject, d) && fitsInterface(other, d) }):
		return implementer
	}
	return ""
}
