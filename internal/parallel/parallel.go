// Package parallel runs work side by side so that a panic reaches whoever waits
// for it. A server can then end one request, where a panic in a bare goroutine
// would end the process.
package parallel

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A Panic is a recovered panic, with the stack on which it first arose.
type Panic struct { //nolint:errname // It is named for what happened.
	Cause any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("internal error: %v", p.Cause) }

// Unwrap returns the cause, if that is an error.
func (p *Panic) Unwrap() error {
	err, _ := p.Cause.(error)
	return err
}

// relayed is a panic raised again by Wait. If nobody recovers it, the crash
// report has the first stack too.
type relayed struct{ first *Panic }

func (r relayed) String() string { return fmt.Sprintf("%v\n\n%s", r.first.Cause, r.first.Stack) }

// Catch returns work's error, or its panic as a *Panic.
func Catch(work func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case relayed:
			err = cause.first
		default:
			err = &Panic{Cause: cause, Stack: debug.Stack()}
		}
	}()
	return work()
}

// A Group is an errgroup.Group whose Wait panics if any of its work did.
type Group struct {
	plain    errgroup.Group
	linked   *errgroup.Group // in place of plain, if there is a context to cancel
	panicked atomic.Pointer[Panic]
}

// WithContext returns a group, and a context that its first error or panic cancels.
func WithContext(ctx context.Context) (*Group, context.Context) {
	linked, ctx := errgroup.WithContext(ctx)
	return &Group{linked: linked}, ctx
}

func (g *Group) group() *errgroup.Group { return cmp.Or(g.linked, &g.plain) }

// SetLimit makes Go wait while n goroutines are running.
func (g *Group) SetLimit(n int) { g.group().SetLimit(n) }

// Go runs work in a new goroutine.
func (g *Group) Go(work func() error) { g.group().Go(g.guarded(work)) }

func (g *Group) guarded(work func() error) func() error {
	return func() error {
		err := Catch(work)
		if p, ok := err.(*Panic); ok { //nolint:errorlint // A wrapped one was already dealt with.
			g.panicked.CompareAndSwap(nil, p)
		}
		return err
	}
}

// Wait returns the first error, once all the work has ended.
func (g *Group) Wait() error {
	err := g.group().Wait()
	if p := g.panicked.Load(); p != nil {
		panic(relayed{p})
	}
	return err
}

// A WaitGroup is a Group for work that has no error.
type WaitGroup struct{ group Group }

// Go runs work in a new goroutine.
func (w *WaitGroup) Go(work func()) {
	w.group.Go(func() error { work(); return nil })
}

// SetLimit bounds the goroutines.
func (w *WaitGroup) SetLimit(n int) { w.group.SetLimit(n) }

// GoOrRun runs work in the caller's goroutine if the limit is reached, so that
// work may start more work.
func (w *WaitGroup) GoOrRun(work func()) {
	if !w.group.group().TryGo(w.group.guarded(func() error { work(); return nil })) {
		work()
	}
}

// Wait panics if any of the work did.
func (w *WaitGroup) Wait() { _ = w.group.Wait() }

// Cores is how many cores one step may keep busy. More than eight would cost
// more memory than they save time.
var Cores = min(runtime.GOMAXPROCS(0), 8)

// For calls do with each number below count, starting them in order and running
// at most limit at once. It starts no more once ctx ends, which is its only error.
func For(ctx context.Context, limit, count int, do func(at int)) error {
	var group WaitGroup
	group.SetLimit(limit)
	for at := 0; at < count && ctx.Err() == nil; at++ {
		group.Go(func() { do(at) })
	}
	group.Wait()
	return ctx.Err()
}

// Each does work for each number below count, on all cores, and returns the first error.
func Each(count int, work func(at int) error) error {
	var group Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for at := range count {
		group.Go(func() error { return work(at) })
	}
	return group.Wait()
}

// A Pool is a typed sync.Pool, for the scratch memory of tasks that run side by side.
type Pool[T any] struct{ pool sync.Pool }

// Get returns a value that was put back, or a zero one.
func (p *Pool[T]) Get() *T {
	if value, ok := p.pool.Get().(*T); ok {
		return value
	}
	return new(T)
}

// Put hands back a value that is no longer in use.
func (p *Pool[T]) Put(value *T) { p.pool.Put(value) }
