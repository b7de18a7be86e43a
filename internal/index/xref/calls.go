package xref

import (
	"context"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/index/xref/resolve"
)

// An edge is one call of a declaration in the workspace.
type edge struct {
	site     *facts.Expr
	callee   *facts.Decl
	relation Relation
	basis    Basis
}

// callsIn returns the calls in a declaration's text, in order. One that cannot be resolved has its best guess, if guesses are wanted.
func (g *Graph) callsIn(ctx context.Context, r *resolve.Resolver, caller *facts.Decl, wantsGuesses bool) (edges []edge) {
	for part := range caller.File().Within(caller.Span) {
		for _, use := range part.Names {
			if use.Call == nil || use.At < caller.Span.Start || use.At >= caller.Span.End || ctx.Err() != nil {
				continue
			}
			meaning := r.Resolve(use)
			if len(meaning.Decls) == 0 && meaning.Outside == nil && wantsGuesses {
				meaning, _ = g.guess(ctx, r, use)
				meaning.Decls = meaning.Decls[:min(len(meaning.Decls), 1)]
			}
			for at, d := range meaning.Decls {
				isValue := d.IsLocal() && d.Kind != facts.Function && !d.IsType()
				if !isValue && (at == 0 || !d.Has(facts.Prototype)) && (wantsGuesses || !meaning.Guess) {
					edges = append(edges, edge{use, d, Call, basisOf(meaning.Guess)})
				}
			}
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return a.site.At - b.site.At })
	return edges
}

// Callees returns what a definition calls in the workspace, in the order of its
// text. Each reference is placed at a callee's own definition.
func (g *Graph) Callees(ctx context.Context, of index.Definition) (callees []Reference, err error) {
	caller := g.declOf(ctx, of)
	if caller == nil {
		return nil, ctx.Err()
	}
	listed := map[*facts.Decl]int{}
	for _, call := range g.callsIn(ctx, g.resolver(ctx), caller, true) {
		if at, ok := listed[call.callee]; !ok {
			listed[call.callee], callees = len(callees), append(callees, g.referenceTo(call.callee, Callee, call.basis))
		} else if call.basis == Resolved {
			callees[at].Basis = Resolved
		}
	}
	return callees, ctx.Err()
}

// maxChainCallers bounds the definitions whose calls a search for a chain reads.
const maxChainCallers = 4000

// Chain returns the call sites along the shortest chain of resolved calls from one
// definition to another, or nil. It is not complete if the search met its bound.
func (g *Graph) Chain(ctx context.Context, from, to index.Definition) (steps []Reference, complete bool, err error) {
	return g.chain(ctx, from, to, maxChainCallers)
}

// Link returns the call by which one definition reaches another directly, or nil.
func (g *Graph) Link(ctx context.Context, from, to index.Definition) (*Reference, error) {
	steps, _, err := g.chain(ctx, from, to, 1)
	if len(steps) == 0 {
		return nil, err
	}
	return &steps[0], err
}

func (g *Graph) chain(ctx context.Context, from, to index.Definition, maxCallers int) (steps []Reference, complete bool, err error) {
	start, goal := g.declOf(ctx, from), g.declOf(ctx, to)
	if start == nil || goal == nil {
		return nil, false, ctx.Err()
	}
	type arrival struct {
		edge
		caller *facts.Decl
	}
	arrivals := map[*facts.Decl]arrival{}
	overriders := map[*facts.Decl][]*facts.Decl{}
	queue, complete := []*facts.Decl{start}, true
	for at := 0; at < len(queue) && arrivals[goal].caller == nil && ctx.Err() == nil; at++ {
		if at == maxCallers {
			return nil, false, nil
		}
		r := g.resolver(ctx)
		for _, call := range g.callsIn(ctx, r, queue[at], false) {
			if _, known := overriders[call.callee]; !known && canBeOverridden(call.callee) && maxCallers > 1 {
				var unread int
				overriders[call.callee], unread = g.overriders(ctx, call.callee, Options{MaxFiles: filesForTargets})
				complete = complete && unread == 0
			}
			for _, next := range g.reachedBy(r, call, goal, overriders[call.callee]) {
				if arrivals[next.callee].caller == nil {
					arrivals[next.callee], queue = arrival{next, queue[at]}, append(queue, next.callee)
				}
			}
		}
	}
	for at := goal; arrivals[at].caller != nil && (at != start || len(steps) == 0); at = arrivals[at].caller {
		step := arrivals[at]
		steps = append(steps, g.reference(step.site.Scope, nameSpan(step.site.At, step.site.Name), step.relation, step.basis))
	}
	slices.Reverse(steps)
	return steps, complete || len(steps) > 0, ctx.Err()
}

// reachedBy returns the bodies that a call may run. The goal is always tried, however far away its file is.
func (g *Graph) reachedBy(r *resolve.Resolver, call edge, goal *facts.Decl, overriders []*facts.Decl) []edge {
	if callee := call.callee; callee.Kind == facts.Class && callee != goal { // making an instance runs its constructor, not all its methods
		var edges []edge
		if callee.Members != nil {
			for _, d := range callee.Members.Decls {
				if call.callee = d; d.Has(facts.Constructor) {
					edges = append(edges, call)
				}
			}
		}
		return edges
	}
	edges := []edge{call}
	if goal.Name == call.callee.Name && canBeOverridden(call.callee) && r.Overrides(goal, call.callee) {
		overriders = append([]*facts.Decl{goal}, overriders...)
	}
	for _, d := range overriders {
		if (call.site.X == nil || call.site.X.Op != facts.Super) && r.MayReceive(call.site, d) {
			edges = append(edges, edge{call.site, d, Dispatch, call.basis})
		}
	}
	return edges
}
