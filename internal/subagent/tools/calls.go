package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref"
)

const (
	// listedCallees is how many callees are listed, and namedCallees how many of each one's own.
	listedCallees = 40
	namedCallees  = 10
)

// callees lists what a definition calls, and names what those call in turn, so
// that following a flow takes half the turns.
func (r refsCall) callees(ctx context.Context, d index.Definition) error {
	callees, err := r.calleesInScope(ctx, d)
	if len(callees) == 0 {
		r.page.Note("%s calls nothing that is known in the workspace.", d.Label())
		return err
	}
	r.page.Note("%s calls:", d.Label())
	for at, callee := range callees {
		if at == listedCallees || r.page.Full() {
			r.page.Note("[cut: %d more; read it]", len(callees)-at)
			break
		}
		r.page.Heading(callee.mark, callee.Definition)
		if !callee.Kind.Callable() {
			continue
		}
		further, err := r.calleesInScope(ctx, callee.Definition)
		if err != nil {
			return err
		}
		var names []string
		for _, each := range further[:min(len(further), namedCallees)] {
			names = append(names, each.mark+each.Label())
		}
		if len(further) > namedCallees {
			names = append(names, "…")
		}
		if len(names) > 0 {
			r.page.Note("  which calls %s", strings.Join(names, ", "))
		}
	}
	return ctx.Err()
}

type callee struct {
	index.Definition
	// mark tells a guess from what was resolved.
	mark string
}

func (r refsCall) calleesInScope(ctx context.Context, d index.Definition) (callees []callee, err error) {
	references, err := r.graph.Callees(ctx, d)
	for _, reference := range references {
		if target, inScope := r.around(ctx, reference); inScope && reference.Basis == xref.ByName {
			callees = append(callees, callee{target, "(a guess) "})
		} else if inScope {
			callees = append(callees, callee{target, ""})
		}
	}
	return callees, err
}

// chain shows the shortest chain of calls from one of some definitions to a name.
func (r refsCall) chain(ctx context.Context, starts []index.Definition, to string) error {
	goals, _, err := r.lookup(ctx, to, r.Scope)
	if err != nil {
		return err
	} else if len(goals) == 0 {
		return fmt.Errorf("nothing here defines %s. Names are exact; search forgives a loose one", Shorten(to, 80))
	}
	allSearched := len(goals) <= refsFollowed
	for _, start := range starts {
		for _, goal := range goals[:min(len(goals), refsFollowed)] {
			steps, complete, err := r.graph.Chain(ctx, start, goal)
			if err != nil {
				return err
			}
			leavesScope := slices.ContainsFunc(steps, func(step xref.Reference) bool { return !r.Scope.Contains(step.Document.Path) })
			if len(steps) > 0 && !leavesScope {
				r.steps(ctx, steps, goal)
				return ctx.Err()
			}
			allSearched = allSearched && complete && !leavesScope
		}
	}
	r.page.Note("No chain of calls from %s to %s is known. A callback, a table or reflection may still join them: use callees, or read.",
		starts[0].Label(), goals[0].Label())
	if !allSearched {
		r.page.Note("[cut: not every way was searched; try from a nearer start]")
	}
	return nil
}

func (r refsCall) steps(ctx context.Context, steps []xref.Reference, goal index.Definition) {
	r.page.Note("The shortest chain, each with the line that calls the next:")
	for _, step := range steps {
		if caller, inScope := r.around(ctx, step); inScope {
			r.page.place(caller)
			r.page.Match(caller.Source, step.At.Start)
		}
		if step.Relation == xref.Dispatch {
			r.page.Note("  through an interface or base, which may reach:")
		}
	}
	r.page.place(goal)
	r.page.Match(goal.Source, goal.NameAt.Start)
}
