package main

import (
	"context"
	"fmt"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/job"
	"isolate-ls/internal/mcp"
)

var mcpCommands = []command{{
	name: "mcp", summary: "Offer the jobs as tools to another agent, over MCP on stdio.", declare: declareMCP,
}}

func declareMCP(flags *flagSet) action {
	flags.declareRoot()
	return func(ctx context.Context, terminal cli.Terminal, arguments []string) int {
		if len(arguments) > 0 {
			return terminal.Fail(fmt.Errorf("unexpected argument %q: to name the workspace, use --root", arguments[0]))
		}
		open, release := terminal.KeepEngine(flags.options)
		defer release()
		// A client may start all its servers in the home folder. Unless the
		// root was named, that is an error for a call and not for the start.
		if _, err := open(""); err != nil && flags.Changed("root") {
			return terminal.Fail(err)
		}
		if err := mcp.Serve(ctx, terminal.In, terminal.Out, mcp.Options{Version: terminal.Version, Engine: open, Log: terminal.Warn}); err != nil {
			return terminal.Fail(err)
		}
		return job.ExitFound
	}
}
