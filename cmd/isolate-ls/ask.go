package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/engine"
)

var askCommands = []command{
	{name: "ask", arguments: "TEXT|- [--agent NAME]", summary: "Ask anything whose answer is short and whose reading is long.", declare: declareAsk},
	{name: "fleet", arguments: "FILE|-", summary: "Ask one brief a line, side by side.", declare: declareFleet},
	{name: "agents", summary: "List the agents that ask can run.", declare: declareAgents},
}

func declareAsk(flags *flagSet) action {
	var request engine.AskRequest
	flags.StringVar(&request.Agent, "agent", "", "have the agent `NAME` answer, as does a question that starts with @NAME")
	flags.StringVar(&request.Sufficient, "sufficient", "", "`TEXT` that says what would be a whole answer")
	flags.StringArrayVar(&request.Fields, "field", nil, "a value wanted back under `NAME`; repeatable")
	flags.StringArrayVar(&request.Files, "file", nil, "a `FILE` to start from; repeatable")
	flags.declareRoot()
	flags.declareBrief(&request.In, &request.Hints, &request.Facts, &request.Stakes)
	flags.declareNoCache(&request.NoCache)
	flags.declareFormat(cli.Text, cli.JSON, cli.Vimgrep)
	flags.declareSave()
	flags.declareTrace()

	return func(ctx context.Context, terminal cli.Terminal, arguments []string) int {
		switch {
		case len(arguments) == 0:
			return terminal.Fail(errors.New("ask needs a question, or - to read one from stdin (see isolate-ls ask --help)"))
		case len(arguments) == 2 && len(arguments[0]) > 1 && arguments[0][0] == '@' && request.Agent == "":
			request.Agent, arguments = arguments[0][1:], arguments[1:]
		case len(arguments) > 1:
			return terminal.Fail(fmt.Errorf("unexpected argument %q: put a question of several words in quotes", arguments[1]))
		}
		request.Question = arguments[0]
		return terminal.Ask(ctx, flags.options, request)
	}
}

func declareFleet(flags *flagSet) action {
	var request engine.FleetRequest
	flags.Func("parallel", "run `N` briefs at once (default 4)", func(value string) (err error) {
		if request.Parallel, err = strconv.Atoi(value); err != nil || request.Parallel < 1 {
			return errors.New("it must be a whole number, at least 1")
		}
		return nil
	})
	flags.declareRoot()
	flags.declareScope(&request.In)
	flags.declareContract()
	flags.declareNoCache(&request.NoCache)
	flags.declareFormat(cli.Text, cli.JSON, cli.Vimgrep)
	flags.declareSave()
	flags.declareTrace()

	return func(ctx context.Context, terminal cli.Terminal, arguments []string) int {
		if len(arguments) != 1 {
			return terminal.Fail(errors.New("fleet needs one file of briefs, or - to read them from stdin (see isolate-ls fleet --help)"))
		}
		return terminal.Fleet(ctx, flags.options, arguments[0], request)
	}
}

func declareAgents(flags *flagSet) action {
	flags.declareRoot()
	flags.declareFormat(cli.Text, cli.JSON)

	return func(ctx context.Context, terminal cli.Terminal, arguments []string) int {
		if len(arguments) > 0 {
			return terminal.Fail(fmt.Errorf("unexpected argument %q: agents takes none", arguments[0]))
		}
		return terminal.Agents(ctx, flags.options)
	}
}
