package overview

import (
	"context"
	"fmt"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/overview"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/job"
	"isolate-ls/internal/parallel"
	"isolate-ls/internal/result"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/subagent/tools"
)

const (
	// summaryWords is about two lines.
	summaryWords      = 28
	parallelSummaries = 4
	// A summary is written from this many file names, and the outlines of this many files.
	summaryNames, summaryFiles = 40, 6
	// summaryDocBytes is how much of a definition's comment is shown.
	summaryDocBytes = 120
)

// summarise gives each part a subagent, and says in res how that went.
func summarise(ctx context.Context, j *job.Job, parts []*overview.Part, noCache bool, res *result.Result) error {
	profile := j.Profile(ctx)
	timed, cancel := j.WithDeadline(ctx, profile)
	defer cancel()
	shortfalls := make([]string, len(parts))
	var group parallel.Group
	group.SetLimit(parallelSummaries)
	for at, part := range parts {
		group.Go(func() error {
			task := j.Task(subagent.Summariser, subagent.Brief{Goal: part.Name, Contract: subagent.Contract{Words: summaryWords}}, profile)
			task.Brief.Material = task.ToolBox(timed).NewPage()
			writePart(ctx, j.View, task.Brief.Material, part)
			outcome, err := j.Delegate(timed, subagent.Summarise, task, noCache)
			if err != nil {
				return err
			}
			if part.Summary, shortfalls[at] = outcome.Answer, outcome.Shortfall; outcome.Shortfall != "" {
				j.Warn(outcome.Warning())
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	res.Receipt.Depth, res.Receipt.Cause, res.Receipt.Reason = result.DepthQuick, result.Delegated, "the summaries are a model's, and unchecked"
	missing := 0
	for _, shortfall := range shortfalls {
		if shortfall != "" {
			missing++
			res.Status, res.Receipt.Cause = result.Partial, result.CutShort
			res.Receipt.Reason = fmt.Sprintf("%d of %d summaries are missing: %s", missing, len(parts), shortfall)
		}
	}
	return nil
}

// writePart shows a part, and nothing that an edit elsewhere could change, such as line numbers.
func writePart(ctx context.Context, view *index.View, page *tools.Page, part *overview.Part) {
	if d := part.Section; d.Source != nil {
		page.Note("A section of %s:", d.Source.Path)
		excerptStart(page, d.Source, d.Range, page.Limit())
		page.Note("Revision %08x", uint32(part.Digest))
		return
	}
	page.Note("Part %s, revision %08x, with %d files. The largest:", part.Name, uint32(part.Digest), len(part.Files))
	page.Note("%s", tools.Shorten(strings.Join(part.Files[:min(len(part.Files), summaryNames)], " "), page.Limit()/4))
	files := part.Files[:min(len(part.Files), summaryFiles)]
	share := page.Limit() * 3 / 4 / len(files)
	for _, file := range files {
		// One that has vanished since the walk has nothing to show.
		if source, err := view.Source(ctx, file); err == nil {
			page.Note("\n%s:", file)
			writeGist(page, source, share)
		}
	}
}

// writeGist adds a short file whole, and of a longer one its signatures and their comments.
func writeGist(page *tools.Page, source *index.Source, room int) {
	if len(source.Text) <= room || !source.Lang().IsCode() || source.AsText {
		excerptStart(page, source, syntax.Span{End: len(source.Text)}, room)
		return
	}
	for _, symbol := range source.Symbols {
		if symbol.Kind != syntax.Constant && symbol.Kind != syntax.Variable && room > 0 {
			room -= excerptStart(page, source, symbol.Doc, summaryDocBytes)
			room -= excerptStart(page, source, symbol.Signature, summaryDocBytes)
		}
	}
}

// excerptStart adds up to limit bytes of span, and returns how many.
func excerptStart(page *tools.Page, source *index.Source, span syntax.Span, limit int) int {
	size := len(strings.ToValidUTF8(source.Text[span.Start:min(span.End, span.Start+limit)], ""))
	if size > 0 {
		page.Excerpt(source, syntax.Span{Start: span.Start, End: span.Start + size})
	}
	return size
}
