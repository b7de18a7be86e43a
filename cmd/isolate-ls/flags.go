package main

import (
	"io"
	"strings"

	"github.com/spf13/pflag"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
)

// A flagSet declares flags that are checked as they are parsed, and collects
// those that all commands share.
type flagSet struct {
	*pflag.FlagSet
	options cli.Options
}

func newFlagSet() *flagSet {
	flags := &flagSet{pflag.NewFlagSet("isolate-ls", pflag.ContinueOnError), cli.Options{Format: render.Text, Settings: map[string]any{}}}
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	return flags
}

func (f *flagSet) declareRoot() {
	f.Func("root", "the workspace `DIR` (default: the enclosing repository, else this folder)", job.NonEmpty(&f.options.Root, "a folder"))
}

func (f *flagSet) declareFormat(formats ...render.Format) {
	format := job.Param{Value: (*string)(&f.options.Format), Flag: "format", Help: "how to write the result"}
	for _, each := range formats {
		format.Choices = append(format.Choices, string(each))
	}
	format.Declare(f.FlagSet, nil)
}

// declareJob declares all of a job's flags, and returns the request that they fill.
func (f *flagSet) declareJob(spec *job.Spec) job.Request {
	request := spec.New()
	for _, p := range request.Params() {
		p.Declare(f.FlagSet, f.options.Settings)
	}
	f.declareRoot()
	f.declareFormat(spec.Formats...)
	if spec.Saves {
		f.Func("save", "write the result to `FILE` as a Markdown note, and print only its path and one line", job.NonEmpty(&f.options.Save, "a file"))
		f.BoolVar(&f.options.Overwrite, "overwrite", false, "let --save replace a file")
	}
	if spec.AsksModel {
		f.StringVar(&f.options.TraceFile, "trace", "", "append the subagents' whole transcripts to `FILE`, for debugging")
	}
	// What follows a program's name is the program's, even without the --.
	f.SetInterspersed(!spec.RunsCommand)
	return request
}

// usages lists the flags, each with the placeholder that its usage has in backquotes.
func (f *flagSet) usages() string {
	var text strings.Builder
	f.VisitAll(func(flag *pflag.Flag) {
		placeholder, usage := pflag.UnquoteUsage(flag)
		if flag.Value.Type() == "bool" {
			placeholder = ""
		}
		text.WriteString(helpRow("--"+flag.Name+" "+placeholder, 31, strings.TrimSuffix(usage, ": "+placeholder)))
	})
	return text.String()
}
