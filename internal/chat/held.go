package chat

import (
	"context"
	"fmt"
	"slices"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/note"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/subagent"
)

// longResultTokens is the size from which /save is suggested.
const longResultTokens = 1000

func heldOf(j *finished) *held {
	return &held{Text: fmt.Sprintf("The result of %q:\n%s", j.Title, j.forModel())}
}

func (h held) isUnsaved() bool { return h.job != nil && h.job.Result.Saved == "" }

// hold keeps a result for the next message, so that there is still time to /save it.
func (x *exchange) hold(j *finished, typed string) error {
	h := heldOf(j)
	if err := x.c.add(record{Held: h, Job: j, Typed: typed}); err != nil {
		return err
	}
	if tokens := subagent.EstimateTokens(len(h.Text)); tokens >= longResultTokens {
		x.notify("About %d tokens of this result will join your next message. /save FILE sends only a note's path.", tokens)
	}
	return nil
}

// attach skips what is held already, as when a refused message is sent again.
func (x *exchange) attach() error {
	for _, a := range x.input.Attached {
		title := titleOf(redact.Text(a.Title))
		if a.Result == nil {
			return job.BadInput("the attachment %q has no result", title)
		}
		j := newFinished(title, a.Result)
		if text := heldOf(j).Text; slices.ContainsFunc(x.c.held, func(h held) bool { return h.Text == text }) {
			continue
		}
		if err := x.hold(j, ""); err != nil {
			return err
		}
		x.notify("Attached %s", j.Title)
	}
	return nil
}

func (x *exchange) heldTexts(ctx context.Context) (texts []string) {
	for _, h := range x.c.held {
		if h.NoteFile != "" {
			if edited, err := readNote(ctx, x.engine, h.NoteFile); err == nil {
				h.Text = edited
			} else {
				x.notify("The note is sent as it was first written: %v.", err)
			}
		}
		texts = append(texts, h.Text)
	}
	return texts
}

// save takes the latest result that still waits, or else the latest of all.
func (x *exchange) save(_ context.Context, arguments string) error {
	words, err := job.SplitCommand(arguments)
	if err != nil {
		return err
	}
	paths := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "--overwrite" })
	long, replaces := x.c.lastJob, 0
	for at, h := range x.c.held {
		if h.isUnsaved() {
			long, replaces = h.job, at+1
		}
	}
	switch {
	case len(paths) != 1:
		return job.BadInput("/save needs one file: put a name with spaces in quotes")
	case long == nil:
		return job.BadInput("there is no result to save yet")
	}
	saved, err := note.Save(x.engine.Workspace(), long.Result, long.Title, paths[0], len(words) > 1)
	if err != nil {
		return err
	}
	short, effect := &finished{Title: long.Title, Result: saved}, "Only its path and one line enter the conversation."
	r := record{Held: heldOf(short), Typed: x.typed}
	if replaces > 0 {
		r.Job, r.Replaces = short, replaces
	} else {
		effect = "The model will be told its path; what it has already seen stays."
	}
	x.emit(Event{Kind: Wrote, Path: pathIn(x.engine, paths[0]), Text: "Saved " + saved.Saved + ". " + effect})
	return x.c.add(r)
}
