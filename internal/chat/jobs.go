package chat

import (
	"cmp"
	"context"
	"io"

	"github.com/spf13/pflag"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/ask"
	"isolate-ls/internal/job/find"
	"isolate-ls/internal/job/jobs"
	"isolate-ls/internal/render"
)

// jobCommands are the slash commands that run a job.
func jobCommands() (all []command) {
	for _, spec := range jobs.All {
		if spec.Slash != "" {
			run := func(x *exchange, ctx context.Context, line string) error { return x.runJob(ctx, spec, line) }
			all = append(all, command{Command{spec.Name, spec.Slash, spec.Summary}, run})
		}
	}
	return all
}

func (x *exchange) runJob(ctx context.Context, spec *job.Spec, line string) error {
	request := spec.New()
	if err := parseLine(spec, request, line); err != nil {
		return err
	}
	if err := job.Load(request, x.env(ctx, nil)); err != nil {
		return err
	}
	subject, _, err := request.Describe()
	if err != nil {
		return err
	}
	return x.steer(ctx, spec.Name+": "+cmp.Or(line, subject), request)
}

// parseLine takes the command line's flags and words.
func parseLine(spec *job.Spec, request job.Request, line string) error {
	if own, is := request.(job.LineParser); is {
		return own.ParseLine(line)
	}
	words, err := job.SplitCommand(line)
	if err != nil {
		return err
	}
	flags := pflag.NewFlagSet(spec.Name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	for _, p := range request.Params() {
		p.Declare(flags, nil)
	}
	if err := flags.Parse(words); err != nil {
		return job.BadInput("/%s takes %s: %v", spec.Name, spec.Slash, err)
	}
	return request.SetArgs(flags.Args())
}

func (x *exchange) askAgent(ctx context.Context, text string) (err error) {
	request := &ask.Request{Brief: find.Brief{Query: text}}
	// The subagent sees no conversation, so "this" must be spelled out for it.
	if x.input.File != "" {
		if x.reader, err = job.Start(ctx, x.env(ctx, x.step)); err != nil {
			return err
		}
		for _, f := range x.editorFacts(ctx) {
			if f.value != "" {
				request.Facts = append(request.Facts, f.text)
			}
		}
	}
	return x.steer(ctx, text[len("@"):], request)
}

// steer runs a job for the person, without the chat's model.
func (x *exchange) steer(ctx context.Context, title string, request job.Request) error {
	done, err := x.perform(ctx, title, request)
	if err != nil {
		return err
	}
	if done.Result.WantsModel {
		x.notify("%s", render.ModelAdvice)
	}
	return x.hold(done, x.typed)
}
