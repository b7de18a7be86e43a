package main

import (
	"context"
	"errors"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/finding"
)

var verdictCommands = []command{
	{name: "check", arguments: "[ID…]", summary: "Spot-check findings, or all confirmed ones. Exits 1 if any is stale.", declare: declareCheck},
	{name: "confirm", arguments: "ID", summary: "Mark a finding as right: it leads when the question is asked again.", declare: declareVerdict(finding.Confirmed)},
	{name: "reject", arguments: "ID", summary: "Mark a finding as wrong: it is not offered for that question again.", declare: declareVerdict(finding.Rejected)},
}

func declareCheck(flags *flagSet) action {
	flags.declareRoot()
	flags.declareFormat(cli.Text, cli.JSON, cli.Vimgrep)
	return func(ctx context.Context, terminal cli.Terminal, ids []string) int {
		return terminal.Check(ctx, flags.options, ids)
	}
}

func declareVerdict(verdict finding.State) func(*flagSet) action {
	return func(flags *flagSet) action {
		flags.declareRoot()
		flags.declareFormat(cli.Text, cli.JSON)
		return func(ctx context.Context, terminal cli.Terminal, ids []string) int {
			if len(ids) != 1 {
				return terminal.Fail(errors.New("give exactly one ID: it ends the first line of each finding"))
			}
			return terminal.Judge(ctx, flags.options, ids[0], verdict)
		}
	}
}
