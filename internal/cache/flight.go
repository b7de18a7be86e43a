package cache

import (
	"context"
	"errors"
	"slices"
	"sync"

	"isolate-ls/internal/model"
	"isolate-ls/internal/parallel"
)

// inFlight is for the whole process, as a language server replaces its engines
// while runs are under way. Its lock guards every flight and exchange too.
var inFlight = struct {
	sync.Mutex
	flights map[digest]*flight
}{flights: map[digest]*flight{}}

// A flight holds the replies of the runs that began with one request, for as
// long as any of them lasts. Each run goes on by itself over its own snapshot,
// so one that joins late catches up, and one that sees other code parts ways.
type flight struct {
	opening   digest
	runs      int
	exchanges map[digest]*exchange
}

// An exchange is one request to the model. It belongs to no caller, and is
// cancelled when the last stops waiting.
type exchange struct {
	done    chan struct{}
	cancel  context.CancelFunc
	waiting int
	reply   model.Reply
	err     error
}

func board(opening digest) *flight {
	inFlight.Lock()
	defer inFlight.Unlock()
	if inFlight.flights[opening] == nil {
		inFlight.flights[opening] = &flight{opening: opening, exchanges: map[digest]*exchange{}}
	}
	f := inFlight.flights[opening]
	f.runs++
	return f
}

func (f *flight) leave() {
	inFlight.Lock()
	defer inFlight.Unlock()
	if f.runs--; f.runs == 0 {
		delete(inFlight.flights, f.opening)
	}
}

func (f *flight) complete(ctx context.Context, m model.Model, request model.Request, shown digest) (model.Reply, error) {
	for ctx.Err() == nil {
		x, started := f.join(ctx, m, request, shown)
		select {
		case <-x.done:
		case <-ctx.Done():
		}
		reply, err := f.collect(ctx, x, shown)
		if !errors.Is(err, context.DeadlineExceeded) {
			return reply, err
		}
		// The deadline was that of the run that started the exchange.
		if _, timed := ctx.Deadline(); started && timed {
			<-ctx.Done()
		} else if started {
			return reply, err
		}
	}
	return model.Reply{}, ctx.Err()
}

// join starts the exchange unless another run has.
func (f *flight) join(ctx context.Context, m model.Model, request model.Request, shown digest) (x *exchange, started bool) {
	inFlight.Lock()
	defer inFlight.Unlock()
	if x = f.exchanges[shown]; x != nil {
		x.waiting++
		return x, false
	}
	ctx, cancel := detached(ctx)
	x = &exchange{done: make(chan struct{}), cancel: cancel, waiting: 1}
	f.exchanges[shown] = x
	// The caller may leave, and edit its messages, while this is being sent.
	request.Messages = slices.Clone(request.Messages)
	go func() {
		defer cancel()
		defer close(x.done)
		x.err = parallel.Catch(func() (err error) {
			x.reply, err = m.Complete(ctx, request)
			return err
		})
	}()
	return x, true
}

// collect ends a wait. The first run to take a reply accounts for it.
func (f *flight) collect(ctx context.Context, x *exchange, shown digest) (model.Reply, error) {
	inFlight.Lock()
	defer inFlight.Unlock()
	x.waiting--
	forget := func() {
		if f.exchanges[shown] == x {
			delete(f.exchanges, shown)
		}
	}
	select {
	case <-x.done:
	default:
		if x.waiting == 0 {
			x.cancel()
			forget()
		}
		return model.Reply{}, ctx.Err()
	}
	if x.err != nil {
		forget()
		return model.Reply{}, x.err
	}
	reply := x.reply
	x.reply.Reused = true
	return reply, nil
}

// detached keeps ctx's deadline, by which a model plans its retries, but not its cancellation.
func detached(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, timed := ctx.Deadline(); timed {
		return context.WithDeadline(context.WithoutCancel(ctx), deadline)
	}
	return context.WithCancel(context.WithoutCancel(ctx))
}
