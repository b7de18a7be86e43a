package cli

import (
	"context"
	"errors"
	"fmt"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/render"
)

// Index builds the whole index ahead of any query, and writes its sizes.
func (t Terminal) Index(ctx context.Context, options Options) int {
	e, err := t.openEngine(options)
	if err != nil {
		return t.Fail(err)
	}
	progress := t.startProgress("Indexing")
	report, err := e.IndexAhead(ctx, options.Semantic, progress.tell)
	progress.stop()
	switch {
	case errors.Is(err, context.Canceled):
		return t.Fail(errors.New("interrupted; the next run goes on from here"))
	case err != nil:
		return t.Fail(err)
	case options.Format == render.JSON:
		return t.print(render.AsJSON(report), job.ExitFound)
	}
	return t.print(describeIndex(report), job.ExitFound)
}

func describeIndex(r *engine.IndexReport) string {
	skipped := 0
	for _, count := range r.Skipped {
		skipped += count
	}
	text := fmt.Sprintf("Indexed %d files (%s) of %s in %.1f s.", r.Files, megabytes(r.Bytes), render.Inert(r.Root), float64(r.ElapsedMS)/1000)
	if skipped > 0 {
		text += fmt.Sprintf(" Skipped %d, which isolate-ls doctor lists.", skipped)
	}
	if s := r.Semantic; s != nil {
		text += fmt.Sprintf("\nVectors %s, for %d of %d source files, by %s", megabytes(r.Vectors), s.Covered, s.Total, render.Inert(s.Model))
	}
	return text + fmt.Sprintf("\nWords %s, parses %s, in %s\nAll workspaces: %s, of at most %d GiB\n",
		megabytes(r.Words), megabytes(r.Parses), render.Inert(r.Folder), megabytes(r.All), r.Limit>>30)
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/1e6) }
