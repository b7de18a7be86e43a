package main

import (
	"context"

	"isolate-ls/internal/cli"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobs"
)

// jobCommands has a subcommand for each job but find, which the root command runs.
func jobCommands() (all []command) {
	for _, spec := range jobs.All {
		if spec == find.Spec {
			continue
		}
		all = append(all, command{name: spec.Name, arguments: spec.Usage, summary: spec.Summary, declare: func(flags *flagSet) action {
			request := flags.declareJob(spec)
			return func(ctx context.Context, terminal cli.Terminal, arguments []string) int {
				return runJob(ctx, terminal, flags, spec, request, arguments)
			}
		}})
	}
	return all
}

func runJob(ctx context.Context, terminal cli.Terminal, flags *flagSet, spec *job.Spec, request job.Request, arguments []string) int {
	if err := request.SetArgs(arguments); err != nil {
		return terminal.Fail(err)
	}
	return terminal.RunJob(ctx, flags.options, spec, request)
}
