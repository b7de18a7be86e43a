package resolve

import (
	"slices"
	"strings"

	"isolate-ls/internal/index/xref/facts"
)

// takes reports whether a function can be given a call's number of arguments.
func takes(f *facts.Decl, call *facts.Expr) bool {
	if call == nil || f.Kind != facts.Function || slices.ContainsFunc(call.Args, func(arg *facts.Expr) bool { return arg != nil && arg.Op == facts.Spread }) {
		return true
	}
	needed, open := 0, false
	for _, param := range f.Params {
		open = open || param.Has(facts.Variadic)
		if !param.Has(facts.Variadic | facts.Optional) {
			needed++
		}
	}
	return needed <= len(call.Args) && (open || len(call.Args) <= len(f.Params))
}

// overloadsFor keeps, of several functions of one name, those that fit a call best.
func (r *Resolver) overloadsFor(meanings []value, call *facts.Expr) []value {
	isFunction := func(v value) bool { return v.kind == declared && v.decl.Kind == facts.Function }
	if call == nil || len(meanings) < 2 || !isFunction(meanings[0]) {
		return meanings
	}
	rules := meanings[0].decl.File().Rules // what is left may be no declaration
	meanings = prefer(meanings, func(v value) bool { return !isFunction(v) || takes(v.decl, call) })
	if !rules.Overloads {
		// The signatures before a body say more than its own does.
		meanings = prefer(meanings, func(v value) bool { return isFunction(v) && v.decl.Has(facts.Prototype) })
		if !isFunction(meanings[0]) || !meanings[0].decl.Has(facts.Prototype) {
			return meanings
		}
	}
	if len(meanings) == 1 {
		return meanings
	}
	scores := make([]int, len(meanings))
	for at, v := range meanings {
		if isFunction(v) {
			scores[at] = r.fitness(v, call)
		}
	}
	var best []value
	for at, v := range meanings {
		if scores[at] == slices.Max(scores) {
			best = append(best, v)
		}
	}
	return best
}

// How well an argument fits a parameter. A subtype loses a point for each step up.
const (
	fitsExactly = 20
	mayFit      = 6
	fitsNot     = -100
)

func (r *Resolver) fitness(f value, call *facts.Expr) (score int) {
	if slices.ContainsFunc(f.decl.Params, func(param *facts.Decl) bool { return param.Has(facts.Variadic) }) {
		score--
	}
	for at, arg := range call.Args {
		param := paramFor(f.decl, call, at)
		if param == nil {
			score += fitsNot
			continue
		}
		wanted, given := r.accepted(param), r.eval(arg)
		if len(given) == 0 {
			continue
		}
		best := fitsNot
		if len(wanted) == 0 {
			best = mayFit
		}
		if param.Has(facts.Variadic) {
			wanted = merge(wanted, r.typeOf(param.Type))
		}
		for _, w := range wanted {
			for _, g := range given {
				best = max(best, r.fit(g, w))
			}
		}
		score += best
	}
	return score
}

func (r *Resolver) fit(given, wanted value) int {
	switch {
	case wanted.isParam() || wanted.decl != nil && wanted.decl.Name != "" && wanted.decl.Name == wanted.decl.File().Rules.Root:
		return mayFit
	case given.kind == function:
		for _, f := range r.signatures(wanted, nil) {
			if f.kind == outside {
				return mayFit
			} else if len(f.decl.Params) == len(given.decl.Params) {
				return fitsExactly
			}
		}
		return fitsNot
	case given.kind == outside && given.derived || given.kind == tuple:
		if wanted.isOutside() {
			return mayFit + 1
		}
		return mayFit
	case given.kind == static:
		if wanted.kind == static || wanted.isOutside() {
			return mayFit
		}
		return fitsNot
	}
	if given.isOutside() && wanted.isOutside() && typeName(given) != typeName(wanted) {
		if score, ok := conversion(typeName(given), typeName(wanted)); ok {
			return score
		}
	}
	isOpen := false // whether it has supertypes that we cannot see
	for steps, t := range r.ancestors(given) {
		if t.decl != nil && t.decl == wanted.decl || t.isOutside() && wanted.isOutside() && typeName(t) == typeName(wanted) {
			return max(fitsExactly-steps, mayFit+1)
		}
		isOpen = isOpen || t.kind == outside || t.isParam() || t.isOutside() && wanted.kind == outside
	}
	if isOpen && wanted.isOutside() || wanted.decl != nil && wanted.decl.File().Rules.Dynamic && isInside(wanted) && isInside(given) {
		return 0
	}
	return fitsNot
}

// numbers is in the order in which one widens to the next.
var numbers = []string{"byte", "short", "char", "int", "long", "float", "double"}

// conversion rates an argument of one built-in type for a parameter of another, where their names tell.
func conversion(given, wanted string) (score int, tells bool) {
	plain := func(name string) string {
		if other, ok := map[string]string{"Integer": "int", "Character": "char", "bool": "boolean"}[name]; ok {
			return other
		}
		return strings.ToLower(name)
	}
	given, wanted = plain(given), plain(wanted)
	from, to := slices.Index(numbers, given), slices.Index(numbers, wanted)
	isClosed := func(name string) bool { return name == "string" || name == "boolean" || slices.Contains(numbers, name) }
	switch {
	case given == wanted:
		return fitsExactly - 1, true
	case from >= 0 && to > from && wanted != "char":
		return fitsExactly - 1 - (to - from), true
	case from >= 0 && wanted == "number":
		return mayFit + 1, true
	case isClosed(wanted): // nothing extends these, though C converts to them
		return -fitsExactly, true
	}
	return 0, false
}
