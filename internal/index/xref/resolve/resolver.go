// Package resolve works out which declaration a name means, from the facts of
// the few files that can matter. It needs no build and no installed
// dependencies: what no file of the workspace declares is outside.
package resolve

import (
	"context"
	"math"

	"isolate-ls/internal/index/xref/facts"
)

// One question gets so much work, which cyclic and very generic code would otherwise never finish.
const (
	maxSteps = 30_000
	maxDepth = 200
)

// Resolver answers questions one at a time, and remembers what it has worked out.
type Resolver struct {
	// AnySignature lets a method override another whatever its parameters are.
	AnySignature bool

	ctx   context.Context
	files *Workspace
	memos map[memoKey]*memo

	steps, depth int
	// cutAt is the least depth of a question under way that the present work
	// ran into. What lacks that question's answer is not remembered.
	cutAt int
}

// New returns a resolver. After ctx is cancelled its answers mean nothing.
func New(ctx context.Context, files *Workspace) *Resolver {
	return &Resolver{ctx: ctx, files: files, memos: map[memoKey]*memo{}}
}

type question uint8

const (
	meaningOf question = iota
	valueOfExpr
	typeOfExpr
	valueOfDecl
	supersOfDecl
	targetOfImport
	memberOfModule
)

type memoKey struct {
	question question
	role     facts.Role
	subject  any
	name     string
}

type memo struct {
	values     []value
	depth      int
	busy, done bool
}

func (r *Resolver) ask(key memoKey, work func() []value) []value {
	entry := r.memos[key]
	if entry == nil {
		entry = &memo{}
		r.memos[key] = entry
	}
	return r.remember(entry, work)
}

// remember answers a question that depends on itself with nothing.
func (r *Resolver) remember(entry *memo, work func() []value) []value {
	if entry.done {
		return entry.values
	}
	if entry.busy {
		r.cutAt = min(r.cutAt, entry.depth)
		return nil
	}
	if !r.step() {
		return nil
	}
	outer := r.cutAt
	r.depth++
	entry.busy, entry.depth, r.cutAt = true, r.depth, math.MaxInt
	values := work()
	r.depth--
	entry.values, entry.busy, entry.done = values, false, r.cutAt >= entry.depth
	r.cutAt = min(r.cutAt, outer)
	return values
}

// step reports whether the question may have more work.
func (r *Resolver) step() bool {
	if r.steps++; r.steps > maxSteps || r.depth > maxDepth {
		r.cutAt = 0
		return false
	}
	return true
}
