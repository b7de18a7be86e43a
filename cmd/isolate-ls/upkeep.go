package main

import (
	"context"
	"fmt"

	"isolate-ls/internal/cli"
)

var upkeepCommands = []command{
	{name: "doctor", summary: "Show the settings and skipped files, and try the model.", declare: declareDoctor},
}

func declareDoctor(flags *flagSet) action {
	flags.declareRoot()
	flags.declareFormat(cli.Text, cli.JSON)
	return func(ctx context.Context, terminal cli.Terminal, arguments []string) int {
		if len(arguments) > 0 {
			return terminal.Fail(fmt.Errorf("unexpected argument %q: to name the workspace, use --root", arguments[0]))
		}
		return terminal.Doctor(ctx, flags.options)
	}
}
