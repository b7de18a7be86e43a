package main

import (
	"context"
	"fmt"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/render"
)

// adminCommands report on the workspace, and have no result to spot-check.
var adminCommands = []command{
	{name: "agents", summary: "List the agents that ask can run.", declare: declareAdmin(cli.Terminal.Agents)},
	{name: "doctor", summary: "Show the settings and skipped files, and try the model.", declare: declareAdmin(cli.Terminal.Doctor)},
	{name: "index", summary: "Build the whole index ahead of any query, and show its size.", declare: declareIndex},
}

func declareIndex(flags *flagSet) action {
	flags.BoolVar(&flags.options.Semantic, "semantic", false, "also embed the code, to search by meaning; downloads the model if it is missing")
	return declareAdmin(cli.Terminal.Index)(flags)
}

func declareAdmin(report func(cli.Terminal, context.Context, cli.Options) int) func(*flagSet) action {
	return func(flags *flagSet) action {
		flags.declareRoot()
		flags.declareFormat(render.Text, render.JSON)
		return func(ctx context.Context, terminal cli.Terminal, arguments []string) int {
			if len(arguments) > 0 {
				return terminal.Fail(fmt.Errorf("unexpected argument %q: to name the workspace, use --root", arguments[0]))
			}
			return report(terminal, ctx, flags.options)
		}
	}
}
