package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"isolate-ls/internal/process"
)

// passingSignals returns a context that ends with the signal for its cause.
// From here on it stands in for the program's, which does not say which came.
func passingSignals(program context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(context.WithoutCancel(program))
	signals := make(chan os.Signal, 1)
	for _, each := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(each) { // as under nohup
			signal.Notify(signals, each)
		}
	}
	if program.Err() != nil {
		cancel(nil)
	}
	go func() {
		select {
		case received := <-signals:
			cancel(process.Interrupt{Signal: received})
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		cancel(nil)
	}
}
