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
	"isolate-ls/internal/engine"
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
	checkup, err := e.Doctor(ctx, progress.tell)
	progress.stop()
	if errors.Is(err, context.Canceled) {
		return t.Fail(errors.New("interrupted"))
	} else if err != nil {
		return t.Fail(err)
	}
	status := ExitFound
	if checkup.HasFailed() {
		status = ExitNotFound
	}
	if options.Format != JSON {
		return t.print(describeCheckup(checkup, t.settingsFile(), t.painter()), status)
	}
	return t.print(renderJSON(checkup), status)
}

// settingsFile says where the user's settings go, whether or not there are any.
func (t Terminal) settingsFile() string {
	dir, err := config.ConfigDir(t.Getenv)
	if err != nil {
		return err.Error()
	}
	return filepath.Join(dir, config.UserFile)
}

func describeCheckup(c *engine.Checkup, settingsFile string, p painter) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s (your file: %s)\n", p.paint(bold, "Settings"), plain(settingsFile))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, setting := range c.Settings {
		fmt.Fprintf(table, "  %s\t%s\t%s\n", setting.Name, plain(setting.Value), plain(setting.Origin))
	}
	_ = table.Flush() // a Builder never fails

	fmt.Fprintf(&text, "\n%s\n  %s: %d searched (%s), %d skipped\n",
		p.paint(bold, "Files"), plain(c.Root), c.Files, megabytes(c.Bytes), len(c.Skipped))
	describeSkipped(&text, c.Skipped)

	fmt.Fprintf(&text, "\n%s\n", p.paint(bold, "Checks"))
	colours := map[engine.Health]style{engine.Healthy: green, engine.Warned: yellow, engine.Failed: red}
	for _, check := range c.Checks {
		fmt.Fprintf(&text, "  %s  %s: %s\n", p.paint(colours[check.Health], fmt.Sprintf("%-7s", check.Health)), check.Name, plain(check.Detail))
		if check.Remedy != "" {
			fmt.Fprintf(&text, "           remedy: %s\n", plain(check.Remedy))
		}
	}
	return text.String()
}

func describeSkipped(text *strings.Builder, skipped []engine.SkippedFile) {
	byReason := map[string][]string{}
	for _, file := range skipped {
		byReason[file.Reason] = append(byReason[file.Reason], file.Path)
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		paths := byReason[reason]
		fmt.Fprintf(text, "  %s:\n", strings.ReplaceAll(reason, "_", " "))
		for _, path := range paths[:min(len(paths), maxSkippedListed)] {
			fmt.Fprintf(text, "    %s\n", plain(path))
		}
		if more := len(paths) - maxSkippedListed; more > 0 {
			fmt.Fprintf(text, "    and %d more, which --format json lists\n", more)
		}
	}
}
