package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/finding"
)

// A flagSet declares flags that are checked as they are parsed, and collects
// those that all commands share.
type flagSet struct {
	*pflag.FlagSet
	options cli.Options
}

func newFlagSet() *flagSet {
	flags := &flagSet{pflag.NewFlagSet("isolate-ls", pflag.ContinueOnError), cli.Options{Format: cli.Text, Settings: map[string]any{}}}
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	return flags
}

// choice declares a flag that takes one of a few words.
func (f *flagSet) choice(name, usage string, choices []string, set func(string)) {
	f.Func(name, fmt.Sprintf("%s: `%s`", usage, strings.Join(choices, "|")), func(value string) error {
		if !slices.Contains(choices, value) {
			return fmt.Errorf("it must be one of %s", strings.Join(choices, ", "))
		}
		set(value)
		return nil
	})
}

// count declares a flag for the setting of the same name, a number from 1.
func (f *flagSet) count(name, usage string) {
	f.Func(name, usage, func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < 1 {
			return errors.New("it must be a whole number, at least 1")
		}
		f.options.Settings[strings.ReplaceAll(name, "-", "_")] = n
		return nil
	})
}

func (f *flagSet) declareRoot() {
	f.Func("root", "the workspace `DIR` (default: the enclosing repository, else this folder)", func(value string) error {
		if f.options.Root = value; value == "" {
			return errors.New("it must name a folder")
		}
		return nil
	})
}

func (f *flagSet) declareFormat(formats ...cli.Format) {
	choices := make([]string, len(formats))
	for at, format := range formats {
		choices[at] = string(format)
	}
	f.choice("format", "how to write the result", choices, func(value string) { f.options.Format = cli.Format(value) })
}

func (f *flagSet) declareTrace() {
	f.StringVar(&f.options.TraceFile, "trace", "", "append the subagents' whole transcripts to `FILE`, for debugging")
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

func (f *flagSet) declareSave() {
	f.Func("save", "write the result to `FILE` as a Markdown note, and print only its path and one line", func(value string) error {
		if f.options.Save = value; value == "" {
			return errors.New("it must name a file")
		}
		return nil
	})
	f.BoolVar(&f.options.Overwrite, "overwrite", false, "let --save replace a file")
}

func (f *flagSet) declareNoCache(noCache *bool) {
	f.BoolVar(noCache, "no-cache", false, "do not reuse an earlier answer")
}

func (f *flagSet) declareScope(in *[]string) {
	f.StringArrayVar(in, "in", nil, "look only in `PATH`; repeatable")
}

func (f *flagSet) declareContract() {
	f.count("top", "return at most `N` findings (default 5)")
	f.count("max-words", "allow `N` words in all the model's prose (default 120)")
	f.choice("depth", "index asks no model, quick makes two calls, deep explores (default auto)", []string{"auto", "index", "quick", "deep"},
		func(value string) { f.options.Settings["depth"] = value })
}

// declareBrief declares what a query and a question share.
func (f *flagSet) declareBrief(in, hints, facts *[]string, stakes *finding.Level) {
	f.declareScope(in)
	f.StringArrayVar(hints, "hint", nil, "a search in the `WORDS` that the code may use; repeatable")
	f.StringArrayVar(facts, "fact", nil, "`TEXT` that the subagent may take as known; repeatable")
	f.declareContract()
	f.choice("stakes", "high has a second subagent try to refute each finding", []string{"low", "high"},
		func(value string) { *stakes = finding.Level(value) })
}
