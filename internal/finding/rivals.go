package finding

import (
	"cmp"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/xref"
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
	declaration    = "declaration"
	namesake       = "namesake"
	otherVersion   = "other_version"
)

// relations is in the order of how likely a rival is to be what really runs.
var relations = []string{
	redefinition, implementation, delegate, original, override, buildTwin, overload,
	overridden, implementer, vendoredCopy, generatedCopy, deprecatedCopy, declaration, namesake,
}

// maxNamesakes is how many unrelated definitions a name may have before it is
// just a common word, which tells nothing.
const maxNamesakes = 3

var constructors = []string{"__init__", "__new__", "__construct", "constructor", "initialize", "init", "new", "main"}

// A contender is a rival before the cut.
type contender struct {
	index.Definition
	relation string
}

func (x *examination) findRivals() {
	x.gather()
	x.rank()
	x.pick()
}

func (x *examination) gather() {
	subject := x.subject
	others := x.sameNamed()
	var family []contender
	// What a name was resolved to comes with its overrides already. And the graph reads
	// whole files, so it is spared where the name has no other definition at all.
	mayHaveFamily := len(others) > 0 || x.crowded && x.files > 0
	if mayHaveFamily && (!x.isResolved() || x.callers > 0) {
		family = x.family()
	}
	for _, other := range others {
		relation := x.relationOf(other)
		at := slices.IndexFunc(family, func(c contender) bool { return isSame(c.Definition, other) })
		if at >= 0 && relation != "" && relation != namesake { // being a twin says more
			family[at].relation = relation
		} else if at < 0 && relation != "" {
			x.contenders = append(x.contenders, contender{other, relation})
		}
	}
	x.contenders = append(x.contenders, family...)
	if target, found := x.forwardTarget(); found {
		x.contenders = append(slices.DeleteFunc(x.contenders, func(c contender) bool { return c.Definition == target }), contender{target, delegate})
	}
	if x.isResolved() || x.count(namesake) > maxNamesakes || x.crowded && x.files > 0 || slices.Contains(constructors, subject.Name) {
		x.contenders = slices.DeleteFunc(x.contenders, func(c contender) bool { return c.relation == namesake })
	}
	if member, isAbstract := tellingMember(subject); isAbstract {
		inner := &examination{Effort: x.Effort, ctx: x.ctx, view: x.view, graph: x.graph, subject: member, err: x.err}
		inner.gather()
		x.err, x.crowded = inner.err, inner.crowded
		x.contenders = append(x.contenders, slices.DeleteFunc(inner.contenders, func(c contender) bool { return c.relation != implementation })...)
	}
}

// isResolved reports whether the finding is known to be what a name means, so that no namesake competes with it.
func (x *examination) isResolved() bool {
	return x.finding != nil && x.finding.Basis != "" && x.finding.Basis != xref.ByName
}

// tellingMember returns a method by which to find what implements an interface,
// or a class of nothing but placeholders. The longest name is likely the rarest.
func tellingMember(d index.Definition) (index.Definition, bool) {
	if !d.CanBeExtended() {
		return d, false
	}
	members := slices.DeleteFunc(d.Members(), func(member index.Definition) bool { return slices.Contains(constructors, member.Name) })
	declared := slices.DeleteFunc(slices.Clone(members), func(member index.Definition) bool { return !member.Declaration })
	if len(declared) == 0 || d.Kind != syntax.Interface && len(declared) < len(members) {
		return d, false
	}
	return slices.MaxFunc(declared, func(a, b index.Definition) int { return len(a.Name) - len(b.Name) }), true
}

func (x *examination) rank() {
	here := x.subject.Source.Path
	hasBody := map[index.Definition]bool{}
	for _, c := range x.contenders {
		_, forwards := forwardedCall(c.Definition)
		hasBody[c.Definition] = !forwards && c.Kind != syntax.Macro
	}
	slices.SortStableFunc(x.contenders, func(a, b contender) int {
		order := cmp.Or(slices.Index(relations, a.relation)-slices.Index(relations, b.relation), cmp.Compare(a.Source.Role, b.Source.Role),
			trueFirst(hasBody[a.Definition], hasBody[b.Definition]), index.Nearness(here, b.Source.Path)-index.Nearness(here, a.Source.Path))
		if order == 0 && a.relation == overload {
			return sizeOf(b.Definition) - sizeOf(a.Definition)
		}
		return order
	})
}

func sizeOf(d index.Definition) int { return d.Range.End - d.Range.Start }

// pick gives each kind of rival a place before any gets a second.
func (x *examination) pick() {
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
