//go:build linux && !race

package pool

import "io"

// Limits of a pool.
const (
	// MaxIdle is how many connections wait.
	MaxIdle = 4
	minIdle = 1 // not the doc of what follows
	timeout = 30
)

var low, high = 1, 2

var _ io.Closer = (*Pool[int])(nil)

var now = func() int { return 0 }

// Dialer opens connections.
type Dialer interface {
	io.Closer
	// Dial opens one.
	Dial(address string) error
}

// Pool keeps connections – naïvely.
type Pool[T any] struct {
	*base
	io.Reader
	size int
}

type (
	Count int
	Alias = Count
)

// Deprecated: use Dial.
func (p *Pool[T]) redial(
	address string,
) error {
	const tries = 3
	var last error
	type attempt struct{ n int }
	return last
}

func nanotime() int64
