package parallel

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

func explode() { panic("deep down") }

func TestPanicReachesTheOutermostWaiterWithItsStack(t *testing.T) {
	err := Catch(func() error {
		group, ctx := WithContext(t.Context())
		group.Go(func() error { <-ctx.Done(); return ctx.Err() })
		group.Go(func() error {
			var inner WaitGroup
			inner.Go(explode)
			inner.Wait()
			return nil
		})
		_ = group.Wait() // a caller that ignores errors cannot miss a panic
		return nil
	})
	p, ok := errors.AsType[*Panic](err)
	if !ok || p.Error() != "internal error: deep down" || !strings.Contains(string(p.Stack), "parallel.explode") {
		t.Errorf("got %#v", err)
	}
}

func TestErrorIsReturned(t *testing.T) {
	var group Group
	group.SetLimit(1)
	group.Go(func() error { return io.EOF })
	group.Go(func() error { return nil })
	if err := group.Wait(); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}

func TestForKeepsItsLimitAndStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var order []int // unguarded, as the limit is one
	err := For(ctx, 1, 100, func(at int) {
		if order = append(order, at); at == 2 {
			cancel()
		}
	})
	// The next task may already be waiting for its turn.
	if !errors.Is(err, context.Canceled) || len(order) > 4 || !slices.Equal(order[:3], []int{0, 1, 2}) {
		t.Errorf("ran %v, error %v", order, err)
	}
}
