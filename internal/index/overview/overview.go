// Package overview outlines a folder, a source file or a document within a
// budget, for someone who has not seen it. It reads words and imports without a
// parser, and parses only the few files whose definitions it will name.
package overview

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/lang"
)

// SummaryBytes is the room that a map keeps for each summary.
const SummaryBytes = 200

// Request says what to outline.
type Request struct {
	// Path is a root-relative file or folder, and "" for the root.
	Path string
	// Loose narrows a folder to the files that stand directly in it.
	Loose bool
	// Line, if not 0, narrows a document to the section there.
	Line int
	// Bytes is the most that the text may take.
	Bytes int
	// Summaries keeps room for a summary of each subject.
	Summaries bool
}

// Map is an outline that is yet to be written.
type Map struct {
	// Subjects are the parts to summarise.
	Subjects []*Part
	// ReadBytes is the size of the files read.
	ReadBytes int

	Request
	whole *Part
	// legend explains the parts' lines, and noun says what the parts are.
	legend, noun   string
	entries, types []item
	parts          []*Part
	// shown is how many parts get lines of their own. The rest are only named.
	shown int
	// asides name what is no part, such as tests, and caveat what was not read.
	asides []string
	caveat string
}

// Part is a folder, a file, a definition or a section.
type Part struct {
	// Name is a path to drill into.
	Name string
	// Summary, if set, stands in for what the part says of itself.
	Summary string
	// Files holds the part's files, largest first. A section has Section instead.
	Files   []string
	Section index.Definition
	// Digest changes with the part's text.
	Digest uint64

	// title is a signature or a heading, and label a shorter name for it.
	title, label string
	size, about  string
	lines        int
	// imports counts, for each part that it needs, its files that import that.
	imports map[*Part]int
	needs   []*Part
	items   []item
	// inOrder says that items are a table of contents, so a cut must be marked.
	inOrder bool
}

// An item is a named place.
type item struct {
	path string
	line int
	name string
}

func itemOf(d index.Definition, name string) item {
	return item{d.Source.Path, d.Source.Line(max(d.Range.Start, d.NameAt.Start)), name}
}

// Build outlines what request names. It returns nil if no file there can be
// read. The errors are the workspace's, or ctx's.
func Build(ctx context.Context, view *index.View, request Request) (*Map, error) {
	m := &Map{Request: request}
	files := view.Files(index.Scope{request.Path})
	if request.Loose {
		files = slices.DeleteFunc(files, func(f index.File) bool { return path.Dir(f.Path) != path.Clean(request.Path) })
	}
	var err error
	switch {
	case len(files) == 0:
		return nil, nil
	case files[0].Path == request.Path:
		err = m.outlineFile(ctx, view, files[0])
	default:
		err = m.outlineFolder(ctx, view, files)
	}
	if err != nil {
		return nil, err
	}
	return m, ctx.Err()
}

func isCode(file string) bool { return lang.Of(file).IsCode() }

// counted writes "1 file", "12 files" or "34k lines".
func counted(count int, noun string) string {
	switch {
	case count == 1:
		return "1 " + strings.TrimSuffix(noun, "s")
	case count >= 1_000_000:
		return fmt.Sprintf("%.1fM %s", float64(count)/1e6, noun)
	case count >= 10_000:
		return fmt.Sprintf("%dk %s", (count+500)/1000, noun)
	}
	return fmt.Sprintf("%d %s", count, noun)
}
