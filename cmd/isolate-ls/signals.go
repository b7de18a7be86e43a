package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilSignalled returns a context that ends when the program is asked to stop.
// A second interrupt kills at once. A second hang-up does not, because a closing
// terminal and its shell each send one.
func untilSignalled() context.Context {
	ctx := context.Background()
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		ctx, _ = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}
