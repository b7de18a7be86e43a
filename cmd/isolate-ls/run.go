package main

import (
	"context"

	"isolate-ls/internal/cli"
)

var runCommands = []command{{
	name: "run", arguments: "-- COMMAND…", summary: "Run a build or a test: short on success, the failure in full.", declare: declareRun,
}}

func declareRun(flags *flagSet) action {
	// What follows the program's name is the program's, even without the --.
	flags.SetInterspersed(false)
	flags.declareRoot()
	flags.declareFormat(cli.Text, cli.JSON, cli.Vimgrep)
	flags.declareSave()
	return func(ctx context.Context, terminal cli.Terminal, command []string) int {
		return terminal.Run(ctx, flags.options, command)
	}
}
