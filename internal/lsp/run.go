package lsp

import (
	"context"

	"isolate-ls/internal/engine"
)

// runParams is the argument of isolate.run and the params of isolate/run. The
// server never offers either in an action or a lens: only a user starts one.
type runParams struct {
	jobParams
	Command []string `json:"command,omitzero"`
	// Line is the command as it was typed, in place of Command.
	Line string `json:"line,omitzero"`
}

func (s *server) runJob(p *runParams) (*job, error) {
	command, err := engine.SplitCommand(p.Line)
	switch {
	case err != nil:
		return nil, err
	case len(command) > 0 && len(p.Command) > 0:
		return nil, invalidParams("give either command or line, not both")
	case len(command) == 0 && len(p.Command) == 0:
		return nil, invalidParams("the command is empty: say what to run")
	}
	command = append(command, p.Command...)
	line := engine.CommandLine(command)
	return s.pageJob(jobRun, "Running "+clip(line, titleSubjectLength), line, p.URI, func(ctx context.Context, in *scope, step func(string)) (*engine.Result, error) {
		return in.engine.Run(ctx, engine.RunRequest{Command: command, Progress: step})
	})
}
