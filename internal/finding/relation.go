package finding

import (
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

// sameNamed returns the nearest other definitions of the subject's name, and those in files that name its type.
func (x *examination) sameNamed() (others []index.Definition) {
	subject := x.subject
	found := x.nearby(subject.Name, subject.Source, x.files)
	x.crowded = !found.Complete
	all := found.Definitions
	if subject.Owner != "" && x.crowded {
		all = append(all, x.nearby(subject.Name, subject.Source, x.files, subject.Owner).Definitions...)
	}
	const mostCompared = 2000 // each is compared with all the others
	x.crowded = x.crowded || len(all) > mostCompared
	for _, other := range all[:min(len(all), mostCompared)] {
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

// relationOf is for a definition of the same name that the graph does not relate to the subject. It returns "" for one that is no rival.
func (x *examination) relationOf(other index.Definition) string {
	subject := x.subject
	if other.Qualified == subject.Qualified {
		if relation, decided := twinRelation(subject, other); decided {
			return relation
		}
	}
	isRemote := other.Source.Role != index.RoleSource && other.Source.Role != subject.Source.Role
	if other.Declaration || (subject.Owner == "") != (other.Owner == "") || isRemote {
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
	case sameFolder && !sameFile && areBackends(subject, other):
		return buildTwin, true
	case !sameFile:
		return "", false
	case isAccessor(subject) || isAccessor(other) || subject.Source.Language == "go" || sortOf(subject) == syntax.Module:
		return "", true
	case !subject.Source.Lang().LastWins && subject.Kind.Callable():
		return overload, true
	case other.Range.Start > subject.Range.Start && subject.Source.Lang().LastWins && isStatic(subject) == isStatic(other):
		return redefinition, true
	}
	return "", false
}

// areBackends recognises poll_epoll.c and poll_kqueue.c, of which a build takes one.
func areBackends(a, b index.Definition) bool {
	familyA, _, cutA := strings.Cut(path.Base(a.Source.Path), "_")
	familyB, _, cutB := strings.Cut(path.Base(b.Source.Path), "_")
	return a.Source.Lang().Family == "c" && cutA && cutB && familyA == familyB && a.Head() == b.Head()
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
	tail := func(file string) string { return path.Join(path.Base(path.Dir(file)), path.Base(file)) }
	return tail(a.Source.Path) == tail(b.Source.Path) || a.Head() == b.Head() || a.Deprecated || b.Deprecated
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
