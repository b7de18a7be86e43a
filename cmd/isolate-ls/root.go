package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"golang.org/x/term"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/config"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/lsp"
)

var rootCommand = command{
	summary: "isolate-ls finds things in a code base, and returns only a small answer to spot-check.",
	declare: declareRoot,
}

func declareRoot(flags *flagSet) action {
	request := flags.declareJob(find.Spec)
	stdio := flags.Bool("stdio", false, "run the language server on stdin and stdout")
	showVersion := flags.Bool("version", false, "print the version")

	return func(ctx context.Context, terminal cli.Terminal, arguments []string) int {
		switch isQuery := flags.Changed("query") || flags.Changed("at"); {
		case isQuery && *stdio:
			return terminal.Fail(errors.New("--query and --stdio do not go together"))
		case isQuery && !*showVersion:
			return runJob(ctx, terminal, flags, find.Spec, request, arguments)
		case len(arguments) > 0 && slices.ContainsFunc(commands, func(c command) bool { return c.name == arguments[0] }):
			return terminal.Fail(fmt.Errorf("put the command %s before its flags", arguments[0]))
		case len(arguments) > 0:
			return terminal.Fail(unknownCommand(arguments[0]))
		case *showVersion:
			_, _ = fmt.Fprintln(terminal.Out, "isolate-ls", terminal.Version, runtime.GOOS+"/"+runtime.GOARCH)
			return job.ExitFound
		}
		return serve(ctx, terminal, flags, *stdio)
	}
}

func serve(ctx context.Context, terminal cli.Terminal, flags *flagSet, asked bool) int {
	for _, name := range []string{"root", "in", "hint", "fact", "format", "explain", "trace", "stakes", "no-cache", "save", "overwrite"} {
		if flags.Changed(name) {
			return terminal.Fail(fmt.Errorf("--%s needs --query", name))
		}
	}
	if file, isFile := terminal.In.(*os.File); isFile && !asked && term.IsTerminal(int(file.Fd())) {
		terminal.Warn("waiting for an editor on stdin; to search, use --query (see isolate-ls --help)")
	}
	err := lsp.Serve(ctx, terminal.In, terminal.Out, lsp.Options{
		Version: terminal.Version, Getenv: terminal.Getenv, Log: terminal.Err,
		Overrides: []config.Layer{{Name: "flags", Values: flags.options.Settings}},
	})
	if err != nil {
		// The protocol asks for status 1 on an exit without a shutdown.
		terminal.Warn(err.Error())
		return 1
	}
	return 0
}
