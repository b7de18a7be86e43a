package main

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/review"
)

var reviewCommands = []command{{
	name: "review", arguments: "[PATH…] [--diff REV|-]", summary: "Review a module or a change; by default, the whole workspace.", declare: declareReview,
}}

func declareReview(flags *flagSet) action {
	var request engine.ReviewRequest
	failOn := finding.Medium
	revision := func(name, usage string, into *string) {
		flags.Func(name, usage, func(value string) error {
			if *into = value; value == "" {
				return errors.New("it must name a revision")
			}
			return nil
		})
	}
	revision("diff", "what git diff `REV` shows, with untracked files; one commit is REV^!; - reads a patch", &request.Diff)
	flags.BoolVar(&request.Staged, "staged", false, "the staged changes")
	revision("base", "all that changed since HEAD parted from `REV`", &request.Base)
	flags.Func("lines", "only lines `FIRST-LAST` of the one file", func(value string) (err error) {
		request.StartLine, request.EndLine, err = parseLines(value)
		return err
	})
	flags.declareRoot()
	flags.StringSliceVar(&request.Perspectives, "perspective", nil,
		"give `NAME` a pass of its own; repeatable: "+strings.Join(review.PerspectiveNames(), ", "))
	flags.choice("fail-on", "exit 1 for a finding this severe (default medium)", []string{"high", "medium", "low", string(cli.Never)},
		func(value string) { failOn = finding.Level(value) })
	flags.count("top", "return at most `N` findings (default 5)")
	flags.countFor("max-words", "review_max_words", "allow `N` words in all the model's prose (default 400)")
	flags.BoolVar(&request.DryRun, "dry-run", false, "show what would be sent, and send nothing")
	flags.declareNoCache(&request.NoCache)
	flags.declareFormat(cli.Text, cli.JSON, cli.Vimgrep, cli.SARIF, cli.GitHub)
	flags.declareSave()
	flags.declareTrace()

	return func(ctx context.Context, terminal cli.Terminal, paths []string) int {
		request.Paths = paths
		return terminal.Review(ctx, flags.options, request, cli.ReviewOptions{FailOn: failOn, Version: versionOfBuild()})
	}
}

// countFor declares a count whose setting has another name than its flag.
func (f *flagSet) countFor(name, setting, usage string) {
	f.Func(name, usage, func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < 1 {
			return errors.New("it must be a whole number, at least 1")
		}
		f.options.Settings[setting] = n
		return nil
	})
}

func parseLines(value string) (first, last int, err error) {
	from, to, isRange := strings.Cut(value, "-")
	if !isRange {
		to = from
	}
	first, firstErr := strconv.Atoi(from)
	last, lastErr := strconv.Atoi(to)
	if firstErr != nil || lastErr != nil || first < 1 || last < first {
		return 0, 0, errors.New("it must be a line, or a range such as 10-40")
	}
	return first, last, nil
}
