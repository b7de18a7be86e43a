// Command isolate-ls finds things in a code base in a context that is thrown
// away, as a language server or from the command line.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/index/table"
	"isolate-ls/internal/job"
	"isolate-ls/internal/parallel"
)

// A command is one way to start the program.
type command struct {
	// name is the first argument; the root command has none.
	name, arguments, summary string
	// declare adds the command's flags, and returns what runs once they are parsed.
	declare func(*flagSet) action
}

// An action is given the arguments that are not flags, and returns the exit status.
type action func(ctx context.Context, terminal cli.Terminal, arguments []string) int

// commands lists the named commands, in the order of the help.
var commands = slices.Concat(chatCommands, jobCommands(), mcpCommands, adminCommands)

// ballastBytes are allocated and never touched, so they take no memory. The
// collector counts them as live, and so does not run several times in each
// query, as it would on a small heap. GOGC would multiply large heaps too.
const ballastBytes = 24 << 20

func main() {
	ballast := make([]byte, ballastBytes)
	ctx := untilSignalled()
	terminal := cli.Terminal{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Getenv: os.Getenv}
	var err error
	if terminal.Dir, err = os.Getwd(); err != nil {
		os.Exit(terminal.Fail(fmt.Errorf("cannot tell the working folder: %w", err)))
	}
	status := run(ctx, terminal, os.Args[1:])
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

func run(ctx context.Context, terminal cli.Terminal, arguments []string) int {
	terminal.Version = versionOfBuild()
	chosen, arguments := choose(arguments)
	flags := newFlagSet()
	act := chosen.declare(flags)
	switch err := flags.Parse(arguments); {
	case errors.Is(err, pflag.ErrHelp):
		_, _ = fmt.Fprint(terminal.Out, help(chosen, flags))
		return job.ExitFound
	case err != nil:
		return terminal.Fail(fmt.Errorf("%w (see %s --help)", err, strings.TrimSpace("isolate-ls "+chosen.name)))
	}
	var status int
	crash := parallel.Catch(func() error { status = act(ctx, terminal, flags.Args()); return nil })
	if errors.Is(crash, table.ErrChanged) {
		return terminal.Fail(table.ErrChanged)
	} else if p, ok := errors.AsType[*parallel.Panic](crash); ok {
		return terminal.Fail(fmt.Errorf("%w\n\n%s", p, p.Stack))
	}
	return status
}

// choose returns the command that the arguments name, and the rest of them.
func choose(arguments []string) (command, []string) {
	if at := slices.IndexFunc(commands, func(c command) bool { return len(arguments) > 0 && c.name == arguments[0] }); at >= 0 {
		return commands[at], arguments[1:]
	}
	return rootCommand, arguments
}
