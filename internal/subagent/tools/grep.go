package tools

import (
	"context"
	"fmt"
	"math"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

const (
	grepLines        = 60
	grepLinesPerFile = 12
	// grepFiles bounds the search, unless all matches are to be counted.
	grepFiles      = 400
	maxGrepContext = 10
)

// A grepCall is one call of grep.
type grepCall struct {
	*Box
	pattern   *index.Pattern
	withTests bool
	context   int
}

func (b *Box) grep(ctx context.Context, args arguments, page *Page) error {
	scope, err := b.narrow(ctx, args["path"])
	if err != nil {
		return err
	}
	g := grepCall{Box: b, withTests: args.flag("tests", true), context: min(max(0, args.number("context")), maxGrepContext)}
	if g.pattern, err = index.CompilePattern(args["pattern"]); err != nil {
		return fmt.Errorf(`%w. Escape special characters such as ( [ . * with \`, err)
	}
	most := grepFiles
	if b.Counts {
		most = math.MaxInt
	}
	files, err := b.View.Grep(ctx, g.pattern, scope, most)
	if err != nil {
		return err
	}
	atLeast := ""
	if len(files) == most {
		atLeast = "at least "
	}
	files = slices.DeleteFunc(files, func(file string) bool { return !g.withTests && b.roleOf(file) == index.RoleTest })
	if b.Counts && len(files) > 0 {
		page.Note("Total: %s", g.count(ctx, files))
	}
	var generated []string
	files = slices.DeleteFunc(files, func(file string) bool {
		unwanted := b.roleOf(file) == index.RoleGenerated && !slices.Contains(scope, file)
		if unwanted {
			generated = append(generated, file)
		}
		return unwanted
	})
	shown, rest := g.list(ctx, files, args.flag("files_only", false), page)
	if len(rest) > 0 {
		page.Note("[cut: %s%d more files match, next %s; narrow the pattern or give a path]", atLeast, len(rest), rest[0])
	} else if atLeast != "" {
		page.Note("[cut: more files match; narrow the pattern or give a path]")
	}
	if len(generated) > 0 {
		page.Note("[not listed: %s%d generated or lock files, such as %s; give one as the path to see it]", atLeast, len(generated), generated[0])
	} else if shown == 0 && atLeast == "" {
		page.Note("No line matches. Try a shorter pattern, or search.")
	}
	return nil
}

func (b *Box) roleOf(file string) index.Role {
	number, _ := b.View.FileNumber(file) // it came from the view
	return b.View.Role(number)
}

// list adds matches, or their files, and returns how many and the files that did not fit.
func (g grepCall) list(ctx context.Context, files []string, filesOnly bool, page *Page) (shown int, rest []string) {
	perFile := grepLinesPerFile
	if len(files) == 1 {
		perFile = grepLines
	}
	for at, file := range files {
		if shown >= grepLines || page.Full() {
			return shown, files[at:]
		}
		source, err := g.View.Source(ctx, file)
		if err != nil {
			page.Note("[%v]", err)
			continue
		}
		if offsets := g.offsets(source); !filesOnly {
			shown += page.matches(source, offsets, perFile, g.context)
		} else if len(offsets) > 0 {
			page.Note("%s: %d", file, len(offsets))
			shown++
		}
	}
	return shown, nil
}

// offsets returns a file's matches. Some languages keep their tests in the source.
func (g grepCall) offsets(source *index.Source) []int {
	return slices.DeleteFunc(g.pattern.Lines(source.Redacted()), func(offset int) bool {
		return !g.withTests && source.Enclosing(syntax.Span{Start: offset, End: offset}).IsTest()
	})
}

// count bounds its work, as a snapshot keeps every file that is read.
func (g grepCall) count(ctx context.Context, files []string) string {
	const maxCountedBytes = 32 << 20
	lines, matching, size := 0, 0, 0
	for _, file := range files {
		document, err := g.View.Snapshot().Read(file)
		source := &index.Source{Document: document}
		if err == nil && !g.withTests {
			source, err = g.View.Source(ctx, file)
		}
		if err != nil || size > maxCountedBytes || ctx.Err() != nil {
			return fmt.Sprintf("%d files match; their lines could not all be counted", len(files))
		}
		found := len(g.offsets(source))
		lines, matching, size = lines+found, matching+min(found, 1), size+len(document.Text)
	}
	return fmt.Sprintf("%d matching lines in %d files", lines, matching)
}

// matches adds the lines at offsets under their definitions, with so many lines
// around each, and counts the matches added.
func (p *Page) matches(source *index.Source, offsets []int, most, around int) int {
	var group syntax.Span
	lastShown := 0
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
			p.place(in)
			group = in.Range
		}
		line := source.Line(offset)
		last := min(line+around, source.LineCount())
		if at+1 < len(offsets) {
			last = min(last, source.Line(offsets[at+1])-1)
		}
		for near := max(line-around, lastShown+1); near <= last; near++ {
			if span := source.TrimmedLine(near); near == line {
				p.Match(source, offset)
			} else if span.End > span.Start {
				p.Match(source, span.Start)
			}
		}
		lastShown = last
	}
	return len(offsets)
}
