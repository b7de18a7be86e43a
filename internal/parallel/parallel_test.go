package parallel

import (
	"errors"
	"io"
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
