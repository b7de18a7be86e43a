package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/engine"
)

var mapCommands = []command{{
	name: "map", arguments: "[PATH]", summary: "Outline the workspace, a module or a document.", declare: declareMap,
}}

func declareMap(flags *flagSet) action {
	var request engine.MapRequest
	flags.declareRoot()
	flags.Func("budget", fmt.Sprintf("write at most `N` tokens (default %d)", engine.DefaultMapBudget), func(value string) (err error) {
		if request.Budget, err = strconv.Atoi(value); err != nil || request.Budget < 1 {
			return errors.New("it must be a whole number of tokens")
		}
		return nil
	})
	flags.choice("depth", "index asks no model for summaries", []string{"auto", "index", "quick", "deep"},
		func(value string) { flags.options.Settings["depth"] = value })
	flags.declareNoCache(&request.NoCache)
	flags.declareFormat(cli.Text, cli.JSON)
	flags.declareSave()
	flags.declareTrace()

	return func(ctx context.Context, terminal cli.Terminal, paths []string) int {
		if len(paths) > 1 {
			return terminal.Fail(fmt.Errorf("map takes one path, not %d: quote a name that has spaces or ends in *", len(paths)))
		}
		if len(paths) == 1 {
			request.Path = paths[0]
		}
		return terminal.Map(ctx, flags.options, request)
	}
}
