package tools

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

const (
	grepLines        = 60
	grepLinesPerFile = 12
)

func (b *Box) grep(ctx context.Context, args arguments, page *Page) error {
	scope, err := b.narrow(ctx, args["path"])
	if err != nil {
		return err
	}
	pattern, err := index.CompilePattern(args["pattern"])
	if err != nil {
		return fmt.Errorf(`%w. Escape special characters such as ( [ . * with \`, err)
	}
	most := grepLines + 1
	if b.Counts {
		most = math.MaxInt
	}
	files, err := b.View.Grep(ctx, pattern, scope, most)
	if err != nil {
		return err
	}
	if b.Counts && len(files) > 0 {
		page.Note("Total: %s", b.countMatches(ctx, pattern, files))
	}
	perFile := grepLinesPerFile
	if len(files) == 1 {
		perFile = grepLines
	}
	shown := 0
	for at, file := range files {
		if shown >= grepLines || page.Full() {
			count := strconv.Itoa(len(files) - at)
			if len(files) == most {
				count = "at least " + count
			}
			page.Note("[cut: %s more files match, next %s; narrow the pattern or give a path]", count, files[at])
			break
		}
		source, err := b.View.Source(ctx, file)
		if err != nil {
			page.Note("[%v]", err)
			continue
		}
		shown += page.matches(source, pattern.Lines(source.Redacted()), perFile)
	}
	if shown == 0 {
		page.Note("No line matches. Try a shorter pattern, or search.")
	}
	return nil
}

// countMatches bounds its work, as a snapshot keeps every file that is read.
func (b *Box) countMatches(ctx context.Context, pattern *index.Pattern, files []string) string {
	const maxCountedBytes = 32 << 20
	lines, size := 0, 0
	for _, file := range files {
		document, err := b.View.Snapshot().Read(file)
		if err != nil || size > maxCountedBytes || ctx.Err() != nil {
			return fmt.Sprintf("%d files match; their lines could not all be counted", len(files))
		}
		lines, size = lines+len(pattern.Lines(document.Redacted())), size+len(document.Text)
	}
	return fmt.Sprintf("%d matching lines in %d files", lines, len(files))
}

// matches adds the lines at offsets under their definitions, and counts those added.
func (p *Page) matches(source *index.Source, offsets []int, most int) int {
	var group syntax.Span
	for at, offset := range offsets {
		if at == most || p.Full() {
			p.Note("[cut: %d more in %s, from line %d; grep with that path, or read]", len(offsets)-at, source.Path, source.Line(offset))
			return at
		}
		in := source.Enclosing(syntax.Span{Start: offset, End: offset})
		if in.Kind == syntax.Window && !in.IsEntry() {
			in.Symbol = &syntax.Symbol{Kind: syntax.Window, Range: syntax.Span{End: len(source.Text)}}
		}
		if in.Range != group {
			start, end := in.Lines()
			p.Note("%s:%d-%d %s", source.Path, start, end, in.Label())
			group = in.Range
		}
		p.Match(source, offset)
	}
	return len(offsets)
}
