package main

import (
	"context"
	"fmt"

	"isolate-ls/internal/cli"
)

var upkeepCommands = []command{
	{name: "doctor", summary: "Show the settings and skipped files, and try the model.", declare: declareUpkeep(cli.Terminal.Doctor)},
	{name: "index", summary: "Build the whole index ahead of any query, and show its size.", declare: declareUpkeep(cli.Terminal.Index)},
}

func declareUpkeep(job func(cli.Terminal, context.Context, cli.Options) int) func(*flagSet) action {
	return func(flags *flagSet) action {
		flags.declareRoot()
		flags.declareFormat(cli.Text, cli.JSON)
		return func(ctx context.Context, terminal cli.Terminal, arguments []string) int {
			if len(arguments) > 0 {
				return terminal.Fail(fmt.Errorf("unexpected argument %q: to name the workspace, use --root", arguments[0]))
			}
			return job(terminal, ctx, flags.options)
		}
	}
}
