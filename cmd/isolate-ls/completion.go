package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/job"
)

// The scripts know no command or flag: they ask the program at each Tab, so a
// saved copy suits every later version.
//
//go:embed completions
var completionScripts embed.FS

var scriptExtensions = map[string]string{"bash": "bash", "zsh": "zsh", "fish": "fish", "powershell": "ps1"}

// The command reads the list of commands, and so cannot be in its initializer.
func init() {
	commands = append(commands, command{
		name: "completion", arguments: "bash|zsh|fish|powershell", summary: "Print a shell's completion script.", declare: declareCompletion,
	})
}

func declareCompletion(flags *flagSet) action {
	word := flags.String("word", "", "for the scripts: list what completes `TEXT` after the words that follow --")
	return func(_ context.Context, terminal cli.Terminal, arguments []string) int {
		if flags.Changed("word") {
			fmt.Fprint(terminal.Out, complete(arguments, *word))
			return job.ExitFound
		}
		script, err := completionScripts.ReadFile("completions/isolate-ls." + scriptExtensions[strings.Join(arguments, " ")])
		if err != nil {
			return terminal.Fail(errors.New("completion needs one shell: bash, zsh, fish or powershell"))
		}
		fmt.Fprint(terminal.Out, string(script))
		return job.ExitFound
	}
}

// complete returns a line that says what the shell should list itself (files,
// folders or nothing), then one for each candidate, with a tab before any description.
func complete(before []string, word string) string {
	chosen, arguments := choose(before)
	flags := newFlagSet()
	chosen.declare(flags)
	pending, areFlagsOver := flags.stateAfter(arguments)
	name, _, isJoined := strings.Cut(word, "=")

	kind, candidates := "nothing", []string(nil)
	switch {
	case pending != nil:
		kind, candidates = valuesOf(placeholderOf(pending), "")
	case areFlagsOver:
		kind, candidates = valuesOf(chosen.arguments, "")
	case isJoined && flags.named(name) != nil:
		kind, candidates = valuesOf(placeholderOf(flags.named(name)), name+"=")
	case strings.HasPrefix(word, "-"):
		flags.VisitAll(func(flag *pflag.Flag) {
			placeholder, usage := pflag.UnquoteUsage(flag)
			candidates = append(candidates, "--"+flag.Name+"\t"+strings.TrimSuffix(usage, ": "+placeholder))
		})
		candidates = append(candidates, "--help\tshow the flags")
	case len(before) == 0:
		for _, c := range commands {
			candidates = append(candidates, c.name+"\t"+c.summary)
		}
	default:
		kind, candidates = valuesOf(chosen.arguments, "")
	}
	candidates = slices.DeleteFunc(candidates, func(candidate string) bool { return !strings.HasPrefix(candidate, word) })
	return strings.Join(append([]string{kind}, candidates...), "\n") + "\n"
}

// stateAfter returns the flag that still waits for its value, if any, and whether -- has ended the flags.
func (f *flagSet) stateAfter(arguments []string) (pending *pflag.Flag, areFlagsOver bool) {
	for _, argument := range arguments {
		switch flag := f.named(argument); {
		case pending != nil:
			pending = nil
		case argument == "--":
			return nil, true
		case flag != nil && flag.NoOptDefVal == "":
			pending = flag
		}
	}
	return pending, false
}

func (f *flagSet) named(argument string) *pflag.Flag {
	if name, isFlag := strings.CutPrefix(argument, "--"); isFlag {
		return f.Lookup(name)
	}
	return nil
}

func placeholderOf(flag *pflag.Flag) string {
	placeholder, _ := pflag.UnquoteUsage(flag)
	return placeholder
}

// valuesOf goes by the help's word for a value, such as FILE or text|json.
func valuesOf(placeholder, prefix string) (kind string, candidates []string) {
	first, _, _ := strings.Cut(strings.TrimPrefix(placeholder, "-- "), " ")
	switch first = strings.Trim(first, "[]…|-"); {
	case first == "DIR":
		return "folders", nil
	case first == "FILE" || first == "PATH" || first == "COMMAND":
		return "files", nil
	case strings.Contains(first, "|"):
		for choice := range strings.SplitSeq(first, "|") {
			candidates = append(candidates, prefix+choice)
		}
	}
	return "nothing", candidates
}
