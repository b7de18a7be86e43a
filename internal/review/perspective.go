package review

import (
	"fmt"
	"slices"
	"strings"
)

// A Perspective is one kind of fault, looked for in a context of its own.
type Perspective struct{ Name, seeks string }

var perspectives = []Perspective{
	{"correctness", "wrong logic, bounds and edge cases, unhandled errors and nulls, leaks and races"},
	{"security", "untrusted input that reaches a command, query, path or page, missing checks of authority, exposed secrets and misused cryptography"},
	{"contracts", "callers, overrides and documented promises that the code no longer fits: its signature, results, errors, units and side effects"},
	{"tests", "tests that cannot fail or that assert the wrong thing, and risky behaviour that no test reaches"},
	{"performance", "work or memory that grows needlessly with the input, repeated I/O, and blocking while a lock is held"},
	{"concurrency", "data races, deadlocks, lost wake-ups, leaked tasks and ignored cancellation"},
}

// usualPerspectives is how many of the first perspectives run unless others are chosen.
const usualPerspectives = 3

// PerspectiveNames lists the perspectives that can be chosen.
func PerspectiveNames() []string { return namesOf(perspectives) }

func namesOf(some []Perspective) []string {
	names := make([]string, len(some))
	for at, p := range some {
		names[at] = p.Name
	}
	return names
}

// Choose returns the named perspectives, in a fixed order.
func Choose(names []string) ([]Perspective, error) {
	for _, name := range names {
		if !slices.Contains(PerspectiveNames(), name) {
			return nil, fmt.Errorf("unknown perspective %q: choose from %s", name, strings.Join(PerspectiveNames(), ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(perspectives), func(p Perspective) bool { return !slices.Contains(names, p.Name) }), nil
}

// combined is several perspectives in one pass.
func combined(some []Perspective) Perspective {
	var seeks []string
	for _, p := range some {
		seeks = append(seeks, p.seeks)
	}
	return Perspective{strings.Join(namesOf(some), "+"), strings.Join(seeks, "; ")}
}
