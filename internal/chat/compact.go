package chat

import (
	"cmp"
	"context"
	_ "embed" // for the prompt
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"isolate-ls/internal/job"
	"isolate-ls/internal/model"
	"isolate-ls/internal/redact"
)

//go:embed prompts/compact.md
var compactPrompt string

// compact moves the session to a fresh conversation, which has only a note of this one.
func (x *exchange) compact(ctx context.Context, focus string) error {
	old := x.c
	if len(old.messages) == 0 {
		return job.BadInput("there is nothing to compact yet")
	}
	instruction := compactPrompt
	if focus != "" {
		instruction += "\nAbove all, keep: " + redact.Text(focus)
	}
	x.c = old.branch()
	reply, err := x.summarise(ctx, instruction)
	if err != nil {
		return fmt.Errorf("nothing was compacted: %w", err)
	}
	note, left := shapeNote(reply)
	name, stem, err := x.successorOf(old.name)
	if err == nil {
		err = os.WriteFile(stem+noteSuffix, []byte(note), 0o600)
	}
	if err == nil {
		err = x.session.moveTo(x.engine, Options{Name: name, Inline: old.inline}, &held{Text: noteLead + note, NoteFile: stem + noteSuffix})
	}
	if err != nil {
		return fmt.Errorf("nothing was compacted: %w", err)
	}
	x.emit(Event{Kind: Listing, Text: note})
	if left > 0 {
		x.notify("%d more bullets are left out, as a heading has at most %d.", left, maxBullets)
	}
	x.emit(Event{Kind: Wrote, Path: stem + noteSuffix, Text: "Your edits count until your next message: " + stem + noteSuffix})
	x.emit(Event{Kind: Switched, Name: name, Text: fmt.Sprintf("Now in %s, which starts from that note alone. %s is kept.", name, old.name)})
	return x.markCompacted(old.name, name)
}

// markCompacted leaves a pointer, for whoever resumes the old conversation out of habit.
func (x *exchange) markCompacted(name, successor string) error {
	claim, err := claimOn(x.engine, name)
	if err != nil {
		return err
	}
	old, err := load(x.engine, name)
	if err == nil {
		err = old.add(record{Successor: successor})
	}
	return errors.Join(err, claim.release())
}

var generation = regexp.MustCompile(`\.\d{1,4}$`)

// successorOf returns the first free one of NAME.2, NAME.3 and so on.
func (x *exchange) successorOf(old string) (name, stem string, err error) {
	const maxBaseRunes = 70
	base := []rune(generation.ReplaceAllString(old, ""))
	for number := 2; ; number++ {
		name = fmt.Sprint(string(base[:min(len(base), maxBaseRunes)]), ".", number)
		if stem, err = stemOf(x.engine, name); err != nil || !isStored(stem) {
			return name, stem, err
		}
	}
}

// summarise returns a reply that has a note in it. It first asks within the
// conversation, which is cached.
func (x *exchange) summarise(ctx context.Context, instruction string) (string, error) {
	if err := x.prepare(ctx); err != nil {
		return "", err
	}
	x.step("Writing the note")
	waiting := strings.Join(append(x.heldTexts(ctx), ""), "\n\n")
	transcript := transcriptOf(x.c.messages) + waiting
	if x.fits(len(waiting + instruction)) {
		if err := x.c.add(record{Message: &model.Message{Role: model.User, Text: waiting + instruction}}); err != nil {
			return "", err
		}
		reply, err := x.request(ctx, func(string) {}) // streamed like the rest, so that no byte differs
		if hasNote(reply) || err != nil && !model.IsKind(err, model.Overflow) {
			return reply.Message.Text, err
		}
	}
	return x.fold(ctx, instruction, transcript)
}

func hasNote(reply model.Reply) bool {
	note, _ := shapeNote(reply.Message.Text)
	return note != "" && !reply.Truncated
}

// fold carries a note through the transcript piece by piece, without tools. So a
// conversation that has outgrown the window is compacted with nothing unread.
func (x *exchange) fold(ctx context.Context, instruction, transcript string) (note string, err error) {
	const leastBytes = 1000
	rest, size := transcript, max(leastBytes, cmp.Or(x.room(), assumedRoom)*denseBytesPerToken/2)
	for rest != "" {
		x.step(fmt.Sprintf("Writing the note: %d%% read", 100-len(rest)*100/len(transcript)))
		piece := rest[:min(size, len(rest))]
		if end := strings.LastIndexAny(piece, " \n"); len(piece) < len(rest) && end > size/2 {
			piece = piece[:end+1]
		}
		text := "A conversation:\n\n"
		if note != "" {
			text = "The note so far, to bring up to date:\n\n" + note + "\n\nThe conversation goes on:\n\n"
		}
		reply, err := x.complete(ctx, model.Request{
			Messages: []model.Message{{Role: model.User, Text: text + piece + "\n\n" + instruction}}, MaxOutputTokens: x.replyTokens(),
		})
		switch {
		case model.IsKind(err, model.Overflow) && len(piece) > leastBytes:
			size = len(piece) / 2
		case err != nil:
			return "", err
		case !hasNote(reply):
			return "", errors.New("the model wrote no whole note with Decided, Touched and Next; try again, or write one and start from it with --from")
		default:
			note, rest = reply.Message.Text, rest[len(piece):]
		}
	}
	return note, nil
}

func transcriptOf(messages []model.Message) string {
	var out strings.Builder
	for _, m := range messages {
		fmt.Fprintf(&out, "[%s] %s\n", m.Role, m.Text)
		for _, call := range m.ToolCalls {
			fmt.Fprintf(&out, "%s %s\n", call.Name, call.Arguments)
		}
	}
	return out.String()
}

// aside asks in a branch. It starts from the conversation's cached prefix, and adds nothing to it.
func (x *exchange) aside(ctx context.Context, question string) error {
	x.c = x.c.branch()
	return x.converse(ctx, question)
}
