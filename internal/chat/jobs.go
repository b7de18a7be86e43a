package chat

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"isolate-ls/internal/engine"
)

// steer runs a job for the person, without the chat's model.
func (x *exchange) steer(title string, do work) error {
	done, err := x.perform(title, do)
	if err != nil {
		return err
	}
	if done.Result.WantsModel {
		x.notify("%s", engine.ModelAdvice)
	}
	return x.hold(done, x.typed)
}

func (x *exchange) askAgent(ctx context.Context, text string) error {
	request := engine.AskRequest{Question: text, Buffers: x.input.Buffers}
	// The subagent sees no conversation, so "this" must be spelled out for it.
	if x.input.File != "" {
		var err error
		if x.glance, err = x.engine.Glance(ctx, x.input.Buffers, x.step); err != nil {
			return err
		}
		for _, f := range x.editorFacts(ctx) {
			if f.value != "" {
				request.Facts = append(request.Facts, f.text)
			}
		}
	}
	return x.steer(text[len("@"):], func(progress func(string)) (*engine.Result, error) {
		request.Progress = progress
		return x.engine.Ask(ctx, request)
	})
}

func (x *exchange) find(ctx context.Context, query string) error {
	return x.steer("find: "+query, func(progress func(string)) (*engine.Result, error) {
		return x.engine.Find(ctx, engine.FindRequest{Query: query, Buffers: x.input.Buffers, Progress: progress})
	})
}

func (x *exchange) outline(ctx context.Context, path string) error {
	return x.steer("map: "+path, func(progress func(string)) (*engine.Result, error) {
		return x.engine.Map(ctx, engine.MapRequest{Path: strings.Trim(path, `"'`), Buffers: x.input.Buffers, Progress: progress})
	})
}

func (x *exchange) review(ctx context.Context, arguments string) error {
	if arguments == "" {
		arguments = "--diff HEAD"
	}
	words, err := engine.SplitCommand(arguments)
	if err != nil {
		return err
	}
	request := engine.ReviewRequest{Buffers: x.input.Buffers}
	flags := pflag.NewFlagSet("review", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&request.Diff, "diff", "", "")
	flags.StringVar(&request.Base, "base", "", "")
	flags.BoolVar(&request.Staged, "staged", false, "")
	if err := flags.Parse(words); err != nil || request.Diff == "-" {
		return engine.BadInput("/review takes paths, and --diff REV, --base REV or --staged")
	}
	return x.steer("review: "+arguments, func(progress func(string)) (*engine.Result, error) {
		request.Paths, request.Progress = flags.Args(), progress
		return x.engine.Review(ctx, request)
	})
}

func (x *exchange) runCommand(ctx context.Context, line string) error {
	if strings.Contains(line, "\n") {
		return engine.BadInput("/run takes one line")
	}
	command, err := engine.SplitCommand(strings.TrimPrefix(line, "-- "))
	if err != nil {
		return err
	}
	return x.steer("run: "+engine.CommandLine(command), func(progress func(string)) (*engine.Result, error) {
		return x.engine.Run(ctx, engine.RunRequest{Command: command, Progress: progress})
	})
}

// fleet takes one word for a file, and anything longer for the briefs.
func (x *exchange) fleet(ctx context.Context, briefs string) error {
	title := "fleet: " + briefs
	if words, _ := engine.SplitCommand(briefs); len(words) == 1 && briefs[0] != '{' {
		var err error
		if briefs, err = readText(ctx, x.engine, words[0], engine.MaxFleetBytes); err != nil {
			return err
		}
	}
	return x.steer(title, func(progress func(string)) (*engine.Result, error) {
		return x.engine.Fleet(ctx, engine.FleetRequest{Lines: briefs, Buffers: x.input.Buffers, Progress: progress})
	})
}
