package chat

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"isolate-ls/internal/finding"
	"isolate-ls/internal/index"
	"isolate-ls/internal/job/ask"
	"isolate-ls/internal/job/verdict"
	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/subagent/tools"
)

// A fact is something that changes while a conversation lasts. It is appended
// whenever its value is not the one last told. Keys and values are stored.
type fact struct {
	key, value, text string
	// quotes names the files that the text is taken from.
	quotes []string
}

// opening returns the person's message, after all that the model has yet to be told.
func (x *exchange) opening(ctx context.Context, message string) (record, error) {
	today, conventions := time.Now().Format(time.DateOnly), x.conventions(ctx)
	facts := []fact{{key: "date", value: today, text: "Today is " + today + "."}, conventions}
	if slices.ContainsFunc(x.c.frozen.Tools, func(tool frozenTool) bool { return tool.Name == delegateTool.Name }) {
		facts = append(facts, x.agents())
	}
	r := record{Typed: x.typed, Told: map[string]string{}}
	if len(x.c.messages) == 0 {
		r.Sent = conventions.quotes // they go with the system prompt
	}
	var blocks []string
	for _, f := range slices.Concat(facts, x.editorFacts(ctx), x.findingFacts(ctx)) {
		if x.c.told[f.key] != f.value {
			blocks, r.Told[f.key], r.Sent = append(blocks, f.text), f.value, append(r.Sent, f.quotes...)
		}
	}
	if blocks = append(blocks, x.heldTexts(ctx)...); len(blocks) > 0 {
		message = "<context>\n" + strings.Join(blocks, "\n\n") + "\n</context>\n\n" + message
	}
	r.Message = &model.Message{Role: model.User, Text: message}
	return r, ctx.Err()
}

// conventions are cut at a quarter of their page: 16,000 bytes, or less in a small window.
func (x *exchange) conventions(ctx context.Context) fact {
	page := subagent.Conventions(ctx, x.box(64_000, 2))
	text := strings.TrimSpace(page.String())
	return fact{
		key: "conventions", value: digestOf(text), quotes: slices.Sorted(maps.Keys(page.Shown)),
		text: cmp.Or(text, "The project has no conventions.") + "\n(This replaces any earlier conventions.)",
	}
}

func (x *exchange) agents() fact {
	text := "The agents:"
	for _, agent := range ask.LoadAgents(x.engine.Workspace(), x.reader.View.Snapshot()).List() {
		text += "\n- " + agent.Name + ": " + agent.Description
	}
	return fact{key: "agents", value: digestOf(text), text: text}
}

// digestOf is empty for no text, like a fact that was never told.
func digestOf(text string) string {
	if text == "" {
		return ""
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text)))
}

func (x *exchange) editorFacts(ctx context.Context) []fact {
	file, selection := fact{key: "file", text: "No file is open now."}, fact{key: "selection", text: "Nothing is selected now."}
	source, err := x.openFile(ctx)
	switch first := x.input.StartLine; {
	case err != nil && first > 0:
		x.notify("The selection is not sent: %v.", err)
	case source != nil:
		file.value, file.text = source.Path, "The open file is "+source.Path+"."
		if first > 0 && first <= source.LineCount() {
			page := x.box(tools.DefaultBytes, 0.5).NewPage()
			page.Note("The selection, in %s:", source.Path)
			if page.Lines(source, first, min(max(first, x.input.EndLine), source.LineCount())); page.Full() {
				x.notify("Only the start of the selection is sent. The model can read the rest.")
			}
			selection.value, selection.text, selection.quotes = digestOf(page.String()), page.String(), []string{source.Path}
		}
	}
	return []fact{file, selection}
}

// openFile is nil if there is none. Not even the name is told of one that the gate refuses.
func (x *exchange) openFile(ctx context.Context) (*index.Source, error) {
	if x.input.File == "" {
		return nil, nil
	}
	path, err := x.engine.Workspace().Rel(x.input.File)
	if err != nil {
		return nil, err
	}
	return x.reader.View.Source(ctx, path)
}

// findingFacts tells of the findings that have gone stale or been judged since their result.
func (x *exchange) findingFacts(ctx context.Context) (facts []fact) {
	const maxFollowed = 200
	named := slices.Clone(x.c.findings)
	for _, h := range x.c.held {
		named = append(named, h.job.findings()...)
	}
	var ids []string
	given := map[string]finding.Finding{}
	for _, f := range named[max(0, len(named)-maxFollowed):] {
		ids, given[f.ID] = append(ids, f.ID), f
	}
	if len(ids) == 0 {
		return nil
	}
	now, err := verdict.Now(ctx, x.reader, ids)
	if err != nil {
		x.notify("Earlier findings were not checked for staleness: %v.", err)
		return nil
	}
	for _, f := range now {
		key, was := "finding "+f.ID, given[f.ID]
		if x.c.told[key] != "" || f.State != was.State {
			text := fmt.Sprintf("Finding %s (%s:%d %s) is now %s. %s", f.ID, was.Path, was.StartLine, was.Symbol, f.State, f.Note)
			facts = append(facts, fact{key: key, value: string(f.State), text: strings.TrimSpace(text)})
		}
	}
	return facts
}
