package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"isolate-ls/internal/config"
	"isolate-ls/internal/job"
	"isolate-ls/internal/job/doctor"
	"isolate-ls/internal/render"
)

// maxSkippedListed is how many skipped files the text names for each reason.
const maxSkippedListed = 20

// Doctor writes the state of the settings, the index and the model. Its exit
// status is 1 if a check failed.
func (t Terminal) Doctor(ctx context.Context, options Options) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	progress := t.startProgress("Indexing")
	checkup, err := doctor.Run(ctx, job.Env{Engine: e, Progress: progress.tell})
	progress.stop()
	if errors.Is(err, context.Canceled) {
		return t.Fail(errors.New("interrupted"))
	} else if err != nil {
		return t.Fail(err)
	}
	status := job.ExitFound
	if checkup.HasFailed() {
		status = job.ExitNotFound
	}
	if options.Format != render.JSON {
		return t.print(describeCheckup(checkup, t.settingsFile(), t.screenOf(t.Out)), status)
	}
	return t.print(render.AsJSON(checkup), status)
}

// settingsFile says where the user's settings go, whether or not there are any.
func (t Terminal) settingsFile() string {
	dir, err := config.ConfigDir(t.Getenv)
	if err != nil {
		return err.Error()
	}
	return filepath.Join(dir, config.UserFile)
}

func describeCheckup(c *doctor.Checkup, settingsFile string, p render.Terminal) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s (your file: %s)\n", p.Paint(render.Bold, "Settings"), render.Inert(settingsFile))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, setting := range c.Settings {
		fmt.Fprintf(table, "  %s\t%s\t%s\n", setting.Name, render.Inert(setting.Value), render.Inert(setting.Origin))
	}
	_ = table.Flush() // a Builder never fails

	fmt.Fprintf(&text, "\n%s\n  %s: %d searched (%s), %d skipped\n",
		p.Paint(render.Bold, "Files"), render.Inert(c.Root), c.Files, megabytes(c.Bytes), len(c.Skipped))
	describeSkipped(&text, c.Skipped)

	fmt.Fprintf(&text, "\n%s\n", p.Paint(render.Bold, "Checks"))
	colours := map[doctor.Health]render.Style{doctor.Healthy: render.Green, doctor.Warned: render.Yellow, doctor.Failed: render.Red}
	for _, check := range c.Checks {
		fmt.Fprintf(&text, "  %s  %s: %s\n", p.Paint(colours[check.Health], fmt.Sprintf("%-7s", check.Health)), check.Name, render.Inert(check.Detail))
		if check.Remedy != "" {
			fmt.Fprintf(&text, "           remedy: %s\n", render.Inert(check.Remedy))
		}
	}
	return text.String()
}

func describeSkipped(text *strings.Builder, skipped []doctor.SkippedFile) {
	byReason := map[string][]string{}
	for _, file := range skipped {
		byReason[file.Reason] = append(byReason[file.Reason], file.Path)
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		paths := byReason[reason]
		fmt.Fprintf(text, "  %s:\n", strings.ReplaceAll(reason, "_", " "))
		for _, path := range paths[:min(len(paths), maxSkippedListed)] {
			fmt.Fprintf(text, "    %s\n", render.Inert(path))
		}
		if more := len(paths) - maxSkippedListed; more > 0 {
			fmt.Fprintf(text, "    and %d more, which --format json lists\n", more)
		}
	}
}
