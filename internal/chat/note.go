package chat

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/subagent/tools"
	"isolate-ls/internal/workspace"
)

const (
	noteLead       = "This conversation starts from a note:\n\n"
	maxBullets     = 12
	maxBulletRunes = 300
)

var (
	noteHeadings = []string{"Decided", "Touched", "Next"}
	noteHeading  = regexp.MustCompile(`(?i)^[#*_\s]*(decided|touched|next)(?: steps)?[*_\s]*(?::[*_\s]*(.*))?$`)
	noteBullet   = regexp.MustCompile(`^(?:[-*+•]|\d+[.)])\s+(.+)`)
)

// shapeNote keeps only the bullets under the three headings, since a prompt
// enforces nothing. It is empty if there are none, and counts those past the limit.
func shapeNote(reply string) (note string, left int) {
	bullets, under := make([][]string, len(noteHeadings)), -1
	for line := range strings.Lines(redact.Text(reply)) {
		line, item := strings.TrimSpace(line), ""
		if match := noteHeading.FindStringSubmatch(line); match != nil {
			under, item = slices.IndexFunc(noteHeadings, func(h string) bool { return strings.EqualFold(h, match[1]) }), match[2]
		} else if match := noteBullet.FindStringSubmatch(line); match != nil {
			item = match[1]
		}
		switch {
		case item == "" || under < 0:
		case len(bullets[under]) == maxBullets:
			left++
		default:
			bullets[under] = append(bullets[under], "- "+tools.Shorten(workspace.Printable(item), maxBulletRunes)+"\n")
		}
	}
	if len(slices.Concat(bullets...)) == 0 {
		return "", 0
	}
	for at, heading := range noteHeadings {
		note += "## " + heading + "\n" + strings.Join(bullets[at], "") + "\n"
	}
	return strings.TrimSuffix(note, "\n"), left
}

// readNote returns a note as it opens a conversation.
func readNote(ctx context.Context, e *engine.Engine, path string) (string, error) {
	text, err := readText(ctx, e, path, job.MaxBriefBytes)
	return noteLead + strings.TrimSpace(text), err
}
